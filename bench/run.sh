#!/usr/bin/env bash
# Every figure in docs/measurements.md, in about two hours on two idle cores.
# Usage: bench/run.sh FOLDER-FOR-THE-LONG-CAMPAIGN
set -euo pipefail
bench=$(dirname "$(readlink -f "$0")")
campaign=${1:?give a folder for the long campaign}
for name in reach check commands execute-cost reduce plants; do "$bench/$name.sh"; done
"$bench/soak.sh" "$campaign"
