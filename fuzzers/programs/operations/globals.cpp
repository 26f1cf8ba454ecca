// Global variables, which are only read, so that lanes cannot race.
#include "fuzzers/programs/flags.h"
#include "fuzzers/programs/nvptx/support.h"
#include "fuzzers/programs/operations.h"

#include <llvm/Transforms/Utils/ModuleUtils.h>

namespace lanefuzz::programs {
namespace {

using enum Feature;
using llvm::ConstantExpr;
using llvm::GlobalVariable;

GlobalVariable *define(Writer &w, Constant *initializer) {
  unsigned space = w.random.pick({Global, Global, ReadOnly, w.program.amdgpu() ? Global : Flat});
  auto linkage =
      w.random.pick({GlobalVariable::ExternalLinkage, GlobalVariable::ExternalLinkage,
                     GlobalVariable::InternalLinkage, GlobalVariable::PrivateLinkage,
                     GlobalVariable::WeakODRLinkage, GlobalVariable::LinkOnceODRLinkage});
  auto *global = new GlobalVariable(w.program.module, initializer->getType(),
                                    space == ReadOnly || w.random.oneIn(3), linkage, initializer,
                                    "g", nullptr, GlobalVariable::NotThreadLocal, space);
  global->setAlignment(w.program.layout.getABITypeAlign(initializer->getType()));
  if (!global->hasLocalLinkage() && w.program.amdgpu() && w.random.oneIn(2))
    global->setVisibility(GlobalVariable::ProtectedVisibility);
  // PTX cannot spell this, so the back end renames what is local.
  if (global->hasLocalLinkage() && w.random.oneIn(4))
    global->setName("g.local");
  if (!w.program.amdgpu() && space == Global && !global->isConstant() && w.random.oneIn(8))
    annotate(*global, "managed");
  if (w.random.oneIn(16))
    llvm::appendToCompilerUsed(w.program.module, {global});
  return global;
}

/// Loads the global or a member of it.
Value *loadPart(Writer &w, GlobalVariable *global) {
  Type *type = global->getValueType();
  llvm::SmallVector<Value *> path{w.ir.getInt32(0)};
  while (type->isAggregateType() && !(w.has(Aggregates) && isData(type) && w.random.oneIn(4))) {
    unsigned count = memberCount(type);
    // The last member lies after all the padding.
    unsigned member = w.random.oneIn(2) ? count - 1 : w.random.below(count);
    path.push_back(type->isArrayTy() && w.random.oneIn(2) ? w.below(w.ir.getInt32Ty(), count)
                                                          : w.ir.getInt32(member));
    type = llvm::ExtractValueInst::getIndexedType(type, member);
  }
  Value *at = path.size() == 1 ? global
                               : w.ir.CreateInBoundsGEP(global->getValueType(), global, path, "at");
  if (w.has(AddressSpaces) && w.random.oneIn(3))
    at = w.flat(at);
  bool packed = path.size() > 1;
  return w.ir.CreateAlignedLoad(type, at,
                                packed ? llvm::Align(1) : w.program.layout.getABITypeAlign(type));
}

Value *readData(Writer &w) {
  Type *type = w.random.oneIn(4) ? w.program.anyType() : w.program.aggregateType();
  return loadPart(w, define(w, w.program.constant(type)));
}

/// A global that holds an address among other data; the result is what it points to.
Value *readThroughPointer(Writer &w) {
  Type *element = w.program.scalarType();
  Type *table = llvm::ArrayType::get(element, 4);
  Constant *address = define(w, w.program.constant(table));
  if (unsigned index = w.random.below(4))
    address = ConstantExpr::getInBoundsGetElementPtr(element, address, w.ir.getInt64(index));
  if (address->getType() != w.program.pointer(Flat) && w.random.oneIn(2))
    address = ConstantExpr::getAddrSpaceCast(address, w.program.pointer(Flat));

  Constant *held = address;
  Constant *bias = nullptr;
  if (w.random.oneIn(4)) {
    held = ConstantExpr::getPtrToInt(address, w.ir.getInt64Ty());
    if (w.random.oneIn(2))
      held = ConstantExpr::getAdd(held, bias = w.ir.getInt64(w.random.between(1, 64)));
  }
  if (w.has(Vectors) && w.random.oneIn(5))
    held = llvm::ConstantVector::get({Constant::getNullValue(held->getType()), held});
  // Before PTX 7.1, what holds an address must be a row of aligned words.
  bool anyLayout = w.program.amdgpu() || ptxVersion(w.program.gpu, w.program.flags) >= 71;
  llvm::SmallVector<Constant *> fields(w.random.between(0, 2));
  std::ranges::generate(fields, [&]() -> Constant * {
    if (w.random.oneIn(4))
      return w.random.oneIn(2) ? address : Constant::getNullValue(address->getType());
    return w.program.constant(anyLayout ? w.program.anyType() : w.ir.getInt64Ty());
  });
  unsigned place = w.random.below(fields.size() + 1);
  fields.insert(fields.begin() + place, held);
  Constant *record = llvm::ConstantStruct::getAnon(fields, /*Packed=*/w.random.oneIn(4));
  bool bare = fields.size() == 1 && w.random.oneIn(2);
  GlobalVariable *holder = define(w, bare ? held : record);

  Value *at = bare ? holder : w.ir.CreateStructGEP(record->getType(), holder, place, "at");
  Value *pointer = w.ir.CreateAlignedLoad(held->getType(), at, llvm::Align(1), names::partial);
  if (pointer->getType()->isVectorTy())
    pointer = w.ir.CreateExtractElement(pointer, 1, names::partial);
  if (bias)
    pointer = w.ir.CreateSub(pointer, bias, names::partial);
  if (!pointer->getType()->isPointerTy())
    pointer = w.ir.CreateIntToPtr(pointer, address->getType(), "at");
  return w.ir.CreateLoad(element, pointer);
}

/// Storage with no initializer of its own, and a type that only its declaration must spell.
Value *readZeroed(Writer &w) {
  return loadPart(w, define(w, Constant::getNullValue(w.program.anyType())));
}

/// A variable that another module may supply, so the program cannot be run.
Value *readOutside(Writer &w) {
  if (!w.has(Calls))
    return nullptr;
  Type *type = w.program.anyType();
  unsigned space = w.random.pick({Global, Global, ReadOnly});
  bool common = space == Global && w.random.oneIn(3);
  auto *global =
      new GlobalVariable(w.program.module, type, space == ReadOnly,
                         common ? GlobalVariable::CommonLinkage : GlobalVariable::ExternalLinkage,
                         common ? Constant::getNullValue(type) : nullptr, "elsewhere", nullptr,
                         GlobalVariable::NotThreadLocal, space);
  return loadPart(w, global);
}

/// A function that the runtime calls before or after all kernels.
Value *constructor(Writer &w) {
  if (!w.has(Calls) || !w.has(RecentIr))
    return nullptr;
  auto *function =
      llvm::Function::Create(llvm::FunctionType::get(w.ir.getVoidTy(), false),
                             GlobalVariable::InternalLinkage, "setup", w.program.module);
  llvm::ReturnInst::Create(w.program.context,
                           llvm::BasicBlock::Create(w.program.context, "entry", function));
  int priority = w.random.pick({1, 101, 65535});
  if (w.random.oneIn(2))
    llvm::appendToGlobalCtors(w.program.module, function, priority);
  else
    llvm::appendToGlobalDtors(w.program.module, function, priority);
  return nullptr;
}

/// Back ends turn a copy from a constant into stores of its bytes.
Value *copyFromConstant(Writer &w) {
  Type *type =
      llvm::ArrayType::get(w.ir.getIntNTy(w.random.pick({8, 16, 32})), w.random.between(1, 12));
  uint64_t size = w.program.bytes(type);
  Address to = w.address(*w.region(size, true), size, llvm::Align(w.random.pick({1, 4, 16})));
  w.ir.CreateMemCpy(to.pointer, to.align, define(w, w.program.constant(type)), llvm::Align(1),
                    size);
  return nullptr;
}

constexpr Operation table[] = {{readData, 40, Globals},           {readZeroed, 4, Globals},
                               {readThroughPointer, 12, Globals}, {copyFromConstant, 3, Globals},
                               {readOutside, 5, Globals},         {constructor, 20, Globals}};

} // namespace

Operations globalOperations() { return table; }

} // namespace lanefuzz::programs
