#include "emulators/amdgpu/operation.h"

namespace lanefuzz::amdgpu {

using arithmetic::Format;

std::optional<Type> Type::parse(llvm::StringRef word) {
  if (word == "flag")
    return Type{Kind::Flag, 1};
  Type type;
  type.isPair = word.consume_back("x2");
  bool isBrain = word.consume_front("bf");
  if (isBrain || word.consume_front("f"))
    type.kind = Kind::Float;
  else if (word.consume_front("i"))
    type.kind = Kind::Signed;
  else if (!word.consume_front("u") && !word.consume_front("b"))
    return std::nullopt;
  if (word.getAsInteger(10, type.bits) || type.bits > 64)
    return std::nullopt;
  if (type.bits == 64)
    type.format = Format::F64;
  else if (type.kind == Kind::Float && type.bits == 16)
    type.format = isBrain ? Format::BF16 : Format::F16;
  if (type.isPair)
    type.bits *= 2;
  return type;
}

uint64_t Type::expand(const Operand &constant) const {
  if (constant.kind == Operand::Kind::Real)
    return arithmetic::convert(format, Format::F64, constant.value);
  if (constant.kind != Operand::Kind::Literal || bits < 64 || !llvm::isUInt<32>(constant.value))
    return constant.value;
  return isFloat() ? constant.value << 32 : arithmetic::extend(constant.value, 32, isSigned());
}

} // namespace lanefuzz::amdgpu
