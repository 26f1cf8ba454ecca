#!/bin/bash
# Times `lanefuzz reduce` against llvm-reduce with a plain llc script, on the same cores.
#
#   bench/reduce.sh [CAMPAIGN...]
#
# The cases are the crashes and verifier faults among the campaigns' original IR files, or by
# default among the shipped cases. One under 200 lines is padded with generated functions.
# JOBS, COUNT (the most cases), LANEFUZZ and LLVM_BIN override the defaults.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
lanefuzz=${LANEFUZZ:-$root/build/bin/lanefuzz}
bin=${LLVM_BIN:-$("${LLVM_CONFIG:-llvm-config-22}" --bindir)}
jobs=${JOBS:-$(nproc)}
count=${COUNT:-24}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

field() { python3 -c 'import json, sys; v = json.loads(sys.stdin.readline())[sys.argv[1]]
print(" ".join(v) if isinstance(v, list) else v)' "$1"; }
judge() { "$lanefuzz" check --json --oracles verifier --timeout 2 "$@" || true; }
instructions() { "$bin/opt" -S "$1" | grep -cE '^  [%a-z]' || true; }
seconds() {
  local start=$EPOCHREALTIME
  "$@" >/dev/null 2>&1
  awk "BEGIN { print $EPOCHREALTIME - $start }"
}

# Links generated programs into case.ll, keeping those that leave its symptom as it is.
pad() {
  local cpu seed
  cpu=$(grep -oP -- '-mcpu=\K\S+' <<<"${flags[*]}")
  for ((seed = $1; seed < $1 + 200; seed++)); do
    (($(wc -l <"$work/case.ll") < $2)) || return 0
    "$lanefuzz" gen --target "$cpu" --seed "$seed" |
      sed -E "/@llvm\./!s/@([a-z])/@p${seed}_\1/g" >"$work/extra.ll"
    [[ $(judge "$work/extra.ll" -- "${flags[@]}" | field verdict) == ok ]] || continue
    if ((seed % 2)); then order=(case extra); else order=(extra case); fi
    "$bin/llvm-link" -S "$work/${order[0]}.ll" "$work/${order[1]}.ll" -o "$work/next.ll" 2>/dev/null &&
      [[ $(judge "$work/next.ll" -- "${flags[@]}" | field signature) == "$signature" ]] &&
      mv "$work/next.ll" "$work/case.ll"
  done
  return 0
}

# The signature's fixed words, in order, as a pattern for llc's standard error.
pattern() {
  sed -E 's/^SIG[A-Z]+ (in |at .*)//; s/^Broken function: //; s/ (at|after) .*//
          s/[A-Z]*N\b|\b[TX]\b//g; s/[^A-Za-z_]+/.*/g; s/^$/Stack.dump/' <<<"$signature"
}

cat >"$work/interesting.sh" <<'SCRIPT'
#!/bin/sh
LLVM_DISABLE_SYMBOLIZATION=1 "$LLC" $FLAGS "$1" -o /dev/null 2>&1 | grep -qE -- "$PATTERN"
SCRIPT
chmod +x "$work/interesting.sh"

shopt -s nullglob
files=()
for campaign; do files+=("$campaign"/findings/*/original.ll); done
(($#)) || files=("$root"/corpus/{known-bugs,regressions}/*.ll)

printf '%6s %10s %12s %7s %9s %9s  %s\n' lines lanefuzz/s llvm-reduce/s ratio 'our ins.' 'their ins.' symptom
done=0
for file in "${files[@]}"; do
  ((done < count)) || break
  result=$(judge "$file")
  verdict=$(field verdict <<<"$result")
  [[ $verdict == crash || $verdict == verifier ]] || continue
  signature=$(field signature <<<"$result")
  read -ra flags <<<"$(field flags <<<"$result")"
  [[ $verdict == crash ]] || flags+=(-verify-machineinstrs)
  grep -v '^; RUN:' "$file" >"$work/case.ll"
  (($(wc -l <"$work/case.ll") >= 200)) || pad $((done * 200)) $((200 + done % 6 * 250))
  lines=$(wc -l <"$work/case.ll")
  PATTERN=$(pattern)
  export LLC=$bin/llc FLAGS=${flags[*]} PATTERN
  ((lines >= 200 && lines <= 2000)) || continue
  "$work/interesting.sh" "$work/case.ll" || continue

  ours=$(seconds "$lanefuzz" reduce -j "$jobs" "$work/case.ll" -o "$work/ours.ll" -- "${flags[@]}")
  theirs=$(seconds "$bin/llvm-reduce" -j "$jobs" --test "$work/interesting.sh" "$work/case.ll" \
    -o "$work/theirs.ll")
  printf '%6d %10.2f %12.2f %7.1f %9d %9d  %s\n' "$lines" "$ours" "$theirs" \
    "$(awk "BEGIN { print $theirs / $ours }")" "$(instructions "$work/ours.ll")" \
    "$(instructions "$work/theirs.ll")" "$signature" | tee -a "$work/rows"
  done=$((done + 1))
done

((done > 0)) || { echo "no crash or verifier fault to reduce" >&2; exit 2; }
awk -v jobs="$jobs" '{ logs += log($3 / $2); ours += $5; theirs += $6; larger += $5 > $6 }
  END { printf "\n%d cases, %d jobs: %.1f times faster (geometric mean); ", NR, jobs, exp(logs / NR)
        printf "%d instructions against %d, and more in %d cases\n", ours, theirs, larger }' "$work/rows"
