#!/usr/bin/env bash
# Back-end blocks that lanefuzz and the other fuzzers reach from nothing, one after another on one
# core each. Usage: bench/reach.sh [SECONDS]
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$(readlink -f "$0")")/../scripts/setup.sh"
seconds=${1:-300}
install_build_tools
build_targets lanefuzz peers
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Prints what `peers` prints. Checkers are off, since the peers have none; triage is paid for.
ours() {
  "$build/bin/lanefuzz" fuzz --target "$1" --time "$seconds" --jobs 1 --seed 1 --no-seeds \
    --without flags --oracles verifier --out "$scratch/$1" >"$scratch/log" 2>/dev/null
  echo "$(sed -nE 's/^Reached ([0-9,]+) of.*/\1/p' "$scratch/log" | tr -d ,)" \
    "$(sed -nE 's/.*\(([0-9]+) a second\).*/\1/p' "$scratch/log")" \
    "$(grep -lE '"minor": *false' "$scratch/$1"/findings/*/finding.json 2>/dev/null |
      xargs -r grep -h '"symptom"' | sort -u | wc -l)"
}

echo "| CPU | tool | blocks | above the floor | programs a second | symptoms |"
echo "| --- | --- | --- | --- | --- | --- |"
for cpu in gfx1100 sm_90; do
  read -r floor _ < <("$build/bin/peers" floor "$cpu" 1)
  for tool in llvm-stress isel-fuzzer all-strategies lanefuzz; do
    read -r blocks rate symptoms < <(
      if [[ $tool == lanefuzz ]]; then ours "$cpu"; else "$build/bin/peers" "$tool" "$cpu" "$seconds"; fi
    )
    echo "| $cpu | $tool | $blocks | $((blocks - floor)) | $rate | $symptoms |"
  done
done
