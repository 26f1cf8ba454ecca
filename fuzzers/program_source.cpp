#include "fuzzers/program_source.h"

#include "core/case_file.h"
#include "core/error.h"
#include "fuzzers/machine/mutator.h"

#include <llvm/ADT/STLExtras.h>

#include <cmath>

namespace lanefuzz {
namespace {

using Clock = std::chrono::steady_clock;

constexpr size_t donorCount = 256;
constexpr double memorySeconds = 60;

template <class Read> std::optional<Case> ifReadable(Read read) {
  try {
    return read();
  } catch (const Error &) {
    return std::nullopt;
  }
}

} // namespace

ProgramSource::ProgramSource(const FuzzSettings &settings, const Campaign &campaign,
                             Scoreboard &scoreboard, Checker &checker, uint64_t seed)
    : settings(settings), campaign(campaign), scoreboard(scoreboard), checker(checker),
      random(seed), savedFiles(settings.seeds) {
  // New programs find more faults than their coverage suggests, so they keep a large share.
  ways = {{&ProgramSource::generated, 0.5}, {&ProgramSource::mutated, 0.12}};
  // Another LLVM's MIR is not ours to read.
  if (settings.check.llc.empty())
    ways.push_back({&ProgramSource::mutatedInMachineCode, 0.05});
  if (!settings.userFiles.empty())
    ways.push_back({&ProgramSource::mutatedFromUser, 0.25});
}

Case ProgramSource::next(llvm::StringRef parent) {
  current = nullptr;
  std::optional<Case> program = nextSaved();
  if (!program) {
    current = &neediestWay();
    program = (this->*current->make)(parent);
  }
  // Leaves room for the RUN line.
  while (!program || program->body.size() > maxBytes - 4096 || !isWanted(*program))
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
  if (!current)
    return;
  double fade = std::exp(-seconds / memorySeconds);
  for (Way &way : ways) {
    way.seconds *= fade;
    way.novelPrograms *= fade;
  }
  current->seconds += seconds;
  current->novelPrograms += wasNovel;
}

ProgramSource::Way &ProgramSource::neediestWay() {
  auto yield = [](const Way &way) { return (way.novelPrograms + 1) / (way.seconds + 1); };
  double totalYield = 0, spare = 1;
  for (const Way &way : ways) {
    totalYield += yield(way);
    spare -= way.leastShare;
  }
  auto usedOfShare = [&](const Way &way) {
    return way.seconds / (way.leastShare + spare * yield(way) / totalYield);
  };
  return *llvm::min_element(
      ways, [&](const Way &a, const Way &b) { return usedOfShare(a) < usedOfShare(b); });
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
    if (program && isWanted(*program))
      return program;
  }
  return std::nullopt;
}

std::optional<Case> ProgramSource::generated(llvm::StringRef) {
  return generate(settings.generator, random);
}

std::optional<Case> ProgramSource::mutated(llvm::StringRef parent) {
  std::optional<Case> original = ifReadable([&] { return parseCase(parent); });
  if (!original || original->language != Language::IR)
    return std::nullopt;
  const Case *donor = donors.empty() ? nullptr : &donors[random.below(donors.size())];
  return mutate(*original, donor, settings.generator, random);
}

std::optional<Case> ProgramSource::mutatedInMachineCode(llvm::StringRef parent) {
  std::optional<Case> original = ifReadable([&] { return parseCase(parent); });
  if (!original || original->language != Language::IR)
    return std::nullopt;
  return mutateMachineCode(*original, checker, random);
}

std::optional<Case> ProgramSource::mutatedFromUser(llvm::StringRef) {
  std::optional<Case> original =
      ifReadable([&] { return readCase(random.pick(settings.userFiles), settings.llcFlags); });
  if (!original || original->language != Language::IR)
    return std::nullopt;
  if (!isWanted(*original)) {
    const Gpu *gpu = random.pick(settings.generator.gpus);
    if (gpu->backend != original->target()->backend)
      return std::nullopt;
    original->setFlag("mcpu", gpu->name);
    original->setFlag("mtriple", original->target()->triple);
  }
  return mutate(*original, nullptr, settings.generator, random);
}

bool ProgramSource::isWanted(const Case &program) const {
  return llvm::is_contained(settings.generator.gpus, findGpu(program.flag("mcpu").value_or("")));
}

} // namespace lanefuzz
