#include "fuzzers/programs/writer.h"

#include "fuzzers/programs/operations.h"

namespace lanefuzz::programs {
namespace {

/// Well below what a kernel's argument segment and a shader's registers can hold.
constexpr size_t maxParameters = 24;

} // namespace

bool isData(Type *type) {
  if (type->isAggregateType())
    return type->isSized() && memberCount(type) > 0 && memberCount(type) <= 64 &&
           llvm::all_of(type->subtypes(), isData);
  return !type->isScalableTy() && elementCount(type) <= 128 && type->getScalarSizeInBits() <= 256 &&
         (type->isIntOrIntVectorTy() || isFloat(type) || type->getScalarType()->isFP128Ty());
}

bool isFloat(Type *type) { return type->isFPOrFPVectorTy() && type->getScalarSizeInBits() <= 64; }

unsigned elementCount(Type *type) {
  auto *vector = llvm::dyn_cast<llvm::FixedVectorType>(type);
  return vector ? vector->getNumElements() : 1;
}

unsigned memberCount(Type *type) {
  return type->isArrayTy() ? type->getArrayNumElements() : type->getStructNumElements();
}

Writer::Writer(Program &program, llvm::Instruction &before, Role role)
    : program(program), random(program.random), function(*before.getFunction()), role(role),
      ir(&before) {}

Writer::~Writer() {
  for (auto [placeholder, attributes] : parameters)
    placeholder->deleteValue();
}

bool Writer::inKernel() const {
  return function.getCallingConv() == llvm::CallingConv::AMDGPU_KERNEL ||
         function.getCallingConv() == llvm::CallingConv::PTX_Kernel;
}

bool Writer::inShader() const {
  using namespace llvm::CallingConv;
  return inChain() || llvm::is_contained<ID, ID>({AMDGPU_VS, AMDGPU_GS, AMDGPU_PS, AMDGPU_CS,
                                                  AMDGPU_HS, AMDGPU_LS, AMDGPU_ES},
                                                 function.getCallingConv());
}

bool Writer::inChain() const {
  return function.getCallingConv() == llvm::CallingConv::AMDGPU_CS_Chain ||
         function.getCallingConv() == llvm::CallingConv::AMDGPU_CS_ChainPreserve;
}

void Writer::write(unsigned count) {
  unsigned outer = budget - std::min(budget, count);
  for (budget = count; budget;) {
    --budget;
    add(program.operation().write(*this));
  }
  budget = outer;
}

Value *Writer::add(Value *value) {
  if (llvm::isa_and_present<llvm::Instruction>(value) && isData(value->getType()) &&
      !llvm::is_contained(pool, value))
    pool.push_back(value);
  return value;
}

llvm::SmallVector<Value *> Writer::unused(size_t from) const {
  return llvm::to_vector(llvm::make_filter_range(llvm::drop_begin(pool, from),
                                                 [](Value *value) { return value->use_empty(); }));
}

llvm::Argument *Writer::parameter(Type *type, const llvm::Twine &name,
                                  llvm::ArrayRef<llvm::Attribute> attributes) {
  // Results need somewhere to go, so pointers may exceed the limit on other parameters.
  size_t limit = type->isPointerTy() ? 2 * maxParameters : maxParameters;
  if (role == Role::Closed || function.arg_size() + parameters.size() >= limit)
    return nullptr;
  auto *placeholder = new llvm::Argument(type, name);
  parameters.emplace_back(placeholder, llvm::AttributeSet::get(program.context, attributes));
  return placeholder;
}

std::unique_ptr<llvm::IRBuilderBase::InsertPointGuard> Writer::atEntry() {
  auto restore = std::make_unique<llvm::IRBuilderBase::InsertPointGuard>(ir);
  ir.SetInsertPoint(lane ? lane->getNextNode() : &function.getEntryBlock().front());
  return restore;
}

llvm::Function &Writer::finish(Value *result) {
  if (parameters.empty() && !result)
    return function;
  llvm::SmallVector<Type *> types(function.getFunctionType()->params());
  for (auto [placeholder, attributes] : parameters)
    types.push_back(placeholder->getType());
  Type *returned = result ? result->getType() : function.getReturnType();
  auto *replacement = llvm::Function::Create(
      llvm::FunctionType::get(returned, types, function.isVarArg()), function.getLinkage());
  program.module.getFunctionList().insert(function.getIterator(), replacement);
  replacement->copyAttributesFrom(&function);
  replacement->copyMetadata(&function, 0);
  replacement->takeName(&function);
  replacement->splice(replacement->begin(), &function);

  llvm::Argument *next = replacement->arg_begin();
  auto replace = [&](llvm::Argument &old) {
    old.replaceAllUsesWith(next);
    next++->setName(old.getName());
  };
  for (llvm::Argument &old : function.args())
    replace(old);
  for (auto [placeholder, attributes] : parameters) {
    replacement->addParamAttrs(next->getArgNo(), llvm::AttrBuilder(program.context, attributes));
    replace(*placeholder);
  }

  llvm::BasicBlock *last = ir.GetInsertBlock();
  for (llvm::BasicBlock &block : *replacement)
    if (result && llvm::isa<llvm::ReturnInst>(block.getTerminator())) {
      block.getTerminator()->eraseFromParent();
      Value *value = &block != last ? program.constant(returned) : result;
      if (auto *placeholder = llvm::dyn_cast<llvm::Argument>(value))
        value = replacement->getArg(
            llvm::find(llvm::make_first_range(parameters), placeholder).getCurrent() -
            parameters.begin() + function.arg_size());
      llvm::ReturnInst::Create(program.context, value, &block);
    }
  function.eraseFromParent();
  return *replacement;
}

} // namespace lanefuzz::programs
