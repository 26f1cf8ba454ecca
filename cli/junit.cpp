#include "cli/junit.h"

#include "core/files.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/JSON.h>

namespace lanefuzz {
namespace {

std::string escaped(llvm::StringRef text) {
  std::string valid = llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text);
  // XML cannot hold these even as references.
  llvm::erase_if(valid, [](unsigned char c) { return c < ' ' && c != '\n' && c != '\t'; });
  std::string result;
  llvm::raw_string_ostream stream(result);
  llvm::printHTMLEscaped(valid, stream);
  return result;
}

} // namespace

void writeJunit(const std::string &path, llvm::StringRef suite, llvm::ArrayRef<JunitCase> cases) {
  using enum JunitCase::Result;
  auto count = [&](JunitCase::Result result) {
    return llvm::count_if(cases, [&](const JunitCase &each) { return each.result == result; });
  };
  std::string xml = llvm::formatv(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
      "<testsuite name=\"{0}\" tests=\"{1}\" failures=\"{2}\" errors=\"{3}\" skipped=\"{4}\">\n",
      suite, cases.size(), count(Failed), count(Broken), count(Skipped));
  for (const JunitCase &each : cases) {
    xml += llvm::formatv("  <testcase classname=\"{0}\" name=\"{1}\">", suite, escaped(each.name));
    const char *element = each.result == Failed   ? "failure"
                          : each.result == Broken ? "error"
                                                  : "skipped";
    if (each.result != Passed)
      xml += llvm::formatv("<{0} message=\"{1}\">{2}</{0}>", element, escaped(each.message),
                           escaped(each.details));
    xml += "</testcase>\n";
  }
  writeFile(path, xml + "</testsuite>\n</testsuites>\n");
}

} // namespace lanefuzz
