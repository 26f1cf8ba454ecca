#!/usr/bin/env bash
# Back-end blocks that lanefuzz and the other fuzzers reach from nothing. Each back end gets a core,
# on which the tools run one after another. Usage: bench/reach.sh [SECONDS]
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "$(readlink -f "$0")")/common.sh"
seconds=${1:-300}
build_targets peers

# Prints what `peers` prints. Checkers are off, since the peers have none; triage is paid for.
ours() {
  lanefuzz fuzz --target "$1" --time "$seconds" --jobs 1 --seed 1 --no-seeds \
    --without flags --oracles verifier --out "$scratch/$1" >"$scratch/$1.log" 2>/dev/null
  echo "$(sed -nE 's/^Reached ([0-9,]+) of.*/\1/p' "$scratch/$1.log" | tr -d ,)" \
    "$(sed -nE 's/.*\(([0-9]+) a second\).*/\1/p' "$scratch/$1.log")" \
    "$(grep -lE '"minor": *false' "$scratch/$1"/findings/*/finding.json 2>/dev/null |
      xargs -r grep -h '"symptom"' | sort -u | wc -l)"
}

rows() {
  local cpu=$1 floor tool blocks rate symptoms
  read -r floor _ < <(peers floor "$cpu" 1)
  for tool in llvm-stress isel-fuzzer all-strategies lanefuzz; do
    read -r blocks rate symptoms < <(
      if [[ $tool == lanefuzz ]]; then ours "$cpu"; else peers "$tool" "$cpu" "$seconds"; fi
    )
    echo "| $cpu | $tool | $blocks | $((blocks - floor)) | $rate | $symptoms |"
  done
}

echo "| CPU | tool | blocks | above the floor | programs a second | symptoms |"
echo "| --- | --- | --- | --- | --- | --- |"
rows sm_90 >"$scratch/nvptx-rows" &
rows gfx1100
wait $!
cat "$scratch/nvptx-rows"
