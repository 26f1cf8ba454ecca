#include "oracles/stage.h"

#include "oracles/signature.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>

namespace lanefuzz {
namespace {

using Names = llvm::SmallVector<llvm::StringRef>;

// The passes of all optimization levels and both selectors, in the order of
// `-debug-pass=Arguments`. A pass that runs on both sides of a change of form is there each time.
constexpr llvm::StringRef amdgpuPipeline =
    "pre-isel-intrinsic-lowering expand-large-div-rem expand-large-fp-convert expand-fp "
    "expand-ir-insts amdgpu-remove-incompatible-functions amdgpu-printf-runtime-binding "
    "amdgpu-lower-ctor-dtor amdgpu-image-intrinsic-opt amdgpu-uniform-intrinsic-combine "
    "amdgpu-always-inline always-inline amdgpu-lower-exec-sync amdgpu-sw-lower-lds "
    "amdgpu-lower-module-lds amdgpu-atomic-optimizer atomic-expand amdgpu-promote-alloca "
    "separate-const-offset-from-gep slsr gvn nary-reassociate early-cse amdgpu-codegenprepare licm "
    "loop-reduce mergeicmps expand-memcmp unreachableblockelim consthoist "
    "partially-inline-libcalls scalarize-masked-mem-intrin expand-reductions "
    "amdgpu-preload-kernel-arguments amdgpu-lower-kernel-arguments codegenprepare "
    "load-store-vectorizer amdgpu-lower-buffer-fat-pointers amdgpu-lower-intrinsics lowerswitch "
    "lowerinvoke flattencfg sink amdgpu-late-codegenprepare amdgpu-unify-divergent-exit-nodes "
    "fix-irreducible unify-loop-exits structurizecfg amdgpu-annotate-uniform "
    "si-annotate-control-flow amdgpu-rewrite-undef-for-phi amdgpu-perf-hint callbrprepare "
    "safe-stack stack-protector irtranslator amdgpu-prelegalizer-combiner localizer legalizer "
    "amdgpu-postlegalizer-combiner amdgpu-global-isel-divergence-lowering regbankselect "
    "amdgpu-regbankselect amdgpu-regbanklegalize amdgpu-regbank-combiner instruction-select "
    "amdgpu-isel si-fix-sgpr-copies si-i1-copies finalize-isel early-tailduplication opt-phis "
    "stack-coloring localstackalloc dead-mi-elimination early-machinelicm machine-cse machine-sink "
    "peephole-opt dead-mi-elimination si-fold-operands gcn-dpp-combine si-load-store-opt "
    "si-peephole-sdwa dead-mi-elimination si-shrink-instructions early-ifcvt "
    "amdgpu-prepare-agpr-alloc detect-dead-lanes dead-mi-elimination init-undef "
    "processimpdefs livevars si-opt-vgpr-liverange phi-node-elimination si-lower-control-flow "
    "twoaddressinstruction register-coalescer rename-independent-subregs rewrite-partial-reg-uses "
    "dead-mi-elimination machine-scheduler amdgpu-pre-ra-optimizations si-wqm "
    "si-optimize-exec-masking-pre-ra si-form-memory-clauses amdgpu-pre-ra-long-branch-reg greedy "
    "regallocfast virtregrewriter stack-slot-coloring si-lower-sgpr-spills "
    "si-pre-allocate-wwm-regs si-lower-wwm-copies virtregrewriter amdgpu-reserve-wwm-regs "
    "amdgpu-nsa-reassign amdgpu-rewrite-agpr-copy-mfma virtregrewriter "
    "amdgpu-mark-last-scratch-load stack-slot-coloring machine-cp machinelicm si-fix-vgpr-copies "
    "si-optimize-exec-masking removeredundantdebugvalues postra-machine-sink shrink-wrap "
    "prologepilog machine-latecleanup branch-folder tailduplication postrapseudos "
    "si-shrink-instructions si-post-ra-bundler postmisched post-RA-sched block-placement "
    "gcn-create-vopd si-memory-legalizer si-insert-waitcnts si-mode-register "
    "si-insert-hard-clauses si-late-branch-lowering amdgpu-set-wave-priority si-pre-emit-peephole "
    "post-RA-hazard-rec amdgpu-wait-sgpr-hazards amdgpu-lower-vgpr-encoding "
    "amdgpu-insert-delay-alu branch-relaxation remove-loads-into-fake-uses livedebugvalues "
    "machine-sanmd amdgpu-preload-kern-arg-prolog stack-frame-layout amdgpu-resource-usage";

constexpr llvm::StringRef nvptxPipeline =
    "pre-isel-intrinsic-lowering expand-large-div-rem expand-large-fp-convert expand-fp "
    "expand-ir-insts nvvm-reflect nvptx-assign-valid-global-names generic-to-nvvm nvptx-lower-args "
    "sroa nvptx-lower-alloca infer-address-spaces nvptx-atomic-lower "
    "separate-const-offset-from-gep speculative-execution slsr gvn nary-reassociate early-cse "
    "atomic-expand nvptx-lower-ctor-dtor loop-reduce mergeicmps expand-memcmp unreachableblockelim "
    "consthoist partially-inline-libcalls scalarize-masked-mem-intrin expand-reductions "
    "load-store-vectorizer nvptx-tag-invariant-loads nvptx-ir-peephole nvptx-lower-unreachable "
    "codegenprepare lowerinvoke callbrprepare safe-stack stack-protector nvptx-lower-aggr-copies "
    "alloca-hoisting nvptx-isel finalize-isel early-tailduplication opt-phis stack-coloring "
    "localstackalloc dead-mi-elimination early-machinelicm machine-cse machine-sink peephole-opt "
    "nvptx-forward-params nvptx-proxyreg-erasure processimpdefs livevars phi-node-elimination "
    "twoaddressinstruction register-coalescer machine-scheduler stack-slot-coloring "
    "nvptx-prolog-epilog nvptx-peephole removeredundantdebugvalues branch-folder postrapseudos "
    "block-placement livedebugvalues machine-sanmd stack-frame-layout nvptx-asm-printer";

/// Something in a program that later passes rely on being gone.
struct Form {
  Language language;
  llvm::StringRef what;
  llvm::StringRef pattern;
  /// The pass whose last run removes it; a back end without that pass has no such rule.
  llvm::StringRef remover;
};

using enum Language;

// clang-format off
constexpr Form forms[] = {
    {IR, "a memory intrinsic", "call .*@llvm\\.(mem(cpy|move|set)|objectsize|is\\.constant)", "pre-isel-intrinsic-lowering"},
    {IR, "a wide division or conversion", "= (frem|([su](div|rem)|fpto[su]i|[su]itofp) .*i(6[5-9]|[7-9][0-9]|[0-9]{3}))", "expand-ir-insts"},
    {IR, "a call of __nvvm_reflect", "call .*nvvm[._]reflect", "nvvm-reflect"},
    {IR, "a generic global", "^@[^(]* (global|constant) ", "generic-to-nvvm"},
    {IR, "a byval parameter", "^define .* byval", "nvptx-lower-args"},
    {IR, "an alloca", "= alloca ", "nvptx-lower-alloca"},
    {IR, "an LDS variable", "^@.* addrspace\\(3\\) global", "amdgpu-lower-module-lds"},
    {IR, "an atomic", "= (atomicrmw|cmpxchg) |(load|store) atomic ", "atomic-expand"},
    {IR, "a masked access", "call .*@llvm\\.masked\\.", "scalarize-masked-mem-intrin"},
    {IR, "a reduction", "call .*@llvm\\.vector\\.reduce\\.", "expand-reductions"},
    {IR, "a buffer fat pointer", "addrspace\\(7\\)", "amdgpu-lower-buffer-fat-pointers"},
    {IR, "a switch", "^ *switch ", "lowerswitch"},
    {IR, "a branch", "^ *br i1 ", "amdgpu-unify-divergent-exit-nodes"},
    {IR, "a memory intrinsic", "call .*@llvm\\.mem(cpy|move|set)", "nvptx-lower-aggr-copies"},
    {MIR, "a generic instruction", "(^| )G_[A-Z]", "instruction-select"},
    {MIR, "a lane-mask virtual register", ":vreg_1[[:>:]]", "si-i1-copies"},
    {MIR, "a PHI", "= PHI ", "phi-node-elimination"},
    {MIR, "structured control flow", "(^| )SI_(IF|ELSE|LOOP|END_CF|IF_BREAK) ", "si-lower-control-flow"},
    {MIR, "a REG_SEQUENCE or INSERT_SUBREG", "= (REG_SEQUENCE|INSERT_SUBREG) ", "twoaddressinstruction"},
    {MIR, "a virtual register", "%[0-9]|%[-A-Za-z0-9_]+:[a-z]", "virtregrewriter"},
    {MIR, "a frame index", "%(fixed-)?stack\\.[0-9]", "prologepilog"},
    {MIR, "a COPY", "= COPY ", "postrapseudos"},
};
// clang-format on

/// The lines of IR or of machine functions' bodies, without comments and memory operands.
Names codeLines(const Case &program, Language language) {
  Names lines;
  bool inBody = false;
  for (llvm::StringRef line : llvm::split(program.body, '\n')) {
    if (program.language == MIR && !line.empty() && line[0] != ' ' && line[0] != '#')
      inBody = line.starts_with("body:");
    else if (llvm::StringRef code = line.split(';').first.split(" :: ").first.trim();
             inBody == (language == MIR) && !code.empty() && code[0] != '#')
      lines.push_back(code);
  }
  return lines;
}

bool hasLeftSsa(const Case &program) {
  llvm::StringSet<> defined;
  for (llvm::StringRef line : llvm::split(program.body, '\n')) {
    if (line.starts_with("name:") || line.starts_with("--- |"))
      defined.clear();
    if (line.starts_with("isSSA:") && line.contains("false"))
      return true;
    if (line.starts_with("  define ") || !line.contains(" = "))
      continue;
    llvm::StringRef result =
        firstMatch("^ *([a-z-]+ )*(%[-A-Za-z0-9_.]+)(:[^ ]*)? = [a-z ]*[A-Z]", line, 2);
    if (!result.empty() && (result.contains(".sub") || !defined.insert(result).second))
      return true;
  }
  return false;
}

class Pipeline {
public:
  explicit Pipeline(const Case &program) : program(program), machineCode(codeLines(program, MIR)) {
    bool isAmdgpu = program.target()->backend == Backend::AMDGPU;
    (isAmdgpu ? amdgpuPipeline : nvptxPipeline).split(passes, ' ');
    selector = !isAmdgpu                        ? "nvptx-isel"
               : program.enables("global-isel") ? "irtranslator"
                                                : "amdgpu-isel";
  }

  /// `start` is as `-start-before` takes it, and everything later runs too.
  std::string checkStart(llvm::StringRef start, bool after) const {
    auto [pass, instance] = start.split(',');
    if (!llvm::is_contained(passes, pass))
      return "";
    unsigned number = 0;
    instance.getAsInteger(10, number);
    size_t position = placeOf(pass, number) + after;
    if (position <= first(selector) && !machineCode.empty() &&
        (position <= first("irtranslator") || pass == selector) && !after)
      return "MIR where instruction selection expects IR";
    return check(position, position, {});
  }

  std::string checkEach(llvm::ArrayRef<llvm::StringRef> named) const {
    for (auto [index, pass] : llvm::enumerate(named))
      if (llvm::is_contained(passes, pass))
        if (std::string fault = check(first(pass), last(pass), named.take_front(index));
            !fault.empty())
          return fault;
    return "";
  }

  std::string checkWhole() const { return checkStart(passes.front(), false); }

private:
  size_t first(llvm::StringRef pass) const { return placeOf(pass, 0); }
  size_t last(llvm::StringRef pass) const { return placeOf(pass, passes.size()); }

  /// Of the pass's run with this number, or of its last. Past the end if it never runs.
  size_t placeOf(llvm::StringRef pass, size_t number) const {
    size_t place = passes.size();
    for (size_t index = 0, seen = 0; index < passes.size() && seen <= number; ++index) {
      if (passes[index] == pass) {
        place = index;
        ++seen;
      }
    }
    return place;
  }

  /// For a pass that has its place from `earliest` to `latest`, and runs after those in `done`.
  std::string check(size_t earliest, size_t latest, llvm::ArrayRef<llvm::StringRef> done) const {
    auto ran = [&](llvm::StringRef pass) {
      return llvm::is_contained(done, pass) ||
             (pass == "virtregrewriter" && llvm::is_contained(done, "regallocfast"));
    };
    if (machineCode.empty() && earliest > first(selector) && !ran(selector))
      return "IR where a machine pass expects MIR";
    if (!machineCode.empty() && latest <= first("phi-node-elimination") && hasLeftSsa(program))
      return "MIR that has left SSA form, for a pass that needs it";
    Language language = machineCode.empty() ? IR : MIR;
    Names lines = codeLines(program, language);
    for (const Form &form : forms)
      if (form.language == language && last(form.remover) < earliest && !ran(form.remover) &&
          llvm::any_of(lines, [&](llvm::StringRef line) { return matches(form.pattern, line); }))
        return (form.what + " that the skipped pass " + form.remover + " would have lowered").str();
    return "";
  }

  const Case &program;
  Names machineCode, passes;
  llvm::StringRef selector;
};

} // namespace

std::string wrongStage(const Case &program) {
  Names named;
  for (llvm::StringRef flag : program.flags)
    if (flagName(flag) == "run-pass" || flagName(flag) == "passes")
      llvm::SplitString(flag.split('=').second, named, ",()<>");
  std::optional<llvm::StringRef> before = program.flag("start-before");
  std::optional<llvm::StringRef> after = program.flag("start-after");
  if (!named.empty())
    return Pipeline(program).checkEach(named);
  if (before || after)
    return Pipeline(program).checkStart(before ? *before : *after, !before);
  return program.language == MIR ? Pipeline(program).checkWhole() : "";
}

bool lacksMachineCode(const Case &program, llvm::StringRef function) {
  if (program.language != MIR || function.empty())
    return false;
  bool skipsSelection = program.flag("run-pass") || !codeLines(program, MIR).empty();
  return skipsSelection &&
         llvm::none_of(llvm::split(program.body, '\n'), [&](llvm::StringRef line) {
           return line.consume_front("name:") &&
                  line.split(" #").first.trim(" \t\r'\"") == function;
         });
}

} // namespace lanefuzz
