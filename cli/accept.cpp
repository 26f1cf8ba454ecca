#include "cli/command.h"
#include "core/error.h"
#include "store/campaign.h"
#include "store/known.h"

#include <llvm/Support/FileSystem.h>

namespace lanefuzz {
namespace {

int accept(Arguments &arguments) {
  std::string folder, known;
  std::vector<std::string> ids;
  arguments.required("campaign", folder, "A campaign folder");
  arguments.repeated("--id", ids,
                     "Only this finding, by its folder's name (default: all new ones)");
  arguments.required("--known", known, "The folder of known faults to add to");
  arguments.parse();

  Campaign campaign = Campaign::openExisting(folder);
  std::vector<Finding> findings = campaign.findings();
  for (const std::string &id : ids) {
    auto found = llvm::find_if(findings, [&](const Finding &each) { return each.id == id; });
    if (found == findings.end())
      throw Error(folder + " has no finding " + id);
    if (!found->plant.empty())
      throw Error(id + " comes from a planted fault");
  }
  for (Finding &finding : findings) {
    if (ids.empty() ? !finding.isNew() || !finding.plant.empty() || !finding.fixedIn.empty()
                    : !llvm::is_contained(ids, finding.id))
      continue;
    llvm::outs() << acceptFinding(finding, known) << "\n";
    finding.known = finding.id;
    campaign.update(finding);
  }
  return 0;
}

const Command
    command("accept", "Add a campaign's new findings to a folder of known faults",
            "  lanefuzz accept campaign --known gpu-faults\n"
            "  lanefuzz accept campaign --known gpu-faults --id nvptx-crash-fshl-1a2b3c\n",
            accept);

} // namespace
} // namespace lanefuzz
