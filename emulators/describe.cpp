#include "emulators/describe.h"

#include "emulators/ir/layout.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/Endian.h>

namespace lanefuzz::ir {
namespace {

constexpr size_t maxScalarsShown = 64;

std::string number(const llvm::APInt &bits, llvm::Type *type) {
  if (type->isIntegerTy())
    return llvm::toString(bits, 10, /*Signed=*/bits.getBitWidth() > 1);
  llvm::SmallString<32> text;
  llvm::APFloat value(type->getFltSemantics(), bits);
  value.toString(text);
  return text.str().str() +
         (text.find_first_not_of("-0123456789") == llvm::StringRef::npos ? ".0" : "");
}

/// Runs of the words that a lane read behind a pointer, each with its offset.
std::string describeBuffer(const Trial &trial, const llvm::Argument &parameter,
                           std::optional<uint64_t> heldAt, llvm::ArrayRef<InputWord> sorted) {
  std::string text;
  uint64_t next = UINT64_MAX;
  for (InputWord word : sorted) {
    const Buffer &buffer = trial.buffers[word.buffer];
    if (buffer.parameter != &parameter || buffer.heldAt != heldAt)
      continue;
    if (word.offset != next)
      text += (text.empty() ? "" : ", ") + signedOffset(word.offset, buffer.lead) + ":";
    text += " " +
            hexadecimal(Datum::of(32, llvm::support::endian::read32le(&buffer.bytes[word.offset])));
    next = word.offset + 4;
  }
  return text.empty() ? "buffer" : "[" + text + "]";
}

/// Names the other parameter, if this one points into its buffer.
std::string describePointer(const Trial &trial, unsigned lane, const llvm::Argument &parameter,
                            llvm::ArrayRef<InputWord> sorted) {
  const llvm::APInt &pointer = trial.launch.arguments[lane][parameter.getArgNo()][0].bits;
  Backend backend = parameter.getParent()->getParent()->getTargetTriple().isNVPTX()
                        ? Backend::NVPTX
                        : Backend::AMDGPU;
  Address address =
      PointerKind::of(backend, parameter.getType()->getPointerAddressSpace()).decode(pointer);
  for (const Buffer &buffer : trial.buffers)
    if (uint64_t offset = address.offset - buffer.address.offset;
        buffer.parameter != &parameter && buffer.address.space == address.space &&
        offset < buffer.bytes.size())
      return nameOf(*buffer.parameter) + signedOffset(offset, buffer.lead);
  return describeBuffer(trial, parameter, std::nullopt, sorted);
}

} // namespace

Datum asDatum(const Scalar &scalar) {
  Datum datum = Datum::partly(scalar.bits, ~scalar.known);
  datum.undef = !datum.exact();
  return datum;
}

std::string hexadecimal(const Datum &value) {
  std::string text = "0x";
  for (unsigned digit = llvm::divideCeil(value.width(), 4); digit-- > 0;) {
    unsigned count = std::min(4U, value.width() - 4 * digit);
    text += value.loose.extractBitsAsZExtValue(count, 4 * digit)
                ? '?'
                : llvm::hexdigit(value.bits.extractBitsAsZExtValue(count, 4 * digit));
  }
  return text;
}

std::string describe(const Datum &value, llvm::Type *type) {
  if (value.poison)
    return "poison";
  if (value.nan)
    return "any NaN";
  if (value.loose.isAllOnes())
    return value.undef ? "undefined" : "anything";
  if (type->isFloatingPointTy() && value.loose.isSignMask())
    return "+-" + number(value.bits, type);
  if (!value.exact() || type->isPointerTy())
    return hexadecimal(value);
  std::string text = number(value.bits, type);
  return type->isIntegerTy() && value.bits.ult(10) ? text : text + " (" + hexadecimal(value) + ")";
}

std::string describe(llvm::ArrayRef<Datum> scalars, llvm::Type *type,
                     const llvm::DataLayout &layout) {
  std::vector<std::string> parts;
  for (auto [scalar, leaf] : llvm::zip(scalars.take_front(maxScalarsShown), leavesOf(type, layout)))
    parts.push_back(describe(scalar, leaf.type));
  if (scalars.size() > maxScalarsShown)
    parts.emplace_back("...");
  return parts.size() == 1 ? parts[0] : "<" + llvm::join(parts, ", ") + ">";
}

std::string nameOf(const llvm::Value &value) {
  std::string name;
  llvm::raw_string_ostream stream(name);
  value.printAsOperand(stream, /*PrintType=*/false);
  return name;
}

std::string nameOfBuffer(const llvm::Value &origin, std::optional<uint64_t> heldAt) {
  return nameOf(origin) + (heldAt ? "[" + signedOffset(*heldAt, 0) + "]" : "");
}

std::string signedOffset(uint64_t offset, uint64_t lead) {
  return (offset < lead ? "" : "+") + std::to_string(static_cast<int64_t>(offset - lead));
}

std::string describeCall(const Trial &trial, unsigned lane, std::vector<InputWord> wordsRead) {
  const llvm::Function &function = *trial.launch.function;
  llvm::sort(wordsRead);
  std::vector<std::string> parts;
  for (auto [parameter, scalars] : llvm::zip(function.args(), trial.launch.arguments[lane]))
    parts.push_back(nameOf(parameter) + " = " +
                    (parameter.getType()->isPointerTy()
                         ? describePointer(trial, lane, parameter, wordsRead)
                         : describe(llvm::map_to_vector(scalars, asDatum), parameter.getType(),
                                    function.getDataLayout())));
  for (const Buffer &buffer : trial.buffers)
    if (buffer.heldAt && buffer.lane.value_or(lane) == lane)
      parts.push_back(nameOfBuffer(*buffer.parameter, buffer.heldAt) + " = " +
                      describeBuffer(trial, *buffer.parameter, buffer.heldAt, wordsRead));
  return nameOf(function) + "(" + llvm::join(parts, ", ") + ")";
}

} // namespace lanefuzz::ir
