#include "emulators/inputs/given.h"

#include "core/error.h"
#include "emulators/describe.h"
#include "emulators/inputs/input_maker.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Endian.h>

namespace lanefuzz::ir {
namespace {

std::optional<llvm::APInt> parseInteger(llvm::StringRef word, unsigned width) {
  if (width == 1 && (word == "true" || word == "false"))
    return llvm::APInt(1, word == "true");
  bool negative = word.consume_front("-");
  unsigned radix = word.consume_front_insensitive("0x") ? 16 : 10;
  llvm::APInt value;
  if (word.getAsInteger(radix, value) || !value.isIntN(width))
    return std::nullopt;
  value = value.zextOrTrunc(width);
  if (negative && value.ugt(llvm::APInt::getSignedMinValue(width)))
    return std::nullopt;
  return negative ? -value : value;
}

std::optional<llvm::APInt> parseReal(llvm::StringRef word, const llvm::fltSemantics &format) {
  if (word.starts_with_insensitive("0x"))
    return parseInteger(word, llvm::APFloat::getSizeInBits(format));
  llvm::APFloat value(format);
  if (llvm::errorToBool(
          value.convertFromString(word.lower(), llvm::RoundingMode::NearestTiesToEven).takeError()))
    return std::nullopt;
  return value.bitcastToAPInt();
}

void parseItem(const Prototype::Slot &slot, llvm::StringRef word, Item &item) {
  auto require = [&](std::optional<llvm::APInt> bits) {
    if (!bits) {
      std::string type;
      llvm::raw_string_ostream(type) << *slot.type;
      throw Error("'" + word + "' is no value for " + type + " " + nameOf(*slot.parameter));
    }
    return *bits;
  };
  if (!slot.size) {
    item.bits = require(slot.type->isIntegerTy() ? parseInteger(word, slot.width)
                                                 : parseReal(word, slot.type->getFltSemantics()));
    return;
  }
  if (word == "_")
    return;
  for (uint64_t offset = slot.lead; llvm::StringRef part : llvm::split(word, ':')) {
    if (auto [place, rest] = part.split('='); !rest.empty()) {
      place.consume_front("+");
      offset = slot.lead + require(parseInteger(place, 64)).getZExtValue();
      part = rest;
    }
    if (offset > slot.size - sizeof(uint32_t))
      throw Error("the buffer of " + nameOf(*slot.parameter) + " holds only " +
                  llvm::Twine(slot.size - slot.lead) + " bytes");
    llvm::APInt bits = require(part.contains('.') ? parseReal(part, llvm::APFloat::IEEEsingle())
                                                  : parseInteger(part, 32));
    llvm::support::endian::write32le(&item.bytes[offset], bits.getZExtValue());
    offset += sizeof(uint32_t);
  }
}

} // namespace

Trial parseTrial(const Prototype &prototype, llvm::ArrayRef<std::string> words, unsigned lanes) {
  auto slots = llvm::ArrayRef(prototype.slots).take_front(prototype.argumentSlots);
  size_t numbers = llvm::count_if(slots, [](const Prototype::Slot &slot) { return !slot.size; });
  bool withoutPointers = words.size() == numbers;
  if (!withoutPointers && (words.empty() || slots.empty() || words.size() % slots.size()))
    throw Error(nameOf(prototype.function) + " takes " + llvm::Twine(slots.size()) +
                " values for each lane, not " + llvm::Twine(words.size()));
  size_t given = withoutPointers ? 1 : words.size() / slots.size();
  size_t count = std::max<size_t>({given, lanes, prototype.minLanes});
  if (count > prototype.maxLanes)
    throw Error(nameOf(prototype.function) + " can run in at most " +
                llvm::Twine(prototype.maxLanes) + " lanes");

  Survey survey(prototype.function);
  InputMaker maker(prototype, survey, /*seed=*/0, Caution::Everything);
  LaneInput shared = maker.make(/*uniform=*/true);
  std::vector<LaneInput> inputs;
  for (size_t lane = 0; lane < count; ++lane) {
    LaneInput &input = inputs.emplace_back(maker.make(/*uniform=*/false));
    const std::string *word = words.data() + lane % given * slots.size();
    for (auto [index, slot] : llvm::enumerate(slots)) {
      if (withoutPointers && slot.size)
        continue;
      if (slot.uniform && !withoutPointers && *word != words[index])
        throw Error(nameOf(*slot.parameter) + " must be the same in all lanes");
      parseItem(slot, llvm::StringRef(*word++).trim(), (slot.uniform ? shared : input)[index]);
    }
  }
  return prototype.assemble(shared, inputs);
}

} // namespace lanefuzz::ir
