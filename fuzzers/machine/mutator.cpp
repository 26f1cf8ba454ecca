#include "fuzzers/machine/mutator.h"

#include "fuzzers/machine/mutations.h"
#include "oracles/execute.h"

#include <llvm/ADT/StringExtras.h>

namespace lanefuzz {
namespace {

/// The only one that -O0 runs; GlobalISel does without it.
constexpr llvm::StringLiteral firstStop = "si-fix-sgpr-copies";
/// All take SSA form. The register coalescer and the allocator come after each of them.
constexpr llvm::StringLiteral stops[] = {
    firstStop,          "peephole-opt",           "peephole-opt",     "si-fold-operands",
    "si-fold-operands", "si-shrink-instructions", "si-peephole-sdwa", "detect-dead-lanes"};

/// LLVM cannot read back all that it prints: it wants `$vcc` as the implicit operand in wave32 too,
/// and does not know memory model relaxations.
std::string repaired(llvm::StringRef line) {
  std::string result = line.str();
  static const llvm::Regex implicitVcc("(implicit(-def)? (dead |killed |undef )*\\$vcc)_lo");
  static const llvm::Regex relaxation(", mmra ![0-9]+");
  if (line.contains("$vcc_lo"))
    while (implicitVcc.match(result))
      result = implicitVcc.sub("\\1", result);
  return line.contains("mmra") ? relaxation.sub("", result) : result;
}

/// llc copies its CPU and features into each function's attributes, which would pin the case to
/// them whatever its flags say. A reference to a group that is gone means no attributes.
std::string withoutTargetAttributes(llvm::StringRef line) {
  static const llvm::Regex attributes("( \"target-(cpu|features)\"=\"[^\"]*\")+");
  std::string result = attributes.sub("", line);
  return result.ends_with("{ }") ? "" : result;
}

/// The program stopped before `pass`, as a case that starts again there.
std::optional<Case> roundTrip(Case program, llvm::StringRef pass, Checker &checker) {
  Case restart{Language::MIR, program.flags, ""};
  restart.setFlag("start-before", pass);
  program.setFlag("stop-before", pass);
  program.setFlag("simplify-mir");
  program.eraseFlag("filetype");
  CheckSettings settings = checker.settings();
  settings.plant.clear();
  Compilation stopped = checker.compile(program, settings);
  // A pass that is not in the pipeline gives the final code, which has left SSA form.
  if (!stopped.succeeded() || llvm::StringRef(stopped.output).contains("\nisSSA:           false"))
    return std::nullopt;
  for (llvm::StringRef line : llvm::split(llvm::StringRef(program.body).trim('\n'), '\n'))
    restart.body += (referenceLead + line + "\n").str();
  bool setsOwnTarget = llvm::StringRef(program.body).contains("\"target-");
  for (llvm::StringRef line : llvm::split(llvm::StringRef(stopped.output).rtrim('\n'), '\n')) {
    bool pinsTarget = !setsOwnTarget && line.starts_with("  attributes #");
    restart.body += (pinsTarget ? withoutTargetAttributes(line) : repaired(line)) + "\n";
  }
  return restart;
}

/// A kernel's padding of its user SGPRs, on the CPUs that need it, is lost in MIR.
void turnOffSgprPadding(Case &program, const Target &target) {
  if ((target.cpu == "gfx1100" || target.cpu == "gfx1102") &&
      llvm::StringRef(program.body).contains("amdgpu_kernel"))
    program.setFlag("mattr", target.features + (target.features.empty() ? "" : ",") +
                                 "-user-sgpr-init16-bug");
}

} // namespace

std::optional<Case> mutateMachineCode(const Case &program, Checker &checker, Random &random) {
  std::optional<Target> target = program.target();
  if (program.language != Language::IR || program.stopsEarly() || !target ||
      target->backend != Backend::AMDGPU)
    return std::nullopt;
  Case source = program;
  turnOffSgprPadding(source, *target);
  llvm::StringRef pass = program.flag("O") == "0" ? firstStop : random.pick(stops);
  if (pass == firstStop && program.enables("global-isel"))
    return std::nullopt;
  std::optional<Case> mutant = roundTrip(source, pass, checker);
  if (!mutant || !mutateMir(mutant->body, target->cpu, pass, random))
    return std::nullopt;
  return mutant;
}

bool mutantIsAtFault(const Case &mutant, Checker &checker) {
  std::string pass = mutant.flag("start-before").value_or("").str();
  Case entry = mutant;
  entry.eraseFlag("start-before");
  Case source{Language::IR, entry.flags, ""};
  entry.setFlag("run-pass", "none");
  CheckSettings strict = checker.settings();
  strict.oracles = {.verifier = true, .checkers = true, .assembler = false, .execute = false};
  if (checker.check(entry, strict).verdict != Verdict::Ok)
    return false;

  source.body += referenceIn(mutant.body);
  std::optional<Case> unmutated = roundTrip(source, pass, checker);
  if (!unmutated)
    return false;
  Verdict verdict = checker.check(*unmutated).verdict;
  return verdict == Verdict::Ok || verdict == Verdict::Inconclusive;
}

} // namespace lanefuzz
