#include "cli/check_results.h"

#include "core/error.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/raw_ostream.h>

namespace lanefuzz {
namespace {

using Result = JunitCase::Result;

std::string verdictOf(const CheckRow &row) {
  return row.skipReason.empty() ? name(row.judgement.verdict).str() : "skipped";
}

const std::string &messageOf(const CheckRow &row) {
  return row.skipReason.empty() ? row.judgement.message : row.skipReason;
}

std::string placeOf(const CheckRow &row) {
  return row.line ? row.file + ":" + std::to_string(row.line) : row.file;
}

/// The verdict, with what qualifies it.
std::string labelOf(const CheckRow &row) {
  constexpr const char *standings[] = {"", " (regression)", " (in the baseline too)",
                                       " (the baseline cannot judge it)"};
  return verdictOf(row) + (row.judgement.minor ? " (minor)" : "") +
         standings[static_cast<size_t>(row.standing.baseline)] +
         (row.standing.known.empty() ? "" : " (known)");
}

std::string textOf(const CheckRow &row) {
  std::string text = placeOf(row) + ": " + labelOf(row);
  if (!messageOf(row).empty())
    text += ": " + messageOf(row);
  if (!row.judgement.skipped.empty())
    text += " [skipped " + llvm::join(row.judgement.skipped, "; ") + "]";
  return text + "\n";
}

llvm::json::Value jsonList(llvm::ArrayRef<std::string> texts) {
  return llvm::json::Array(llvm::map_range(texts, jsonText));
}

void printJson(const CheckRow &row) {
  constexpr const char *standings[] = {"", "regression", "shared", "unjudged"};
  const Judgement &judgement = row.judgement;
  llvm::json::OStream out(llvm::outs());
  out.object([&] {
    out.attribute("file", jsonText(row.file));
    out.attribute("line", row.line);
    out.attribute("flags", jsonList(row.flags));
    out.attribute("verdict", verdictOf(row));
    out.attribute("signature", jsonText(judgement.signature));
    out.attribute("message", jsonText(messageOf(row)));
    out.attribute("pass", jsonText(judgement.pass));
    out.attribute("minor", judgement.minor);
    if (row.standing.baseline != Baseline::NotAsked)
      out.attribute("baseline", standings[static_cast<size_t>(row.standing.baseline)]);
    if (!row.standing.known.empty())
      out.attribute("known", jsonText(row.standing.known));
    out.attribute("executed", judgement.executed);
    out.attribute("skipped", jsonList(judgement.skipped));
  });
  llvm::outs() << "\n";
}

Result resultOf(const CheckRow &row) {
  Verdict verdict = row.judgement.verdict;
  if (!row.skipReason.empty() || verdict == Verdict::Unsupported ||
      row.standing.baseline > Baseline::Regression)
    return Result::Skipped;
  if (isFinding(verdict))
    return Result::Failed;
  return verdict == Verdict::Invalid ? Result::Broken : Result::Passed;
}

} // namespace

void CheckResults::add(const CheckRow &row) {
  if (json)
    printJson(row);
  else if (row.standing.baseline == Baseline::Unjudged)
    unjudged.push_back(textOf(row));
  else
    llvm::outs() << textOf(row);
  llvm::outs().flush();
  Result result = resultOf(row);
  tests.push_back({placeOf(row), result, labelOf(row) + ": " + messageOf(row),
                   result == Result::Failed ? row.judgement.log : ""});
  ++counts[labelOf(row)];
}

int CheckResults::finish(const std::string &junit) {
  if (!junit.empty())
    writeJunit(junit, "lanefuzz.check", tests);
  if (!unjudged.empty())
    llvm::outs() << "\n" << llvm::join(unjudged, "");
  if (tests.size() > 1 && !json) {
    llvm::ListSeparator comma;
    for (const auto &[label, count] : counts)
      llvm::outs() << comma << count << " " << label;
    llvm::outs() << "\n";
  }
  auto has = [&](Result result) {
    return llvm::any_of(tests, [&](const JunitCase &each) { return each.result == result; });
  };
  if (has(Result::Failed))
    return 1;
  if (counts["skipped"] == tests.size())
    throw Error(tests.empty() ? "found no .ll, .bc or .mir file" : "nothing was judged");
  return has(Result::Broken) ? 2 : 0;
}

} // namespace lanefuzz
