# shellcheck shell=bash
# Shared by the benchmarks: a built lanefuzz, a scratch folder and a stopwatch.

# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../scripts/setup.sh"
install_build_tools
build_targets lanefuzz
PATH=$build/bin:$("${LLVM_CONFIG:-llvm-config-22}" --bindir):$PATH:/usr/local/cuda/bin:$cache/cuda/nvidia/cu13/bin
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Runs a command with its output in $scratch/log, and prints its wall time in milliseconds. Status 1
# is a finding.
milliseconds() {
  local start=${EPOCHREALTIME/[.,]/}
  "$@" >"$scratch/log" 2>&1 || (($? == 1)) || fail "$* failed: $(tail -n 3 "$scratch/log")"
  echo $(((${EPOCHREALTIME/[.,]/} - start) / 1000))
}

ratio() { awk -v a="$1" -v b="$2" 'BEGIN { printf "%.1f", a / b }'; }
