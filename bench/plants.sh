#!/usr/bin/env bash
# How long a campaign from an empty corpus takes to find each planted fault.
# Usage: bench/plants.sh [SEEDS [SECONDS [JOBS]]]
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "$(readlink -f "$0")")/common.sh"

seeds=${1:-10} limit=${2:-60} jobs=${3:-2}
campaign=
trap '[[ -z $campaign ]] || kill "$campaign" 2>/dev/null; rm -rf "$scratch"' EXIT

# Whether a campaign folder holds a finding of the plant, with a verdict that matches.
found() {
  grep -lsE "\"plant\": *\"$2\"" "$1"/findings/*/finding.json |
    xargs -r -d '\n' grep -hE "\"verdict\": *\"$3" | grep . >/dev/null
}

# Appends to the plant's file the seconds until its first finding, or "inf".
time_to_find() {
  local plant=$1 target=$2 verdict=$3 seed=$4 out=$scratch/campaign start=$EPOCHREALTIME
  local seconds=inf
  # The checkers are off, so a silent fault has to show by running the code.
  lanefuzz fuzz --plant "$plant" --target "$target" --no-seeds --seed "$seed" --time "${limit}s" \
    --jobs "$jobs" --oracles verifier,assembler,execute --out "$out" >"$scratch/log" 2>&1 &
  campaign=$!
  while kill -0 "$campaign" 2>/dev/null && ! found "$out" "$plant" "$verdict"; do sleep 0.2; done
  if found "$out" "$plant" "$verdict"; then
    seconds=$(milliseconds_since "$start")e-3
    kill "$campaign" 2>/dev/null || true
    wait "$campaign" || true
  elif ! wait "$campaign"; then
    cat "$scratch/log" >&2
    exit 1
  fi
  campaign=
  rm -rf "$out"
  echo "$seconds" >>"$scratch/$plant"
}

echo "| plant | target | found | median seconds |"
echo "| --- | --- | --- | --- |"
while read -r plant target verdict; do
  for seed in $(seq "$seeds"); do time_to_find "$plant" "$target" "$verdict" "$seed" </dev/null; done
  sort -g "$scratch/$plant" | awk -v plant="$plant" -v target="$target" '
    { times[NR] = $1; hits += $1 != "inf" }
    END {
      low = times[int((NR + 1) / 2)]; high = times[int(NR / 2) + 1]
      median = high == "inf" ? "over the limit" : sprintf("%.1f", (low + high) / 2)
      printf "| `%s` | %s | %d of %d | %s |\n", plant, target, hits, NR, median
    }'
done <<'PLANTS'
erased-copy nvptx
imm16-zeroed gfx1100 wrong-code
imm-zero-extended amdgpu wrong-code
half-clobber gfx1100 wrong-code
phi-wrong-subreg gfx942 wrong-code
PLANTS
