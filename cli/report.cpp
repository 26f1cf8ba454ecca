#include "cli/command.h"
#include "core/error.h"
#include "triage/page/coverage_report.h"
#include "triage/page/emitted_code.h"
#include "triage/page/page.h"

namespace lanefuzz {
namespace {

int report(Arguments &arguments) {
  std::string folder;
  bool listCoverage = false;
  arguments.required("folder", folder, "The campaign folder");
  arguments.optional("--coverage", listCoverage,
                     "Print what was and was not reached, by pass and function, and write nothing");
  arguments.parse();

  Campaign campaign = Campaign::openExisting(folder);
  if (listCoverage) {
    FunctionCoverage coverage = loadCoverage(campaign);
    if (coverage.backends.empty())
      throw Error(folder + ": no coverage yet; only `lanefuzz fuzz` measures it");
    printCoverage(coverage, llvm::outs());
    return 0;
  }
  saveRejectedCode(campaign, {});
  writePage(campaign);
  llvm::outs() << "Wrote " << campaign / "index.html" << "\n";
  return 0;
}

const Command command("report", "Write a campaign's page again, or list its coverage",
                      "  lanefuzz report lanefuzz-out\n"
                      "  lanefuzz report lanefuzz-out --coverage | grep ^never\n",
                      report);

} // namespace
} // namespace lanefuzz
