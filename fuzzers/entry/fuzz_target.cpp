// A plain fuzz target, as OSS-Fuzz runs them: no campaign folder, and an abort on a finding. The
// file's name, such as `nvptx_fuzzer`, says which back end or CPU it is for.

#include "compiler/builtin.h"
#include "compiler/coverage.h"
#include "compiler/symbols.h"
#include "compiler/tools.h"
#include "core/case_file.h"
#include "core/error.h"
#include "fuzzers/generator.h"
#include "fuzzers/novelty_mark.h"
#include "store/known.h"
#include "triage/cause.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/raw_ostream.h>

namespace lanefuzz {
namespace {

constexpr bool llvmIsInstrumented = LANEFUZZ_LLVM_IS_INSTRUMENTED;

LANEFUZZ_LIBFUZZER_COUNTERS(counters);

class FuzzTarget {
public:
  explicit FuzzTarget(llvm::StringRef program)
      : generator{selectGpus(llvm::sys::path::filename(program).rsplit('_').first.str())},
        knownFaults(readKnownFaults((llvm::sys::path::parent_path(program) + "/known").str())),
        // A hang takes two tries, which must fit in OSS-Fuzz's 25 seconds for an input.
        checker({.ptxas = findPtxas(), .timeout = 5}) {
    std::ignore = functionSymbols();
    if (!llvmIsInstrumented)
      coverage::start();
  }

  std::string mutant(llvm::StringRef parent, unsigned seed) {
    Random random(seed);
    // OSS-Fuzz takes a crash in the first four runs for a broken build, and a fault can be that
    // near.
    if (++mutants <= 4) {
      Case empty{.body = "\n"};
      empty.setFlag("mtriple", defaultTriple(backend()));
      empty.setFlag("mcpu", random.pick(generator.gpus)->name);
      return empty.text();
    }
    std::optional<Case> program = random.oneIn(2) ? parse(parent) : std::nullopt;
    if (program && program->language == Language::IR)
      program = mutate(*program, nullptr, generator, random);
    else
      program.reset();
    return (program ? *program : generate(generator, random)).text();
  }

  /// False if the engine should not keep the input.
  bool test(llvm::StringRef text) {
    std::optional<Case> program = parse(text);
    if (!program)
      return true;
    bool isNovel = false;
    if (!llvmIsInstrumented) {
      // A crash file is the first input of its process, so it always gets the full check.
      Trial trial = checker.explore(*program, checker.settings());
      isNovel = trial.novelty > 0;
      if (!isNovel && !isWorthReporting(*program, trial.judgement))
        return true;
    }
    Judgement judgement = checker.check(*program);
    if (isWorthReporting(*program, judgement))
      crash(judgement);
    if (judgement.verdict != Verdict::Ok && judgement.verdict != Verdict::Inconclusive)
      return false;
    if (isNovel)
      markAsNew(counters, keptInputs++);
    // The engine cannot see a worker's counters. The worker has shown that this compile is safe.
    if (llvmIsInstrumented && flagsReset(*program))
      compileBuiltin(*program);
    return true;
  }

private:
  Backend backend() const { return generator.gpus.front()->backend; }

  /// Nothing unless it is a case for this back end that needs no stock llc.
  std::optional<Case> parse(llvm::StringRef text) const {
    try {
      Case program = parseCase(text);
      std::optional<Target> target = program.target();
      if (target && target->backend == backend() && builtinTakes(program))
        return program;
      return std::nullopt;
    } catch (const Error &) {
      return std::nullopt;
    }
  }

  /// There is no time to reduce, so a program is put down to any known fault that has its symptom
  /// and, if unrelated faults share that symptom, whose operations it contains.
  bool isWorthReporting(const Case &program, const Judgement &judgement) {
    if (!isFinding(judgement.verdict) || judgement.minor)
      return false;
    Essence essence = essenceOf(program.body, program.language);
    return llvm::none_of(knownFaults, [&](const KnownFault &fault) {
      if (fault.program.backend() != backend() ||
          (fault.verdict == Verdict::Hang) != (judgement.verdict == Verdict::Hang))
        return false;
      const Finding &cause = replayed(fault);
      return cause.symptom == judgement.signature &&
             (!isGeneric(judgement) || mayHave(essence, cause));
    });
  }

  /// What the fault shows with this LLVM, in which it may be fixed or worded otherwise.
  const Finding &replayed(const KnownFault &fault) {
    auto [entry, isFirst] = causes.try_emplace(fault.name);
    if (isFirst) {
      CheckSettings brief = checker.settings();
      brief.timeout = narrowedTo({Verdict::Hang}, brief).timeout;
      brief.confirm = false;
      if (Judgement judgement = checker.check(fault.program, brief); isFinding(judgement.verdict))
        entry->second = describeCause({fault.program, judgement});
    }
    return entry->second;
  }

  [[noreturn]] static void crash(const Judgement &judgement) {
    // Every finding aborts here, so ClusterFuzz must tell them apart by this form of message.
    llvm::errs() << "ASSERTION FAILED: " << judgement.signature << "\n"
                 << name(judgement.verdict) << ": " << judgement.message << "\n"
                 << "`lanefuzz triage FILE --out DIR` reduces this input to a lit test.\n";
    std::abort();
  }

  GeneratorSettings generator;
  std::vector<KnownFault> knownFaults;
  std::map<std::string, Finding> causes;
  Checker checker;
  size_t mutants = 0, keptInputs = 0;
};

// The engine's callbacks get no argument.
FuzzTarget *theTarget = nullptr;

} // namespace
} // namespace lanefuzz

extern "C" int LLVMFuzzerInitialize(int *, char ***) {
  using namespace lanefuzz;
  try {
    theTarget = new FuzzTarget(llvm::sys::fs::getMainExecutable(nullptr, nullptr));
  } catch (const Error &error) {
    llvm::errs() << "lanefuzz: " << error.what() << "\n";
    std::exit(2);
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  return lanefuzz::theTarget->test({data, size}) ? 0 : -1;
}

extern "C" size_t LLVMFuzzerCustomMutator(char *data, size_t size, size_t maxSize, unsigned seed) {
  std::string text = lanefuzz::theTarget->mutant({data, size}, seed);
  // Half a program is of no use.
  return text.size() <= maxSize ? text.copy(data, maxSize) : 0;
}
