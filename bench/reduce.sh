#!/bin/bash
# Times `lanefuzz reduce` against llvm-reduce with a plain llc script, then on a 50,000-line module.
#
#   bench/reduce.sh [FOLDER]
#
# The cases are generated programs, longest first: the first to show each crash or verifier
# symptom in stock llc. Sound programs are linked into one that is under 200 lines.
# Each tool gets one core for a case, and CORES cases run at a time.
# A FOLDER keeps the cases and llvm-reduce's results, so that a second run times only lanefuzz.
# CORES, COUNT, SEED, LANEFUZZ and LLVM_BIN override the defaults.
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "$(readlink -f "$0")")/common.sh"

cores=${CORES:-$(nproc)}
count=${COUNT:-20}
mkdir -p "${1:-$scratch}"
work=$(realpath "${1:-$scratch}")
export LLVM_DISABLE_SYMBOLIZATION=1
ulimit -c 0

# Prints file, verdict, signature and flags for each case.
judge() {
  { lanefuzz check --json -j "$cores" --oracles verifier --timeout 1 "$@" 2>/dev/null || true; } |
    python3 -c 'import json, sys
for r in map(json.loads, sys.stdin):
    print(r["file"], r["verdict"], r["signature"] or "-", " ".join(r["flags"]), sep="\t")'
}
lines() { wc -l <"$1"; }
instructions() { opt -S "$1" | grep -cE '^  [%a-z]' || true; }

# What llc's standard error must match, one pattern a line: the symptom's words, opcode and pass.
patterns() {
  sed -E 's/^SIG[A-Z]+ in (.*) at .*/Stack dump\nRunning pass .\1/; s/^SIG.*/Stack dump/
          s/^Broken (function|module): //
          /^Bad machine code/ { s/ at /\ninstruction: /; s/ after /\nAfter /; }' <<<"$1" |
    sed -E 's/\b[A-Za-z]?N\b|\b[TX]\b//g; s/[^A-Za-z0-9_]+/.*/g'
}

# The test for llvm-reduce, and only for the case in the current folder.
write_script() {
  {
    echo '#!/bin/sh'
    echo "out=\$('$(command -v llc)' $2 \"\$1\" -o /dev/null 2>&1) && exit 1"
    # shellcheck disable=SC2016 # The script expands it.
    patterns "$1" | sed 's/\.\*/*/g; s/.*/case $out in *&*) ;; *) exit 1 ;; esac/'
  } >interesting.sh
  chmod +x interesting.sh
}

# Writes sound programs for these flags to the folder `sound`, with names of their own.
write_sound_programs() {
  local total=$1 file verdict
  shift
  rm -rf sound
  lanefuzz gen --target "$(grep -oP -- '-mcpu=\K\S+' <<<"$*")" --count "$total" --out sound \
    --without debug-info
  python3 -c 'import pathlib, re
for file in pathlib.Path("sound").iterdir():
    text = re.sub(r"(?m)^(; RUN:|!llvm.module.flags).*\n", "", file.read_text())
    file.write_text(re.sub(r"@(?!llvm\.)(?=[a-z])", f"@p{file.stem}_", text))'
  # The programs have no data layout, and llvm-link would take those with a mask for broken. A
  # group barrier has a fault that may show only among other functions.
  { grep -rlE 'llvm.ptrmask|sched.group.barrier' sound || true; } | xargs -r rm
  judge sound -- "$@" | while IFS=$'\t' read -r file verdict _; do
    [[ $verdict == ok ]] || rm "$file"
  done
}

# Links sound programs around case.ll until it has this many lines.
pad() {
  local want=$1 have before=() after=() file
  shift
  have=$(lines case.ll)
  ((have < want)) || return 0
  write_sound_programs $((want / 25 + 10)) "$@"
  for file in sound/*.ll; do
    ((have < want)) || break
    if ((${#before[@]} > ${#after[@]})); then after+=("$file"); else before+=("$file"); fi
    have=$((have + $(grep -cvE '^(declare|attributes|$)' "$file")))
  done
  llvm-link -S "${before[@]}" case.ll "${after[@]}" -o linked.ll --suppress-warnings && mv linked.ll case.ll
  rm -r sound
}

# Makes the next case's folder, unless the padded program shows something else or llc disagrees.
add_case() (
  local file=$1 verdict=$2 signature=$3 flags=$4 folder=$work/case-$((100 + $5))
  [[ $verdict == crash ]] || flags+=' -verify-machineinstrs'
  mkdir -p "$scratch/next" && cd "$scratch/next"
  grep -v '^; RUN:' "$file" >case.ll
  # shellcheck disable=SC2086
  pad 200 $flags
  echo "$flags" >flags
  echo "$signature" >signature
  write_script "$signature" "$flags"
  # shellcheck disable=SC2086
  (($(lines case.ll) >= 200 && $(lines case.ll) <= 2000)) && ./interesting.sh case.ll 2>/dev/null &&
    [[ $(judge case.ll -- $flags | cut -f3) == "$signature" ]] && mv "$scratch/next" "$folder"
)

find_cases() {
  local found=0 batch file verdict signature flags
  declare -A seen
  lanefuzz gen --seed "${SEED:-1}" --count 12000 --out "$scratch/programs"
  (cd "$scratch/programs" && wc -l -- *.ll) | sort -k1,1nr -k2 |
    awk -v folder="$scratch/programs" '$1 <= 2000 && $2 != "total" { print folder "/" $2 }' >"$scratch/order"
  while ((found < count)) && mapfile -t -n 100 batch && ((${#batch[@]})); do
    while IFS=$'\t' read -r file verdict signature flags; do
      if [[ ($verdict == crash || $verdict == verifier) && -z ${seen[$signature]:-} ]] &&
        ((found < count)) && add_case "$file" "$verdict" "$signature" "$flags" "$found"; then
        seen[$signature]=1
        found=$((found + 1))
      fi
    done < <(judge "${batch[@]}")
  done <"$scratch/order"
}

race() (
  cd "$1"
  read -ra flags <"$PWD/flags"
  wall_and_cpu lanefuzz reduce -j 1 case.ll -o ours.ll -- "${flags[@]}" >ours.time
  [[ -s theirs.time ]] ||
    wall_and_cpu llvm-reduce --test ./interesting.sh case.ll -o theirs.ll >theirs.time
  # The script is less exact than a signature, so llvm-reduce may end on another fault.
  same=same
  [[ $(judge theirs.ll -- "${flags[@]}" | cut -f3) == "$(<signature)" ]] || same=other
  echo "$(lines case.ll) $(<ours.time) $(<theirs.time) $(instructions ours.ll)" \
    "$(instructions theirs.ll) $same $(<signature)" >row
)

# The first case, in the middle of 50,000 lines.
reduce_large_module() (
  mkdir -p "$work/large" && cd "$work/large"
  read -ra flags <../case-100/flags
  [[ -e case.ll ]] || { cp ../case-100/case.ll . && pad 50000 "${flags[@]}"; }
  (($(lines case.ll) >= 50000)) || { echo "could not link a 50,000-line module" >&2; exit 2; }
  read -r wall cpu < <(wall_and_cpu lanefuzz reduce -j "$cores" case.ll -o ours.ll -- "${flags[@]}")
  echo "$(lines case.ll) lines to $(instructions ours.ll) instructions in $wall s ($cpu CPU-s)" \
    "on $cores cores: $(judge ours.ll | cut -f3)"
)

[[ -d $work/case-100 ]] || find_cases
[[ -d $work/case-100 ]] || { echo "no crash or verifier fault to reduce" >&2; exit 2; }
for folder in "$work"/case-*; do
  (($(jobs -rp | wc -l) < cores)) || wait -n
  race "$folder" &
done
wait

awk 'BEGIN { printf "%6s %10s %13s %6s %9s %10s  %s\n", "lines", "lanefuzz/s", "llvm-reduce/s", "ratio",
                    "our ins.", "their ins.", "symptom (*: llvm-reduce ended on another)" }
  { symptom = $8 == "same" ? "" : "* "
    for (i = 9; i <= NF; i++) symptom = symptom $i " "
    printf "%6d %10.2f %13.2f %6.1f %9d %10d  %.80s\n", $1, $2, $4, $4 / $2, $6, $7, symptom
    wall += log($4 / $2); cpu += log($5 / $3); ours += $6; theirs += $7; larger += $6 > $7
    ourTime += $2; theirTime += $4 }
  END { printf "\n%d cases in %.1f s against %.1f s: ", NR, ourTime, theirTime
        printf "%.1f times faster (geometric mean; %.1f in CPU time)\n", exp(wall / NR), exp(cpu / NR)
        printf "%d instructions against %d, and more in %d cases\n", ours, theirs, larger }' "$work"/case-*/row
reduce_large_module
