#include "passes/watcher.h"

namespace lanefuzz {
namespace {

Violation describe(const Breach &breach, llvm::StringRef rule, PassName pass) {
  std::string when = pass.argument.empty() ? "in the input" : "after " + pass.argument.str();
  Violation violation{(rule + ": " + breach.what + " " + when).str(), "", pass.title.str(),
                      breach.minor};
  llvm::raw_string_ostream message(violation.message);
  message << violation.signature << ", in " << breach.instruction->getMF()->getName() << ": ";
  breach.instruction->print(message, /*IsStandalone=*/true, /*SkipOpers=*/false,
                            /*SkipDebugLoc=*/true, /*AddNewLine=*/false);
  return violation;
}

bool moreSerious(const Violation &a, const Violation &b) {
  auto rank = [](const Violation &violation) {
    auto owns = [&](const RuleKind &kind) { return violation.signature.starts_with(kind.name); };
    return std::pair(violation.minor, llvm::find_if(ruleKinds(), owns));
  };
  return rank(a) < rank(b);
}

} // namespace

Watcher::Watcher(const Probes &probes, Observations &observations)
    : observations(observations), checkers(probes.checkers) {
  if (probes.features)
    features.emplace(observations.features);
}

void Watcher::start(const llvm::MachineFunction &function) {
  current = &function.getFunction();
  lastFingerprint = 0;
  rules.clear();
  if (checkers)
    for (const RuleKind &kind : ruleKinds())
      rules.push_back({&kind, kind.create(function)});
}

void Watcher::look(const llvm::MachineFunction &function, uint64_t print, PassName pass) {
  // When GlobalISel gives up half way, the function is emptied and selected again.
  if (function.empty() || function.getProperties().hasFailedISel()) {
    current = nullptr;
    return;
  }
  if (current != &function.getFunction())
    start(function);
  if (std::exchange(lastFingerprint, print) == print)
    return;

  if (features) {
    features->begin(function, pass.argument);
    if (!pass.argument.empty() && !llvm::is_contained(observations.changedBy, pass.argument))
      observations.changedBy.push_back(pass.argument.str());
  }
  llvm::SmallVector<Rule *> applying;
  for (RunningRule &running : rules) {
    running.applies = running.rule->begin();
    if (running.applies)
      applying.push_back(running.rule.get());
  }
  for (const llvm::MachineBasicBlock &block : function) {
    for (const llvm::MachineInstr &instruction : block.instrs()) {
      if (instruction.isDebugInstr() || instruction.isBundle())
        continue;
      for (Rule *rule : applying)
        rule->visit(instruction);
      if (features)
        features->visit(instruction);
    }
  }
  for (RunningRule &running : rules)
    if (running.applies)
      recordBreaches(running, pass);
  llvm::erase_if(rules, [](const RunningRule &running) { return !running.rule; });
}

/// Later passes carry a breach along in other forms, so only the first pass's breaches count.
void Watcher::recordBreaches(RunningRule &running, PassName pass) {
  running.rule->end();
  std::vector<Violation> &violations = observations.violations;
  bool skipMinor = running.hadMinorBreach;
  llvm::StringRef previous;
  for (const Breach &breach : running.rule->takeBreaches()) {
    if (breach.minor && skipMinor)
      continue;
    if (std::exchange(previous, breach.what) == breach.what)
      continue;
    if (breach.minor)
      running.hadMinorBreach = true;
    else
      running.rule.reset();
    Violation violation = describe(breach, running.kind->name, pass);
    auto same = [&](const Violation &other) { return other.signature == violation.signature; };
    if (llvm::none_of(violations, same))
      violations.insert(llvm::upper_bound(violations, violation, moreSerious), violation);
  }
}

} // namespace lanefuzz
