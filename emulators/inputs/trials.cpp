#include "emulators/inputs/trials.h"

#include "core/ir.h"

namespace lanefuzz::ir {
namespace {

/// Effort is counted in the interpreter's steps, never in time, so that a run repeats exactly.
struct Effort {
  unsigned minRounds, maxRounds;
  uint64_t steps;
  /// Rounds in a row with no usable input, after which it gives up.
  unsigned maxFailures;
};
constexpr Effort quickEffort{2, 8, 4'000, 4}, fullEffort{12, 160, 100'000, 24};
constexpr uint64_t stepsPerLaunch = 200, stepsPerLane = 4;
constexpr RunOptions earlyLimits{.stepsPerLane = 3'000, .stepsInAll = 12'000},
    lateLimits{.stepsPerLane = 30'000, .stepsInAll = 120'000};

/// The emulator decodes all that one launch runs for one CPU, wave size and kind of stack.
void checkSubtarget(const llvm::Function &function, const Target &entry, const Target &ofCase) {
  Target own = targetOf(function, ofCase);
  if (!function.isDeclaration() &&
      (own.cpu != entry.cpu || own.waveSize() != entry.waveSize() ||
       own.feature("enable-flat-scratch") != entry.feature("enable-flat-scratch")))
    stop(Stop::Unsupported, "a callee with a CPU or wave size of its own");
}

bool mayOverlap(const Prototype::Slot &slot) {
  const llvm::Argument &parameter = *slot.parameter;
  return parameter.getType()->isPointerTy() && !slot.heldAt && slot.width <= 64 &&
         !parameter.hasNoAliasAttr() && !parameter.hasPointeeInMemoryValueAttr() &&
         !parameter.hasAttribute(llvm::Attribute::DeadOnReturn);
}

/// Points one argument into the buffer of another; `turn` goes through the pairs and distances.
void overlapPointers(const Prototype &prototype, unsigned turn, Launch &launch) {
  llvm::SmallVector<std::pair<const llvm::Argument *, const llvm::Argument *>> pairs;
  for (const Prototype::Slot &moved : llvm::make_filter_range(prototype.slots, mayOverlap))
    for (const Prototype::Slot &fixed : llvm::make_filter_range(prototype.slots, mayOverlap))
      if (&moved != &fixed && moved.type == fixed.type && moved.uniform == fixed.uniform)
        pairs.emplace_back(moved.parameter, fixed.parameter);
  if (pairs.empty())
    return;
  auto [moved, fixed] = pairs[turn % pairs.size()];
  constexpr uint64_t distances[] = {16, 4, 0, 8};
  uint64_t distance = distances[turn / pairs.size() % std::size(distances)];
  for (std::vector<Scalars> &arguments : launch.arguments)
    arguments[moved->getArgNo()][0].bits = arguments[fixed->getArgNo()][0].bits + distance;
}

} // namespace

bool isEntryPoint(const llvm::Function &function) {
  return !function.isDeclarationForLinker() && function.hasName() &&
         (!function.hasLocalLinkage() || isKernel(function));
}

uint64_t stepLimitFor(const Expectation &expectation) { return 200'000 + 200 * expectation.work; }

Trials::Trials(Interpreter &interpreter, const llvm::Function &function, const Target &target,
               unsigned waveSize, bool quick)
    : prototype(function, targetOf(function, target), waveSize), survey(function),
      interpreter(interpreter), quick(quick) {
  if (target.backend != Backend::AMDGPU)
    return;
  for (const llvm::Function *each : survey.functions)
    checkSubtarget(*each, targetOf(function, target), target);
  if (survey.usesSharedVariables && !isKernel(function))
    stop(Stop::Unsupported, "LDS variables, which only a kernel lays out");
}

unsigned Trials::lanesForRound(Random &random) const {
  bool varies = survey.tellsLanesApart ||
                !llvm::all_of(prototype.slots, std::mem_fn(&Prototype::Slot::uniform));
  bool uniformInputs = llvm::any_of(prototype.slots, std::mem_fn(&Prototype::Slot::uniform));
  unsigned lanes = prototype.maxLanes;
  if (survey.multipliesMatrices)
    return lanes;
  if (races || !varies || round % 4 == 1)
    lanes = 1;
  else if (round % 4 == 3)
    lanes = random.between(1, lanes);
  // Each launch tries only one value of a uniform input, so launches had better be small and many.
  if (uniformInputs && round % 8 >= 2)
    lanes = std::min<unsigned>(lanes, random.between(2, 8));
  return std::max(lanes, prototype.minLanes);
}

bool Trials::next() {
  const Effort &effort = quick ? quickEffort : fullEffort;
  unsigned maxRounds = prototype.slots.empty() ? 4 : effort.maxRounds;
  // A pair of boundaries needs many tries, and uniform numbers get only one to a launch.
  if (!quick && llvm::count_if(prototype.slots, [](const Prototype::Slot &slot) {
                  return slot.uniform && !slot.size;
                }) > 1)
    maxRounds *= 4;
  while (round < maxRounds && (round < effort.minRounds || spent < effort.steps) &&
         failures < (unsupported ? quickEffort : effort).maxFailures) {
    Random random(round * 64 + failures);
    // Bold inputs get another chance now and then.
    if (failures == 0 && round % 4 == 0)
      caution = Caution::None;
    // What crosses lanes is often known only if every lane's number is small, or all are the same.
    bool alike = survey.crossesLanes && (round % 4 == 2 || failures >= 2);
    InputMaker maker(prototype, survey, random.next(), caution);
    LaneInput shared = maker.make(/*uniform=*/true);
    std::vector<LaneInput> lanes(lanesForRound(random));
    for (LaneInput &lane : lanes)
      lane = alike && &lane != lanes.data() ? lanes[0] : maker.make(/*uniform=*/false);
    if (settle(shared, std::move(lanes))) {
      ++round;
      failures = 0;
      return true;
    }
    ++failures;
    caution = survey.multipliesMatrices || caution == Caution::Everything
                  ? Caution::Everything
                  : static_cast<Caution>(static_cast<int>(caution) + 1);
  }
  return false;
}

bool Trials::settle(const LaneInput &shared, std::vector<LaneInput> lanes) {
  constexpr unsigned maxAttempts = 4;
  for (unsigned attempt = 0; attempt < maxAttempts; ++attempt) {
    trial = prototype.assemble(shared, lanes);
    // These rounds have one lane, so that overlap makes no race.
    if (round >= quickEffort.maxRounds && round % 4 == 1 && failures == 0)
      overlapPointers(prototype, (round - quickEffort.maxRounds) / 4, trial.launch);
    expectation = interpreter.run(
        trial, round < quickEffort.maxRounds && failures < quickEffort.maxFailures ? earlyLimits
                                                                                   : lateLimits);
    spent += stepsPerLaunch + stepsPerLane * lanes.size() + expectation.steps;
    const Stop *stop = expectation.stop();
    if (!stop) {
      trial.launch.stepLimit = stepLimitFor(expectation);
      return true;
    }
    if (!unsupported)
      obstacle = stop->reason;
    unsupported |= stop->kind == Stop::Unsupported;

    std::vector<LaneInput> kept;
    bool raced = false;
    for (auto [input, result] : llvm::zip(lanes, expectation.lanes)) {
      raced |= result.stop && result.stop->kind == Stop::Race;
      if (!result.stop)
        kept.push_back(std::move(input));
    }
    if (kept.empty() && raced && lanes.size() > 1)
      kept.push_back(lanes[0]);
    if (kept.empty())
      return false;
    // A race that depends on the input need not come again, unless it did at once.
    races |= raced && round == 0;
    size_t count = raced || attempt + 2 == maxAttempts ? 1 : kept.size();
    if (survey.multipliesMatrices || (survey.crossesLanes && attempt == 0 && !raced))
      count = lanes.size();
    count = std::max<size_t>(count, prototype.minLanes);
    for (size_t index = 0; kept.size() < count; ++index)
      kept.push_back(LaneInput(kept[index]));
    kept.resize(count);
    lanes = std::move(kept);
  }
  return false;
}

} // namespace lanefuzz::ir
