# shellcheck shell=bash
# Shared by the benchmarks: a built lanefuzz, a scratch folder and stopwatches.
# LANEFUZZ names a lanefuzz to measure in place of the one built here, and LLVM_BIN LLVM's tools.

# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../scripts/setup.sh"
if [[ -z ${LANEFUZZ:-} ]]; then
  install_build_tools
  build_targets lanefuzz
fi
PATH=${LLVM_BIN:-$("${LLVM_CONFIG:-llvm-config-22}" --bindir)}:$PATH:/usr/local/cuda/bin:$cache/cuda/nvidia/cu13/bin
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/bin"
ln -s "$(realpath -e "${LANEFUZZ:-$build/bin/lanefuzz}")" "$scratch/bin/lanefuzz"
PATH=$scratch/bin:$build/bin:$PATH

# Prints the milliseconds since $1, an earlier $EPOCHREALTIME.
milliseconds_since() { echo $(((${EPOCHREALTIME/[.,]/} - ${1/[.,]/}) / 1000)); }

# Runs a command with its output in $scratch/log, and prints its wall time in milliseconds. Status 1
# is a finding.
milliseconds() {
  local start=$EPOCHREALTIME
  "$@" >"$scratch/log" 2>&1 || (($? == 1)) || fail "$* failed: $(tail -n 3 "$scratch/log")"
  milliseconds_since "$start"
}

# Runs a command without its output, whatever its status, and prints its wall and CPU seconds.
wall_and_cpu() {
  local TIMEFORMAT='%R %U %S'
  { time "$@" &>/dev/null || true; } 2>&1 | awk '{ print $1, $2 + $3 }'
}

ratio() { awk -v a="$1" -v b="$2" 'BEGIN { printf "%.1f", a / b }'; }
