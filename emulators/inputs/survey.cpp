#include "emulators/inputs/survey.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

namespace lanefuzz::ir {
namespace {

using llvm::APInt;
using llvm::Instruction;

/// The bits of a constant number, or of a vector's first element.
std::optional<APInt> bitsOf(const llvm::Value *value) {
  auto *constant = llvm::dyn_cast<llvm::Constant>(value);
  if (constant && constant->getType()->isVectorTy())
    constant = constant->getAggregateElement(0U);
  if (auto *integer = llvm::dyn_cast_or_null<llvm::ConstantInt>(constant))
    return integer->getValue();
  if (auto *real = llvm::dyn_cast_or_null<llvm::ConstantFP>(constant))
    return real->getValue().bitcastToAPInt();
  return std::nullopt;
}

/// A first operand for which the operation gives `wanted`, or comes near.
APInt undo(unsigned opcode, const APInt &wanted, const APInt &other) {
  switch (opcode) {
  case Instruction::Add:
    return wanted - other;
  case Instruction::Sub:
    return wanted + other;
  case Instruction::Xor:
    return wanted ^ other;
  case Instruction::Mul:
    return other[0]         ? wanted * other.multiplicativeInverse()
           : other.isZero() ? wanted
                            : wanted.sdiv(other);
  case Instruction::UDiv:
  case Instruction::SDiv:
    return wanted * other;
  case Instruction::Shl:
    return wanted.lshr(other);
  case Instruction::LShr:
  case Instruction::AShr:
    return wanted.shl(other);
  default:
    return wanted;
  }
}

} // namespace

Survey::Survey(const llvm::Function &entry) {
  functions.insert(&entry);
  // Visiting adds the functions and constants that it meets.
  for (size_t function = 0, constant = 0; function < functions.size(); ++function) {
    for (const Instruction &instruction : llvm::instructions(functions[function]))
      visit(instruction);
    for (; constant < constants.size(); ++constant)
      visit(*constants[constant]);
  }
}

void Survey::visit(const llvm::Constant &constant) {
  if (auto *function = llvm::dyn_cast<llvm::Function>(&constant)) {
    llvm::StringRef name = function->getName();
    if (!function->isDeclaration())
      functions.insert(function);
    if (!function->isIntrinsic())
      return;
    crossesLanes |= function->isConvergent();
    tellsLanesApart |= function->isConvergent() || name.contains(".workitem.") ||
                       name.contains(".mbcnt.") || name.contains(".sreg.");
    multipliesMatrices |= name.contains(".mfma.");
  } else if (auto *integer = llvm::dyn_cast<llvm::ConstantInt>(&constant)) {
    integers.push_back(integer->getValue());
  } else if (auto *real = llvm::dyn_cast<llvm::ConstantFP>(&constant)) {
    reals.push_back(real->getValue());
  } else if (auto *vector = llvm::dyn_cast<llvm::ConstantDataVector>(&constant)) {
    for (unsigned index = 0; index < vector->getNumElements(); ++index)
      constants.insert(vector->getElementAsConstant(index));
  } else {
    auto *variable = llvm::dyn_cast<llvm::GlobalVariable>(&constant);
    usesSharedVariables |= variable && variable->getAddressSpace() == 3;
    for (const llvm::Value *operand : constant.operands())
      if (auto *part = llvm::dyn_cast<llvm::Constant>(operand))
        constants.insert(part);
  }
}

void Survey::visit(const Instruction &instruction) {
  for (const llvm::Value *operand : instruction.operands())
    if (auto *constant = llvm::dyn_cast<llvm::Constant>(operand))
      constants.insert(constant);
  tellsLanesApart |= llvm::isa<llvm::AtomicRMWInst>(instruction);

  if (llvm::isa<llvm::CmpInst>(instruction)) {
    for (unsigned side : {0, 1})
      if (std::optional<APInt> bound = bitsOf(instruction.getOperand(side)))
        aim(instruction.getOperand(1 - side), *bound, 0);
  } else if (auto *choice = llvm::dyn_cast<llvm::SwitchInst>(&instruction)) {
    for (const auto &each : choice->cases()) {
      constants.insert(each.getCaseValue());
      aim(choice->getCondition(), each.getCaseValue()->getValue(), 0);
    }
  } else if (llvm::isa<llvm::LoadInst, llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst>(instruction)) {
    if (llvm::isa<llvm::AtomicCmpXchgInst>(instruction))
      if (std::optional<APInt> expected = bitsOf(instruction.getOperand(1)))
        aims[&instruction].push_back(*expected);
    const llvm::Value *pointer = instruction.getOperand(0);
    const llvm::Value *base = llvm::getUnderlyingObject(pointer);
    if (llvm::isa<llvm::AllocaInst, llvm::GlobalValue>(base))
      return;
    const llvm::DataLayout &layout = instruction.getDataLayout();
    APInt offset(layout.getIndexTypeSizeInBits(pointer->getType()), 0);
    bool fixed = pointer->stripAndAccumulateConstantOffsets(layout, offset, true) == base;
    auto *argument = llvm::dyn_cast<llvm::Argument>(base);
    reads[argument && argument->getParent() == functions[0] ? argument : nullptr].push_back(
        {&instruction, instruction.getAccessType(), fixed ? offset.trySExtValue() : std::nullopt});
  }
}

void Survey::aim(const llvm::Value *value, const APInt &wanted, unsigned depth) {
  constexpr unsigned maxDepth = 6;
  auto *instruction = llvm::dyn_cast<Instruction>(value);
  if (llvm::isa<llvm::Argument, llvm::LoadInst>(value)) {
    aims[value].push_back(wanted);
    if (depth > 0)
      integers.push_back(wanted);
  } else if (!instruction || depth >= maxDepth) {
    return;
  } else if (instruction->isBinaryOp() && value->getType()->isIntOrIntVectorTy()) {
    std::optional<APInt> other = bitsOf(instruction->getOperand(1));
    aim(instruction->getOperand(0), other ? undo(instruction->getOpcode(), wanted, *other) : wanted,
        depth + 1);
    if (!other)
      aim(instruction->getOperand(1), wanted, depth + 2);
  } else if (llvm::isa<llvm::TruncInst, llvm::ZExtInst, llvm::SExtInst, llvm::BitCastInst,
                       llvm::FreezeInst, llvm::ExtractElementInst>(instruction)) {
    if (unsigned width = instruction->getOperand(0)->getType()->getScalarSizeInBits())
      aim(instruction->getOperand(0), wanted.sextOrTrunc(width), depth + 1);
  }
}

} // namespace lanefuzz::ir
