#include "triage/essence.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/MathExtras.h>

namespace lanefuzz {
namespace {

using llvm::StringRef;
using Words = std::vector<std::string>;

void add(Words &words, StringRef word) {
  auto place = llvm::lower_bound(words, word);
  if (!word.empty() && (place == words.end() || *place != word))
    words.insert(place, word.str());
}

bool isWordCharacter(char c) { return llvm::isAlnum(c) || c == '_' || c == '.'; }

StringRef takeWord(StringRef &text) {
  text = text.ltrim();
  StringRef word = text.take_while(isWordCharacter);
  text = text.drop_front(word.size());
  return word;
}

StringRef familyOf(StringRef operation) {
  return llvm::StringSwitch<StringRef>(operation)
      .Cases({"and", "or", "xor"}, "and/or/xor")
      .Cases({"sdiv", "srem"}, "sdiv/srem")
      .Cases({"udiv", "urem"}, "udiv/urem")
      .Cases({"fshl", "fshr"}, "fshl/fshr")
      .Cases({"smin", "smax", "umin", "umax"}, "min/max")
      .Cases({"minnum", "maxnum"}, "minnum/maxnum")
      .Cases({"minimum", "maximum"}, "minimum/maximum")
      .Cases({"minimumnum", "maximumnum"}, "minimumnum/maximumnum")
      .Cases({"fptosi", "fptoui", "fptosi.sat", "fptoui.sat"}, "fptosi/fptoui")
      .Cases({"sitofp", "uitofp"}, "sitofp/uitofp")
      .Cases({"scmp", "ucmp"}, "scmp/ucmp")
      .Cases({"lrint", "llrint"}, "lrint")
      .Cases({"lround", "llround"}, "lround")
      .Cases({"memcpy", "memmove", "memcpy.inline"}, "memcpy/memmove")
      .StartsWith("vector.reduce.f", "vector.reduce.f*")
      .StartsWith("vector.reduce.", "vector.reduce.*")
      .Default(operation);
}

/// `fshl` for `fshl.v2i72`.
StringRef withoutTypes(StringRef intrinsic) {
  for (;;) {
    auto [rest, last] = intrinsic.rsplit('.');
    StringRef digits = last.ltrim("vifpab");
    if (digits.empty() || digits.size() == last.size() || !llvm::isDigit(digits[0]))
      return intrinsic;
    intrinsic = rest;
  }
}

StringRef operationOf(StringRef line) {
  if (line.starts_with("%"))
    line = line.split(" = ").second;
  StringRef word = takeWord(line);
  if (word.ends_with("tail"))
    word = takeWord(line);
  if (word.empty() || !llvm::isLower(word[0]) || line.starts_with(":") || line.contains(", label"))
    return word == "br" || word == "switch" ? word : "";
  if (word == "call" && line.contains("@llvm.")) {
    line = line.split("@llvm.").second;
    return familyOf(withoutTypes(takeWord(line)));
  }
  if (line.starts_with(" atomic "))
    return word == "load" ? "atomic load" : "atomic store";
  return word == "ret" || word == "to" ? "" : familyOf(word);
}

void noteScalar(StringRef word, bool inVector, Essence &essence) {
  unsigned width = 0;
  if (word == "half" || word == "bfloat" || word == "fp128") {
    add(essence.traits, word);
  } else if (word.starts_with("i") && !word.drop_front().getAsInteger(10, width)) {
    bool isOdd = width < 8 || !llvm::isPowerOf2_32(width);
    if (width > 64)
      add(essence.traits, "wide integer");
    if (isOdd && inVector)
      add(essence.traits, width < 8 ? "sub-byte elements" : "odd elements");
    else if (isOdd && width != 1 && width < 64)
      add(essence.traits, "odd width");
  } else if (word != "float" && word != "double") {
    return;
  }
  if (!inVector)
    add(essence.types, word);
}

void noteTypes(StringRef line, Essence &essence) {
  while (!line.empty()) {
    char first = line.front();
    StringRef start = line;
    if (!isWordCharacter(first))
      line = line.drop_front();
    if (first == '"')
      line = line.split('"').second;
    if (first == '{' && line.contains('}'))
      add(essence.traits, "aggregate");
    if (!isWordCharacter(first) && !StringRef("%@!<[").contains(first))
      continue;
    StringRef word = takeWord(line);
    unsigned count = 0;
    if (first == '[' && line.starts_with(" x ")) {
      add(essence.traits, "aggregate");
    } else if (first == '<' && !word.getAsInteger(10, count) && line.consume_front(" x ")) {
      add(essence.traits, "vector");
      if (!llvm::isPowerOf2_32(count) || count == 1)
        add(essence.traits, "odd length");
      add(essence.types, start.take_front(start.find('>') + 1));
      noteScalar(takeWord(line), true, essence);
    } else if (word == "addrspace" && line.starts_with("(")) {
      if (!line.drop_front().consumeInteger(10, count) && count >= 7)
        add(essence.traits, "buffer pointer");
    } else if (isWordCharacter(first)) {
      if (word == "byval" || word == "inreg" || word == "byref" || word == "sret")
        add(essence.traits, word);
      noteScalar(word, false, essence);
    }
  }
}

void noteSignature(StringRef line, Essence &essence) {
  Essence own;
  noteTypes(line, own);
  for (const std::string &trait : own.traits)
    if (trait.ends_with(" elements"))
      add(essence.traits, trait + " passed");
}

StringRef opcodeOfMIR(StringRef line) {
  if (line.contains(" = "))
    line = line.split(" = ").second;
  for (StringRef word = takeWord(line); !word.empty(); word = takeWord(line))
    if (llvm::isUpper(word[0]))
      return word;
  return "";
}

} // namespace

Essence essenceOf(StringRef body, Language language) {
  Essence essence;
  for (StringRef whole : llvm::split(body, '\n')) {
    StringRef line = whole.split(';').first.trim();
    bool indented = whole.starts_with(" ") || whole.starts_with("\t");
    if (language == Language::MIR) {
      if (indented)
        add(essence.operations, opcodeOfMIR(line));
      if (indented && (line.contains(":agpr_") || line.contains(":areg_")))
        add(essence.traits, "AGPR");
      continue;
    }
    if (line.starts_with("@"))
      add(essence.traits, "global");
    else if (indented)
      add(essence.operations, operationOf(line));
    else if (line.starts_with("define") ||
             (line.starts_with("declare") && !line.contains("@llvm.")))
      noteSignature(line, essence);
    else if (!line.starts_with("%"))
      continue;
    // A mask is no vector of data.
    if (indented && operationOf(line) == "select")
      line = line.split(',').second;
    noteTypes(line, essence);
  }
  return essence;
}

Essence essenceOf(const Case &program) {
  Essence essence = essenceOf(program.body, program.language);
  if (program.enables("global-isel"))
    add(essence.traits, "GlobalISel");
  return essence;
}

Weight weightOf(StringRef operation) {
  return llvm::StringSwitch<Weight>(operation)
      .Cases({"br",
              "phi",
              "call",
              "load",
              "store",
              "alloca",
              "getelementptr",
              "unreachable",
              "zext",
              "sext",
              "trunc",
              "bitcast",
              "addrspacecast",
              "ptrtoint",
              "inttoptr",
              "freeze",
              "extractelement",
              "insertelement",
              "shufflevector",
              "extractvalue",
              "insertvalue"},
             Weight::Glue)
      .Cases({"COPY", "PHI", "IMPLICIT_DEF", "S_ENDPGM", "SI_RETURN", "S_BRANCH"}, Weight::Glue)
      .StartsWith("amdgcn.workitem.id", Weight::Glue)
      .StartsWith("nvvm.read.ptx.sreg", Weight::Glue)
      .Cases({"add", "sub", "mul", "and/or/xor", "shl", "lshr", "ashr", "icmp", "fcmp", "select",
              "switch", "fadd", "fmul"},
             Weight::Common)
      .Default(Weight::Telling);
}

} // namespace lanefuzz
