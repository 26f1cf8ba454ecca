#pragma once

#include "store/finding.h"
#include "triage/cause/words.h"

namespace lanefuzz {

inline bool isTelling(const Finding &finding) {
  return Key(finding.operations).weight == Weight::Telling;
}

/// Whether it has so many telling operations that its case cannot have shrunk.
inline bool isLarge(const Finding &finding) {
  constexpr size_t mostInSmallCase = 3;
  return isTelling(finding) && Key(finding.operations).operations.size() > mostInSmallCase;
}

inline bool shareSelector(const Finding &a, const Finding &b) {
  return usesGlobalISel(a.traits) == usesGlobalISel(b.traits);
}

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

/// `sameCause` for wrong code.
bool areOneMiscompile(const Finding &a, const Finding &b);

} // namespace lanefuzz
