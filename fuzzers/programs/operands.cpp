#include "fuzzers/programs/writer.h"

#include <llvm/IR/IntrinsicsAMDGPU.h>
#include <llvm/IR/IntrinsicsNVPTX.h>

namespace lanefuzz::programs {

using enum Feature;
using llvm::Attribute;

Value *Writer::find(llvm::function_ref<bool(Type *)> fits) {
  llvm::SmallVector<Value *, 32> candidates;
  for (Value *value : llvm::concat<Value *>(inputs, pool))
    if (fits(value->getType()))
      candidates.push_back(value);
  if (candidates.empty())
    return nullptr;
  // Under pressure, old values stay live for long.
  if (has(Pressure) || random.oneIn(3))
    return random.pick(candidates);
  for (Value *value : llvm::reverse(candidates))
    if (value->use_empty() && !random.oneIn(4))
      return value;
  return candidates.end()[-1 - int(random.below(std::min<size_t>(candidates.size(), 3)))];
}

Value *Writer::uniform(Type *type) {
  // Arguments past these would not get scalar registers under every convention.
  constexpr uint64_t scalarBytes = 64;
  llvm::SmallVector<Value *> known;
  uint64_t used = 0;
  auto consider = [&](llvm::Argument &argument, bool inRegister) {
    used += inRegister ? llvm::alignTo(program.bytes(argument.getType()), 4) : 0;
    // A pointer of another name has a region behind it.
    if (argument.getType() == type && (inRegister || inKernel()) &&
        (!type->isPointerTy() || argument.getName().starts_with("handle")))
      known.push_back(&argument);
  };
  for (llvm::Argument &argument : function.args())
    consider(argument, argument.hasInRegAttr());
  for (auto [placeholder, attributes] : parameters)
    consider(*placeholder, attributes.hasAttribute(Attribute::InReg));
  bool fits = role == Role::Entry && (inKernel() || used + program.bytes(type) <= scalarBytes);
  if (role == Role::Entry && !known.empty() && (!fits || random.oneIn(2)))
    return random.pick(known);
  llvm::SmallVector<Attribute, 1> attributes;
  if (!inKernel())
    attributes.push_back(Attribute::get(program.context, Attribute::InReg));
  if (Value *argument =
          fits ? parameter(type, type->isPointerTy() ? "handle" : "a", attributes) : nullptr)
    return argument;
  return type->isPointerTy() ? Constant::getNullValue(type) : program.constant(type);
}

/// A volatile load gives a uniform value in a vector register, so its users may have to move there.
Value *Writer::loadUniform(Type *type) {
  if (!uniformTable)
    uniformTable = argumentRegion(Global, /*writable=*/false);
  if (!uniformTable || program.bytes(type) > slotBytes)
    return nullptr;
  Value *at = offset(uniformTable->base, regionAlignment * random.below(16));
  return add(ir.CreateAlignedLoad(type, at, llvm::Align(regionAlignment), !random.oneIn(4)));
}

Value *Writer::input(Type *type) {
  // A shader's arguments are whole registers.
  bool passable = !inShader() || (!type->isAggregateType() && type->getScalarSizeInBits() == 32 &&
                                  elementCount(type) <= 4);
  bool load = !passable || random.percent(inKernel() ? 55 : has(Memory) ? 25 : 0);
  if (load && has(Uniform) && inKernel() && program.isDense(type))
    if (Value *loaded = loadUniform(type))
      return loaded;
  if (load && program.isDense(type) && role != Role::Closed)
    if (std::optional<Region> from = region(program.bytes(type), random.oneIn(2))) {
      llvm::Align align = std::min(program.layout.getABITypeAlign(type), llvm::Align(16));
      Address at = address(*from, program.bytes(type), align);
      return add(ir.CreateAlignedLoad(type, at.pointer, at.align));
    }

  llvm::SmallVector<Attribute, 2> attributes;
  if (program.amdgpu() && role == Role::Entry && !inKernel() && program.bytes(type) <= 16 &&
      function.arg_size() + parameters.size() < 6 && random.oneIn(5))
    attributes.push_back(Attribute::get(program.context, Attribute::InReg));
  // These GPUs can preload a kernel's leading arguments into registers.
  if (inKernel() && llvm::is_contained({"gfx942", "gfx950"}, program.gpu.name) && has(Attributes) &&
      !type->isAggregateType())
    attributes.push_back(Attribute::get(program.context, Attribute::InReg));
  if (type->isIntegerTy() && type->getIntegerBitWidth() < 32 && random.oneIn(5))
    attributes.push_back(
        Attribute::get(program.context, random.pick({Attribute::ZExt, Attribute::SExt})));
  if (passable && program.bytes(type) <= 160 && (!program.isPacked(type) || random.oneIn(4)))
    if (Value *argument = parameter(type, "a", attributes))
      return inputs.emplace_back(argument);

  Value *source = find([](Type *other) { return !other->isAggregateType(); });
  return source && !type->isAggregateType() ? add(reinterpret(source, type))
                                            : program.constant(type);
}

Value *Writer::variable(Type *type) {
  auto same = [&](Value *value) { return value->getType() == type; };
  size_t count = llvm::count_if(pool, same) + llvm::count_if(inputs, same);
  if (count > 0 && !random.oneIn(1 + count * count))
    return find([&](Type *other) { return other == type; });
  if (type->isIntOrIntVectorTy(1) && !random.oneIn(4))
    return condition(type);
  // A conversion joins two chains of values that would otherwise never meet.
  if (type->isIntOrIntVectorTy() && random.oneIn(3))
    if (Value *other = find([&](Type *t) {
          return t->isIntOrIntVectorTy() && t->getWithNewType(type->getScalarType()) == type;
        }))
      return add(ir.CreateIntCast(other, type, random.oneIn(2)));
  return input(type);
}

Value *Writer::operand(Type *type) {
  return random.percent(30) ? program.constant(type) : variable(type);
}

Value *Writer::anyValue() {
  Value *found = random.oneIn(8) ? nullptr : find(isData);
  return found ? found : variable(program.anyType());
}

Value *Writer::anyInteger() {
  Value *found = random.oneIn(8) ? nullptr : find([](Type *type) {
    return type->isIntOrIntVectorTy() && !type->isIntOrIntVectorTy(1);
  });
  return found ? found : variable(program.shaped(program.integerType()));
}

Value *Writer::anyFloat() {
  Value *found = random.oneIn(8) ? nullptr : find(isFloat);
  return found ? found : variable(program.shaped(program.floatType()));
}

Value *Writer::anyVector() {
  Value *found = random.oneIn(8) ? nullptr : find([](Type *type) { return type->isVectorTy(); });
  return found ? found : variable(program.vectorOf(program.scalarType()));
}

Value *Writer::condition(Type *shape) {
  Type *type =
      shape && shape->isVectorTy() ? shape->getWithNewType(ir.getInt1Ty()) : ir.getInt1Ty();
  if (Value *found = random.oneIn(2) ? find([&](Type *t) { return t == type; }) : nullptr)
    return found;
  Value *left = find([&](Type *t) {
    return (isFloat(t) || t->isIntOrIntVectorTy()) && t != type &&
           t->getWithNewType(ir.getInt1Ty()) == type;
  });
  if (!left)
    left = input(type->getWithNewType(program.integerType()));
  if (left->getType() == type)
    return left;
  Value *right = operand(left->getType());
  if (right == left)
    right = program.constant(left->getType());
  using llvm::CmpInst;
  auto predicate = isFloat(left->getType()) ? random.between(CmpInst::FCMP_OEQ, CmpInst::FCMP_UNE)
                                            : random.between(CmpInst::ICMP_EQ, CmpInst::ICMP_SLE);
  return add(ir.CreateCmp(CmpInst::Predicate(predicate), left, right, "c"));
}

Value *Writer::reinterpret(Value *value, Type *type) {
  unsigned from = value->getType()->getPrimitiveSizeInBits();
  unsigned to = type->getPrimitiveSizeInBits();
  if (from == to)
    return ir.CreateBitCast(value, type);
  // Going by elements makes no integer wider than the program's own.
  if (value->getType()->isVectorTy())
    return reinterpret(ir.CreateExtractElement(value, random.below(elementCount(value->getType()))),
                       type);
  if (type->isVectorTy())
    return ir.CreateInsertElement(program.constant(type), reinterpret(value, type->getScalarType()),
                                  random.below(elementCount(type)));
  Value *bits = ir.CreateBitCast(value, ir.getIntNTy(from));
  return ir.CreateBitCast(ir.CreateIntCast(bits, ir.getIntNTy(to), random.oneIn(2)), type);
}

Value *Writer::mix(Value *a, Value *b) {
  using llvm::Instruction;
  if (a->getType()->isIntOrIntVectorTy())
    return ir.CreateBinOp(random.pick({Instruction::Add, Instruction::Xor, Instruction::Sub}), a,
                          b);
  if (isFloat(a->getType()))
    return random.oneIn(2) ? ir.CreateFAdd(a, b) : ir.CreateFSub(a, b);
  return ir.CreateSelect(condition(), a, b);
}

Value *Writer::laneId() {
  if (!lane) {
    auto restore = atEntry();
    llvm::Intrinsic::ID id = llvm::Intrinsic::nvvm_read_ptx_sreg_tid_x;
    if (program.amdgpu())
      id = llvm::Intrinsic::amdgcn_workitem_id_x;
    if (has(Shaders) || inShader()) { // Graphics has no work-item ids.
      Value *low =
          ir.CreateIntrinsic(llvm::Intrinsic::amdgcn_mbcnt_lo, {ir.getInt32(~0U), ir.getInt32(0)});
      lane = ir.CreateIntrinsic(llvm::Intrinsic::amdgcn_mbcnt_hi, {ir.getInt32(~0U), low});
    } else {
      lane = ir.CreateIntrinsic(id, {});
    }
    lane->setName("lane");
    inputs.push_back(lane);
  }
  return lane;
}

} // namespace lanefuzz::programs
