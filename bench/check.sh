#!/usr/bin/env bash
# `check` against a loop of llc and the assembler, on llvm-stress programs that compile.
# Usage: bench/check.sh [PROGRAMS]
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "$(readlink -f "$0")")/common.sh"
count=${1:-1000} jobs=$(nproc)
cd "$scratch"

# Fills the folder `programs`. llvm-stress knows nothing of AMDGPU's private address space.
make_programs() {
  local seed=0 edit=
  [[ $cpu == sm_* ]] ||
    edit='s/^ *(%\w+) = alloca (.*)/\1.5 = alloca \2, addrspace(5)\n\1 = addrspacecast ptr addrspace(5) \1.5 to ptr/'
  rm -rf programs && mkdir programs
  while lacking=$((count - $(find programs -type f | wc -l))) && ((lacking > 0)); do
    for _ in $(seq "$lacking"); do
      seed=$((seed + 1))
      llvm-stress -size=100 -seed="$seed" | sed -E "$edit" >"programs/$seed.ll"
    done
    { lanefuzz check programs --json --oracles none --timeout 1 -- "${flags[@]}" || true; } |
      sed -nE '/"verdict":"ok"/!s/^\{"file":"([^"]+)".*/\1/p' | xargs -r rm
  done
}

# Prints the programs that fail.
loop() {
  # shellcheck disable=SC2016 # The inner shell expands these.
  find programs -type f -print0 | xargs -0 -P "$jobs" -n 25 bash -o pipefail -c \
    'for file; do { llc -verify-machineinstrs $0 <"$file" | '"$assembler"'; } &>/dev/null || echo "$file"; done' \
    "${flags[*]}"
}

echo "| CPU | loop, ms | check, ms | ratio | programs that fail | verdicts that differ |"
echo "| --- | --- | --- | --- | --- | --- |"
while read -r cpu triple assembler; do
  flags=(-mtriple="$triple" -mcpu="$cpu")
  make_programs
  theirs=$(milliseconds loop)
  grep '^programs/' log | sort >theirs || true
  ours=$(milliseconds lanefuzz check programs --json --jobs "$jobs" --oracles verifier,assembler -- "${flags[@]}")
  sed -nE '/"verdict":"ok"/!s/^\{"file":"([^"]+)".*/\1/p' log | sort >ours
  echo "| $cpu | $theirs | $ours | $(ratio "$theirs" "$ours") | $(wc -l <theirs) | $(comm -3 theirs ours | wc -l) |"
done <<'TARGETS'
gfx1100 amdgcn-amd-amdhsa llvm-mc -triple=amdgcn-amd-amdhsa -mcpu=gfx1100 -filetype=obj -o /dev/null
sm_90 nvptx64-nvidia-cuda ptxas -c -w -arch=sm_90 -o /dev/null /dev/stdin
TARGETS
