#!/usr/bin/env bash
# Each command on a small input, a usual one and one of ten times that size; triage of 100
# causes as one pile and as ten; one small `check` against llc;
# and a campaign with two jobs against one. Usage: bench/commands.sh [CAMPAIGN-SECONDS]
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "$(readlink -f "$0")")/common.sh"
seconds=${1:-40}
cd "$scratch"

# A function of $1 dependent instructions, which ends in a crash if $2 is given.
chain() {
  echo "; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 < %s"
  awk -v size="$1" -v crash="${2:-}" 'BEGIN {
    split("add mul xor sub", operations)
    print "define i32 @chain(i32 %v0, i32 %v1" (crash ? ", i72 %wide" : "") ") {"
    for (i = 2; i <= size; i++) printf "  %%v%d = %s i32 %%v%d, %%v%d\n", i, operations[i % 4 + 1], i - 1, i - 2
    if (crash) printf "  %%n = zext i32 %%v%d to i72\n  %%s = call i72 @llvm.fshl.i72(i72 %%wide, i72 1, i72 %%n)\n  %%v%d = trunc i72 %%s to i32\n", size, ++size
    printf "  ret i32 %%v%d\n}\n", size
  }'
}

mapfile -t faults < <(find "$root/corpus/regressions" -name '*.ll' ! -name '*-hang-*' |
  sort | shuf --random-source="$root/LICENSE")

declare -A row
add() { row[$1]+=" $(milliseconds "${@:2}") |"; }
for size in 5/1 200/10 2000/100; do
  lines=${size%/*} files=${size#*/}
  chain "$lines" >good.ll
  chain "$lines" crash >bad.ll
  add 'check, one function' lanefuzz check good.ll
  add run lanefuzz run good.ll
  add reduce lanefuzz reduce bad.ll -o "reduced-$lines.ll"
  add lit lanefuzz lit bad.ll
  add gen lanefuzz gen --count "$files" --out "programs-$files"
  add 'check, a folder' lanefuzz check "programs-$files"
  add triage lanefuzz triage "${faults[@]:0:files}" --out "campaign-$files"
  add report lanefuzz report "campaign-$files"
done
echo "| ms | 5 instructions or 1 file | 200 or 10 | 2,000 or 100 |"
echo "| --- | --- | --- | --- |"
for command in "${!row[@]}"; do echo "| $command |${row[$command]}"; done | sort

# A few causes take most of the time, so only the same cases can show how it grows with the pile.
in_tens() {
  for first in {0..90..10}; do lanefuzz triage "${faults[@]:first:10}" --out "ten-$first"; done
}
read -r ten_wall ten_cpu < <(wall_and_cpu in_tens)
read -r one_wall one_cpu < <(wall_and_cpu lanefuzz triage "${faults[@]:0:100}" --out hundred)
[[ -e ten-90/index.html && -e hundred/index.html ]] || fail "triage failed"
echo "Triage of the same 100 causes: ten piles $ten_wall s ($ten_cpu CPU-s), one pile $one_wall s ($one_cpu CPU-s)"

twenty_times() { for _ in {1..20}; do "$@"; done; }
chain 5 | tail -n +2 >small.ll
for flags in '-mtriple=amdgcn-amd-amdhsa -mcpu=gfx942' '-mtriple=nvptx64 -mcpu=sm_90'; do
  read -ra words <<<"$flags"
  echo "Twenty small cases with $flags:" \
    "check $(milliseconds twenty_times lanefuzz check small.ll -- "${words[@]}") ms," \
    "llc $(milliseconds twenty_times llc small.ll -o /dev/null "${words[@]}") ms"
done

for jobs in 1 2; do
  lanefuzz fuzz --no-seeds --seed 1 --time "$seconds" --jobs "$jobs" --out "fuzz-$jobs" 2>/dev/null |
    grep -E 'a second|^Triage' | sed "s/^/With --jobs $jobs: /"
done
