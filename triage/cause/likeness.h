#pragma once

#include "store/finding.h"
#include "triage/cause/words.h"

namespace lanefuzz {

inline bool isTelling(const Finding &finding) {
  return Key(finding.operations).weight == Weight::Telling;
}

/// Whether it has so many telling operations that its case cannot have shrunk.
inline bool isLarge(const Finding &finding) {
  // It takes several opcodes to give MIR an input and an effect.
  size_t mostInSmallCase = finding.extension == "mir" ? 10 : 3;
  return isTelling(finding) && Key(finding.operations).operations.size() > mostInSmallCase;
}

inline bool shareSelector(const Finding &a, const Finding &b) {
  return usesGlobalISel(a.traits) == usesGlobalISel(b.traits);
}

/// Whether it fails where IR becomes machine code, which is also where wrong code with no pass is.
bool failsInSelection(const Finding &finding);

/// The pass that first broke the code, as llc prints it; empty if it is not known.
inline const std::string &culpritOf(const Finding &finding) {
  return finding.brokenBy.empty() ? finding.pass : finding.brokenBy;
}

/// Whether both symptoms match the pattern.
bool bothSay(const Finding &a, const Finding &b, llvm::StringRef pattern);

/// Whether two small cases need one telling operation.
bool shareTellingOperation(const Finding &a, const Finding &b);

/// Whether the word is among the operations, traits or clues of both.
bool bothHave(const Finding &a, const Finding &b, llvm::StringRef word);

/// Its clues on a topic such as "loop".
Words cluesOn(const Finding &finding, llvm::StringRef topic);

inline bool shareClue(const Finding &a, const Finding &b, llvm::StringRef topic) {
  return overlap(cluesOn(a, topic), cluesOn(b, topic));
}

/// Whether both need a target intrinsic of one family, such as "buffer", "image" or "sust". One
/// piece of code lowers a family.
bool shareIntrinsicFamily(const Finding &a, const Finding &b);

/// Whether their reduced cases need much the same operations and types.
bool alike(const Finding &a, const Finding &b);

/// Whether they are one fault under unrelated symptoms or verdicts.
bool areFacesOfOneFault(const Finding &a, const Finding &b);

/// `sameCause` for wrong code.
bool areOneMiscompile(const Finding &a, const Finding &b);

} // namespace lanefuzz
