#pragma once

#include "core/case.h"
#include "store/finding.h"

#include <map>

namespace lanefuzz {

/// A campaign folder, as docs/campaign-folder.md lays it out. Any number of processes may share
/// one, with no locks, and be killed at any moment. Methods throw Error if they cannot write. The
/// object holds only the path, so it may be copied and used across a fork.
class Campaign {
public:
  /// Opens the campaign, making it if the folder is missing or empty. Throws Error, and leaves the
  /// folder as it is, if it has a newer format or holds other things.
  explicit Campaign(std::string folder);
  /// The same, but throws Error rather than make one.
  static Campaign openExisting(std::string folder);

  const std::string &path() const { return root; }
  std::string operator/(const llvm::Twine &name) const { return (root + "/" + name).str(); }

  /// Saves the case under a hash of its text, unless it is there already. Returns its path.
  std::string addToCorpus(const Case &program) const;
  /// Sorted paths.
  std::vector<std::string> corpusFiles() const;

  /// Most serious first and minor last, with the hits and variants of every writer.
  std::vector<Finding> findings() const;
  /// The same for causes that `--baseline` keeps out of the findings.
  std::vector<Finding> setAside() const;
  /// How many cases wait for triage or are in it.
  size_t pendingCount() const;

  /// Adds to `byId` the findings, set aside or not, that it lacks. It reads only those, and leaves
  /// their hits as last folded, so it is cheap enough to call often. It sets
  /// `supersededBy` in those that have gone into another.
  void loadNewFindings(std::map<std::string, Finding> &byId) const;
  /// Makes the finding's folder appear whole, with `files` (name to contents) beside its
  /// `finding.json`, and sets `finding.folder`. False if a finding with that id was there first.
  bool publish(Finding &finding, const std::map<std::string, std::string> &files) const;
  /// Rewrites a published finding's `finding.json`.
  void update(const Finding &finding) const;
  /// Keeps another reduced case with the finding's cause, unless it has plenty or one so described.
  void addVariant(const Finding &finding, llvm::StringRef description, const Case &reduced) const;
  /// Moves a finding out of the findings. From then on its hits count for `worse`, which is
  /// published. False if it cannot be moved, as when another process was first.
  bool supersede(Finding &milder, const Finding &worse) const;

  /// Records that the symptom with this hash is the finding's too, so that nobody reduces it again.
  void noteCause(llvm::StringRef symptom, const Finding &finding) const;
  /// The id that was noted for it, or empty.
  std::string causeOf(llvm::StringRef symptom) const;

  /// Replaces the counts, by finding id, of the writer that `uniqueName` gave this name.
  void writeHits(llvm::StringRef writer, const std::map<std::string, uint64_t> &hits) const;
  /// Brings `hits` and `variants` up to date in every `finding.json`, and the variants in every
  /// `report.md`. Removes what killed writers left half done more than an hour ago.
  void fold() const;

private:
  std::vector<Finding> readShelf(llvm::StringRef shelf) const;

  std::string root;
};

/// Hex digits that no other writer will pick.
std::string uniqueName();

/// Does work on a finding's folder, which another process may supersede at any moment. An Error
/// that comes of that is dropped.
void unlessMoved(const Finding &finding, llvm::function_ref<void()> work);

/// The names in a folder, sorted, without those of files still being written. A missing folder has
/// none.
std::vector<std::string> namesIn(const std::string &folder);

} // namespace lanefuzz
