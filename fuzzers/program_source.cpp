#include "fuzzers/program_source.h"

#include "compiler/tools.h"
#include "core/case_file.h"
#include "core/error.h"
#include "fuzzers/machine/mutator.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/STLExtras.h>

namespace lanefuzz {
namespace {

constexpr size_t donorCount = 256;

template <class Read> std::optional<Case> ifReadable(Read read) {
  try {
    return read();
  } catch (const Error &) {
    return std::nullopt;
  }
}

std::optional<Case> parentCase(llvm::StringRef text) {
  std::optional<Case> program = ifReadable([&] { return parseCase(text); });
  return program && program->language == Language::IR ? std::move(program) : std::nullopt;
}

GeneratorSettings generatorFor(const FuzzSettings &settings) {
  constexpr unsigned firstWithRecentIr = 22;
  GeneratorSettings generator = settings.generator;
  if (std::stoul(llvmVersion(settings.check.llc)) < firstWithRecentIr)
    generator.without.emplace_back("recent-ir");
  return generator;
}

} // namespace

ProgramSource::ProgramSource(const FuzzSettings &settings, const Campaign &campaign,
                             Scoreboard &scoreboard, Checker &checker, uint64_t seed)
    : settings(settings), generator(generatorFor(settings)), campaign(campaign),
      scoreboard(scoreboard), checker(checker), random(seed),
      userCorpus(settings.userFiles, settings.llcFlags), savedFiles(settings.seeds) {
  // New programs find more faults than their coverage suggests, so they keep a large share.
  addWay(&ProgramSource::generated, 0.5);
  addWay(&ProgramSource::mutated, 0.12);
  // Another LLVM's MIR is not ours to read.
  if (settings.check.llc.empty())
    addWay(&ProgramSource::mutatedInMachineCode, 0.05);
  if (!settings.userFiles.empty())
    addWay(&ProgramSource::mutatedFromUser, 0.25);

  // An NVPTX program takes about a third of the time, in a back end of a tenth the size.
  llvm::MapVector<const Gpu *, double> weights;
  double total = 0;
  for (const Gpu *each : generator.gpus) {
    double weight = each->backend == Backend::NVPTX ? 1 : 3;
    weights[each] += weight;
    total += weight;
  }
  for (auto [each, weight] : weights) {
    gpus.push_back(each);
    gpuShares.add(0.6 * weight / total);
  }
}

void ProgramSource::addWay(Way added, double leastShare) {
  ways.push_back(added);
  wayShares.add(leastShare);
}

Case ProgramSource::next(llvm::StringRef parent) {
  way = gpu = std::nullopt;
  lastFile.clear();
  std::optional<Case> program = nextSaved();
  if (!program) {
    way = wayShares.neediest();
    program = (this->*ways[*way])(parent);
  }
  while (!program || !fits(*program))
    program = generated(parent);
  if (program->language == Language::IR)
    program->addFlags(settings.llcFlags);
  return std::move(*program);
}

void ProgramSource::reward(const Case &program, bool wasNovel, double seconds) {
  if (wasNovel && program.language == Language::IR) {
    if (donors.size() < donorCount)
      donors.push_back(program);
    else
      donors[random.below(donorCount)] = program;
  }
  if (way)
    wayShares.record(*way, seconds, wasNovel);
  if (gpu)
    gpuShares.record(*gpu, seconds, wasNovel);
}

std::optional<Case> ProgramSource::nextSaved() {
  // Other machines add to the corpus too. Listing it takes at most a hundredth of the time.
  if (Clock::time_point start = Clock::now(); savedFiles.empty() && start > nextScan) {
    savedFiles = campaign.corpusFiles();
    nextScan = start + std::chrono::seconds(30) + 100 * (Clock::now() - start);
  }
  while (!savedFiles.empty()) {
    std::string file = std::move(savedFiles.back());
    savedFiles.pop_back();
    if (!scoreboard.claim(file))
      continue;
    std::optional<Case> program = ifReadable([&] { return readCase(file); });
    if (program && fits(*program)) {
      lastFile = std::move(file);
      return program;
    }
  }
  return std::nullopt;
}

std::optional<Case> ProgramSource::generated(llvm::StringRef) {
  gpu = gpuShares.neediest();
  return generate({{gpus[*gpu]}, generator.without}, random);
}

std::optional<Case> ProgramSource::mutated(llvm::StringRef parent) {
  std::optional<Case> original = parentCase(parent);
  if (!original)
    return std::nullopt;
  const Case *donor = donors.empty() ? nullptr : &donors[random.below(donors.size())];
  return mutate(*original, donor, generator, random);
}

std::optional<Case> ProgramSource::mutatedInMachineCode(llvm::StringRef parent) {
  std::optional<Case> original = parentCase(parent);
  return original ? mutateMachineCode(*original, checker, random) : std::nullopt;
}

std::optional<Case> ProgramSource::mutatedFromUser(llvm::StringRef) {
  std::optional<Case> original =
      ifReadable([&] { return userCorpus.next(generator.gpus, random); });
  if (!original)
    return std::nullopt;
  return mutate(*original, nullptr, generator, random);
}

bool ProgramSource::fits(const Case &program) const {
  // Leaves room for the RUN line.
  return program.body.size() <= maxBytes - 4096 &&
         llvm::is_contained(gpus, findGpu(program.flag("mcpu").value_or("")));
}

} // namespace lanefuzz
