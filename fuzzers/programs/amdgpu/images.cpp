// Image instructions, with every dimension and each 16-bit form that the GPU has.
#include "fuzzers/programs/amdgpu/support.h"
#include "fuzzers/programs/intrinsics/families.h"

namespace lanefuzz::programs {
namespace {

using llvm::StringRef;

constexpr StringRef any = "*";
constexpr StringRef before11 = "gfx{8,9,10}??";

// clang-format off
constexpr IntrinsicFamily families[] = {
    {"image.{load,store}.*", any},
    {"image.load.*", any},
    {"image.getresinfo.*", any},
    {"image.atomic.{swap,add,sub,[su]min,[su]max,and,or,xor,inc,dec,cmpswap}.[123c]*", any},
    {"image.atomic.f{min,max}.*", "gfx10??"},
    {"image.atomic.{add,min,max}.flt.*", "gfx12??"},
    {"image.sample{,.c}{,.l,.lz,.b,.cl,.b.cl}{,.o}.{?d,cube,?darray}", any},
    {"image.sample{,.c}.d{,.cl}{,.o}.{?d,cube,?darray}", any},
    {"image.sample{,.c}.cd{,.cl}{,.o}.{?d,cube,?darray}", before11},
    {"image.sample{,.c}{,.l,.d,.b}.?d.nortn", "gfx1???"},
    {"image.gather4{,.c}{,.l,.lz,.b,.cl,.b.cl}.{2d,cube,2darray}", any},
    {"image.gather4*.o.{2d,cube,2darray}", before11},
    {"image.getlod.*", any},
    {"image.msaa.load.2d*", "gfx1[12]??"},
};
// clang-format on

/// What an image intrinsic's name says about its signature.
struct Kind {
  explicit Kind(StringRef name)
      : stores(name.contains(".store.")), atomic(name.contains(".atomic.")),
        gathers(name.contains(".gather4.") || name.contains(".msaa.load.")),
        samples(name.contains(".sample.") || name.contains(".gather4.") ||
                name.contains(".getlod.")),
        queries(name.contains(".get")), returns(!stores && !name.ends_with(".nortn")),
        biased(name.contains(".b.")), gradients(name.contains(".d.") || name.contains(".cd.")),
        floatAtomic(name.contains(".flt.") || name.contains(".fm")) {}

  bool stores, atomic, gathers, samples, queries, returns, biased, gradients, floatAtomic;
};

Type *dataType(Writer &w, const Kind &kind) {
  if (kind.atomic)
    return kind.floatAtomic ? w.ir.getFloatTy() : w.ir.getIntNTy(w.random.pick({32, 32, 64}));
  Type *element = !kind.queries && w.random.oneIn(3) ? w.ir.getHalfTy() : w.ir.getFloatTy();
  return several(element, kind.gathers ? 4 : w.random.between(1, 4));
}

/// A bit for each of the `count` channels that are accessed.
unsigned channelMask(Random &random, unsigned count) {
  unsigned mask = 0;
  while (unsigned(llvm::popcount(mask)) < count)
    mask |= 1U << random.below(4);
  return mask;
}

llvm::Function *declare(Writer &w, llvm::Intrinsic::ID id, const Kind &kind, Type *data) {
  unsigned generation = w.program.gpu.generation;
  bool shortAddress = generation >= 9 && w.random.oneIn(3);
  bool shortGradients = generation >= 10 ? w.random.oneIn(2) : shortAddress;
  auto real = [&](bool isShort) { return isShort ? w.ir.getHalfTy() : w.ir.getFloatTy(); };
  llvm::SmallVector<Type *> types;
  if (kind.stores || kind.returns)
    types.push_back(data);
  if (kind.biased)
    types.push_back(real(shortAddress));
  if (kind.gradients)
    types.push_back(real(shortGradients));
  types.push_back(kind.samples ? real(shortAddress) : w.ir.getIntNTy(shortAddress ? 16 : 32));
  types.push_back(several(w.ir.getInt32Ty(), 8));
  if (kind.samples)
    types.push_back(several(w.ir.getInt32Ty(), 4));
  return llvm::Intrinsic::getOrInsertDeclaration(&w.program.module, id, types);
}

Value *accessImage(Writer &w) {
  const IntrinsicFamily &family = families[w.random.below(std::size(families))];
  if (!hasGraphics(w.program.gpu) || !isAvailable(family, w.program.gpu, w.program.flags))
    return nullptr;
  llvm::Intrinsic::ID id = w.random.pick(membersOf(family, Backend::AMDGPU));
  Kind kind(llvm::Intrinsic::getBaseName(id));
  Type *data = dataType(w, kind);
  unsigned mask = channelMask(w.random, kind.gathers ? 1 : elementCount(data));
  bool hasStatus = kind.returns && !kind.atomic && !kind.queries && w.random.oneIn(4);
  llvm::Function *callee =
      declare(w, id, kind, hasStatus ? llvm::StructType::get(data, w.ir.getInt32Ty()) : data);

  llvm::SmallVector<Value *> arguments;
  for (llvm::Argument &parameter : callee->args()) {
    Type *type = parameter.getType();
    unsigned fromEnd = callee->arg_size() - parameter.getArgNo();
    if (fromEnd == 1) // The cache policy.
      arguments.push_back(w.ir.getInt32(w.random.pick({0, 0, 2, kind.atomic ? 0 : 1})));
    else if (fromEnd == 2)
      arguments.push_back(w.ir.getInt32(hasStatus));
    else if (parameter.hasAttribute(llvm::Attribute::ImmArg))
      arguments.push_back(type->isIntegerTy(1) ? w.ir.getInt1(w.random.oneIn(4))
                                               : w.ir.getInt32(mask));
    else if (type->isVectorTy() && type->isIntOrIntVectorTy())
      arguments.push_back(descriptor(w, type));
    else
      arguments.push_back(w.operand(type));
  }
  // Loads of neighbouring samples, or of other channels, become one instruction.
  for (unsigned count = w.random.pick({1, 1, 2, 3}), step = 0; step < count; ++step) {
    if (count > 1 && callee->getName().contains("msaa") && !kind.atomic)
      arguments.end()[-4] = llvm::ConstantInt::get(arguments.end()[-4]->getType(), step);
    else if (step && !kind.atomic && !kind.stores)
      arguments[0] = w.ir.getInt32(channelMask(w.random, llvm::popcount(mask)));
    offerLoaded(w, w.ir.CreateCall(callee, arguments));
  }
  return nullptr;
}

constexpr Operation table[] = {{accessImage, 45, Feature::HardwareIntrinsics}};

} // namespace

Operations imageOperations() { return table; }

} // namespace lanefuzz::programs
