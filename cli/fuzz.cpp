#include "cli/command.h"
#include "cli/compile_options.h"
#include "cli/junit.h"
#include "cli/progress.h"
#include "compiler/builtin.h"
#include "compiler/tools.h"
#include "core/case_file.h"
#include "core/error.h"
#include "core/files.h"
#include "fuzzers/afl_engine.h"
#include "fuzzers/supervisor.h"
#include "fuzzers/user_corpus.h"
#include "triage/summary.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

#include <map>

namespace lanefuzz {
namespace {

/// Keeps a job under 1 GiB even while a pass allocates without end.
constexpr uint64_t campaignMemoryCap = 512 << 20;

/// `90`, `90s`, `10m`, `1.5h`, `2d` or `1h30m`.
double parseDuration(llvm::StringRef text) {
  const std::map<std::string, double> units = {{"", 1},      {"s", 1},     {"sec", 1},
                                               {"m", 60},    {"min", 60},  {"h", 3600},
                                               {"hr", 3600}, {"d", 86400}, {"w", 604800}};
  double seconds = 0;
  llvm::StringRef rest = text.trim();
  do {
    llvm::StringRef number = rest.take_while([](char c) { return llvm::isDigit(c) || c == '.'; });
    rest = rest.drop_front(number.size()).ltrim();
    llvm::StringRef unit = rest.take_while(llvm::isAlpha);
    rest = rest.drop_front(unit.size()).ltrim();
    double value = 0;
    if (number.getAsDouble(value) || !units.contains(unit.lower()))
      throw Error("--time '" + text + "' is not a time such as 90s, 10m or 2h");
    seconds += value * units.at(unit.lower());
  } while (!rest.empty());
  return seconds;
}

/// Leaves out the GPUs that the llc under test does not know.
void keepKnownGpus(std::vector<const Gpu *> &gpus, const FuzzSettings &settings, Checker &checker) {
  std::map<const Gpu *, Compilation> probes;
  for (const Gpu *gpu : gpus) {
    if (probes.contains(gpu))
      continue;
    Case empty{.body = "\n"};
    empty.setFlag("mtriple", defaultTriple(gpu->backend));
    empty.setFlag("mcpu", gpu->name);
    empty.addFlags(settings.llcFlags);
    probes[gpu] = checker.compile(empty);
  }
  std::string complaint = probes[gpus.front()].log;
  llvm::erase_if(gpus, [&](const Gpu *gpu) {
    return !probes[gpu].succeeded() ||
           llvm::StringRef(probes[gpu].log).contains("not a recognized");
  });
  if (gpus.empty())
    throw Error("llc compiles for none of the targets: " +
                llvm::StringRef(complaint).split('\n').first);
}

/// Says which of the user's files cannot be used, and keeps the rest.
std::vector<std::string> usableFiles(llvm::ArrayRef<std::string> paths,
                                     const FuzzSettings &settings) {
  std::vector<std::string> files = findCaseFiles(paths);
  std::set<llvm::sys::fs::UniqueID> seen;
  Random random(1);
  llvm::erase_if(files, [&](const std::string &file) {
    // Libraries such as libclc link each GPU's name to one file.
    if (llvm::sys::fs::UniqueID id;
        !llvm::sys::fs::getUniqueID(file, id) && !seen.insert(id).second)
      return true;
    try {
      UserModule::requireHarmless(file);
      if (UserModule(file, settings.llcFlags).takeFunction(settings.generator.gpus, random))
        return false;
      llvm::errs() << "lanefuzz: left out " << file
                   << ": its functions are too large, or for none of the targets\n";
    } catch (const Error &error) {
      llvm::errs() << "lanefuzz: left out " << error.what() << "\n";
    }
    return true;
  });
  if (!paths.empty() && files.empty())
    throw Error("--corpus holds no IR for the targets");
  return files;
}

bool failsTheRun(const Finding &finding) { return finding.isNew() && finding.fixedIn.empty(); }

void writeFindingsAsJunit(const std::string &path, llvm::ArrayRef<Finding> findings) {
  std::vector<JunitCase> cases = {{"campaign"}};
  for (const Finding &finding : findings)
    cases.push_back({finding.id,
                     failsTheRun(finding) ? JunitCase::Result::Failed : JunitCase::Result::Skipped,
                     (failsTheRun(finding) ? ""
                      : finding.isNew()    ? "fixed: "
                                           : "known: ") +
                         name(finding.verdict).str() + ": " + finding.signature,
                     readFile(finding.folder + "/report.md")});
  writeJunit(path, "lanefuzz.fuzz", cases);
}

int fuzz(Arguments &arguments) {
  FuzzSettings settings;
  std::vector<std::string> targets, corpus;
  std::string time = "10m", out = "lanefuzz-out", engine = "libfuzzer", junit;
  bool noSeeds = false, failOnNew = false;
  arguments.repeated("--target", targets, "CPU names, amdgpu or nvptx (default: a spread of both)",
                     true);
  arguments.optional("--time", time, "How long to fuzz, such as 90s, 10m or 2h");
  std::string seed;
  arguments.optional("--seed", seed, "The seed of all choices (default: a random one)");
  arguments.optional("--out", out, "The campaign folder, which is resumed if it exists");
  arguments.repeated("--corpus", corpus, "A folder of your own IR, whose functions are mutated");
  arguments.optional("--no-seeds", noSeeds, "Leave out the starting programs");
  arguments.optional("--pass", settings.pass, "Favour programs that this machine pass changes");
  arguments.repeated("--without", settings.generator.without,
                     "Features to leave out; `gen --help` lists them", true);
  arguments.optional("--engine", engine, "libfuzzer, or afl for AFL++");
  arguments.optional("--fail-on-new", failOnNew,
                     "Exit with 1 if the campaign holds a finding that is not known");
  arguments.optional("--junit", junit, "Also write the findings to this file as JUnit XML");
  CompileOptions options(arguments);
  arguments.parse();

  if (engine == "afl")
    settings.aflFuzz = findAflFuzz();
  else if (engine != "libfuzzer")
    throw Error("unknown engine '" + engine + "': give libfuzzer or afl");
  settings.seed = std::random_device()();
  if (!seed.empty() && !llvm::to_integer(seed, settings.seed, 10))
    throw Error("--seed '" + seed + "' is not a whole number");
  if (!settings.pass.empty() && !isPassName(settings.pass))
    throw Error("unknown pass '" + settings.pass + "': give the name that llc's -run-pass takes");
  settings.seconds = parseDuration(time);
  settings.check = options.settings();
  // An outside llc may be a debug build, which needs more.
  if (settings.check.llc.empty() && options.baseline.empty())
    settings.check.memory = campaignMemoryCap;
  settings.intake = {options.baseline, options.known};
  settings.generator.gpus = selectGpus(targets);
  settings.llcFlags = options.llcFlags;
  settings.jobs = options.jobs;
  settings.userFiles = usableFiles(corpus, settings);
  if (!noSeeds)
    settings.seeds = findCaseFiles(shippedPath("corpus/seeds"));
  for (llvm::StringRef flag : settings.llcFlags)
    if (llvm::is_contained({"mtriple", "mcpu", "march"}, flagName(flag)))
      throw Error("fuzz takes its CPUs from --target, not from " + flag);
  // Throws for an unknown feature before any folder is made.
  Random probe(0);
  generate(settings.generator, probe);

  std::optional<Campaign> campaign;
  {
    Checker checker(settings.check, settings.jobs);
    if (!settings.check.llc.empty() || !settings.llcFlags.empty())
      keepKnownGpus(settings.generator.gpus, settings, checker);
    campaign.emplace(out);
    Intake(*campaign, checker, settings.intake).review();
  }
  llvm::errs() << llvm::formatv("Fuzzing LLVM {0} with {1} job{2} and seed {3}, into {4}. Ctrl-C "
                                "stops and keeps everything.\n",
                                llvmVersion(settings.check.llc), settings.jobs,
                                settings.jobs == 1 ? "" : "s", settings.seed, out);
  Scoreboard &scoreboard = Scoreboard::create();
  ProgressDisplay display(settings, *campaign, scoreboard);
  runCampaign(settings, *campaign, scoreboard, [&](double seconds) { display.tick(seconds); });
  display.finish();

  campaign->fold();
  printSummary(*campaign, llvm::outs());
  std::vector<Finding> findings = campaign->findings();
  if (!junit.empty())
    writeFindingsAsJunit(junit, findings);
  return failOnNew && llvm::any_of(findings, failsTheRun);
}

const Command
    command("fuzz", "Run or resume a campaign",
            "  lanefuzz fuzz --time 1m\n"
            "  lanefuzz fuzz --target gfx942,sm_90 --llc build/bin/llc --time 2h --fail-on-new",
            fuzz);

} // namespace
} // namespace lanefuzz
