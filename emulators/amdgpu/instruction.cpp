#include "emulators/amdgpu/instruction.h"

#include "emulators/amdgpu/stop.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/ADT/bit.h>

namespace lanefuzz::amdgpu {
namespace {

using llvm::StringRef;
using Kind = Operand::Kind;

/// Takes the text up to a comma or space that is outside brackets.
StringRef takeWord(StringRef &text) {
  int depth = 0;
  StringRef word = text.take_until([&](char letter) {
    depth += (letter == '(' || letter == '[') - (letter == ')' || letter == ']');
    return depth <= 0 && (letter == ',' || letter == ' ');
  });
  text = text.drop_front(word.size());
  return word;
}

bool unwrap(StringRef &text, StringRef open, StringRef close) {
  if (!text.starts_with(open) || !text.drop_front(open.size()).ends_with(close))
    return false;
  text = text.drop_front(open.size()).drop_back(close.size());
  return true;
}

bool parseNumberedRegister(StringRef text, Operand &operand) {
  struct File {
    StringRef prefix;
    Kind kind;
    unsigned first, size;
  };
  static constexpr File files[] = {{"v", Kind::Vector, 0, 256},
                                   {"s", Kind::Scalar, 0, Vcc},
                                   {"a", Kind::Vector, firstAgpr, 256},
                                   {"ttmp", Kind::Scalar, FirstTrapTemporary, 16}};
  const File *file =
      llvm::find_if(files, [&](const File &each) { return text.consume_front(each.prefix); });
  if (file == std::end(files))
    return false;
  bool high = text.consume_back(".h");
  text.consume_back(".l");
  bool range = unwrap(text, "[", "]");
  auto [firstText, lastText] = text.split(':');
  unsigned first = 0, last = 0;
  if (firstText.getAsInteger(10, first) || (range ? lastText : text).getAsInteger(10, last) ||
      last < first || last >= file->size)
    return false;
  operand.kind = file->kind;
  operand.index = file->first + first;
  operand.count = last - first + 1;
  operand.high = high;
  return true;
}

bool parseNamedRegister(StringRef text, Operand &operand) {
  bool high = text.consume_back("_hi");
  bool half = high || text.consume_back("_lo") || text == "m0";
  unsigned index = llvm::StringSwitch<unsigned>(text)
                       .Case("vcc", Vcc)
                       .Case("exec", Exec)
                       .Case("m0", M0)
                       .Case("flat_scratch", FlatScratch)
                       .Default(0);
  if (index == 0)
    return false;
  operand.kind = Kind::Scalar;
  operand.index = index + high;
  operand.count = half ? 1 : 2;
  return true;
}

Kind parseValue(StringRef text, uint64_t &value) {
  if (text == "off" || text == "null")
    return Kind::None;
  if (text == "src_scc")
    return Kind::Scc;
  if (text == "src_shared_base" || text == "src_private_base") {
    value = text == "src_shared_base" ? sharedAperture : privateAperture;
    return Kind::Integer;
  }
  if (text.starts_with("0x") && !text.getAsInteger(0, value))
    return Kind::Literal;
  if (int64_t integer = 0; !text.getAsInteger(0, integer)) {
    value = integer;
    return Kind::Integer;
  }
  if (double real = 0; text.contains('.') && llvm::to_float(text, real)) {
    // The hardware's 1 / (2 pi) is one step below the nearest double.
    value = text.starts_with("0.159") ? 0x3FC45F306DC9C882 : llvm::bit_cast<uint64_t>(real);
    return Kind::Real;
  }
  return Kind::Other;
}

Operand parseOperand(StringRef text) {
  Operand operand;
  operand.text = text;
  bool negativeNumber = text.size() > 1 && text[0] == '-' && llvm::isDigit(text[1]);
  operand.negate = unwrap(text, "neg(", ")") || (!negativeNumber && text.consume_front("-"));
  operand.absolute = unwrap(text, "|", "|");
  operand.signExtend = unwrap(text, "sext(", ")");
  unwrap(text, "lit(", ")");
  if (!parseNumberedRegister(text, operand) && !parseNamedRegister(text, operand))
    operand.kind = parseValue(text, operand.value);
  return operand;
}

} // namespace

Instruction::Instruction(StringRef text) {
  text = text.trim();
  StringRef mnemonic = takeWord(text);
  for (StringRef encoding : {"_dpp", "_sdwa", "_e32", "_e64"})
    mnemonic.consume_back(encoding);
  dual = mnemonic.consume_front("v_dual_");
  name = dual ? ("v_" + mnemonic).str() : mnemonic.str();

  for (bool isOperand = true; !(text = text.ltrim(' ')).empty();) {
    StringRef word = takeWord(text);
    if (isOperand) {
      operands.push_back(parseOperand(word));
    } else {
      auto [key, value] = word.split(':');
      modifiers.push_back({key, value});
    }
    isOperand = text.consume_front(",");
  }
}

const Operand &Instruction::operand(unsigned index) const {
  if (index >= operands.size())
    unmodelled(name);
  if (operands[index].kind == Kind::Other)
    unmodelled(name + " " + operands[index].text);
  return operands[index];
}

std::optional<StringRef> Instruction::modifier(StringRef key) {
  for (Modifier &each : modifiers)
    if (each.key == key) {
      each.understood = true;
      return each.value;
    }
  return std::nullopt;
}

int64_t Instruction::number(StringRef key, int64_t otherwise) {
  std::optional<StringRef> text = modifier(key);
  if (text && text->getAsInteger(0, otherwise))
    unmodelled(name + " " + key);
  return otherwise;
}

llvm::SmallVector<unsigned, 8> Instruction::list(StringRef key) {
  llvm::SmallVector<unsigned, 8> entries;
  if (std::optional<StringRef> text = modifier(key))
    for (StringRef entry : llvm::split(text->trim("[]"), ','))
      if (entry.getAsInteger(10, entries.emplace_back()))
        unmodelled(name + " " + key);
  return entries;
}

unsigned Instruction::bits(StringRef key, unsigned otherwise) {
  llvm::SmallVector<unsigned, 8> entries = list(key);
  unsigned mask = 0;
  for (unsigned entry : llvm::reverse(entries))
    mask = mask << 1 | (entry & 1);
  return entries.empty() ? otherwise : mask;
}

void Instruction::requireUnderstood() const {
  for (const Modifier &each : modifiers)
    if (!each.understood)
      unmodelled(name + " " + each.key);
}

llvm::SmallVector<StringRef, 6> argumentsOf(StringRef call) {
  llvm::SmallVector<StringRef, 6> arguments;
  for (StringRef argument : llvm::split(call.split('(').second.rtrim(')'), ','))
    arguments.push_back(argument.trim());
  return arguments;
}

} // namespace lanefuzz::amdgpu
