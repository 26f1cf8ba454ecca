#!/bin/bash
# Compares the CPU time of compiling generated programs with that of running and comparing them, at
# the full effort of `check`.
#
# usage: bench/execute-cost.sh [PROGRAMS]    how many for each back end; 300 by default
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "$(readlink -f "$0")")/common.sh"

count=${1:-300}
if [[ ! $count =~ ^[1-9][0-9]*$ ]]; then
  echo "usage: $0 [PROGRAMS]" >&2
  exit 2
fi

# cost FOLDER ORACLES [FLAG...]: CPU milliseconds for each program.
cost() {
  # Findings and refused programs are part of the mix.
  wall_and_cpu lanefuzz check --jobs 1 --timeout 1 --oracles "$2" "$1" -- "${@:3}" |
    awk -v count="$count" '{ print $2 * 1000 / count }'
}

for backend in nvptx amdgpu; do
  lanefuzz gen --target $backend --count "$count" --out "$scratch/$backend" >/dev/null
  # To run AMDGPU code, `check` compiles a second time, for the object file.
  type=$([[ $backend == amdgpu ]] && echo obj || echo asm)
  without=$(cost "$scratch/$backend" verifier "-filetype=$type")
  with=$(cost "$scratch/$backend" verifier,execute "-filetype=$type")
  awk -v name=$backend -v without="$without" -v with="$with" 'BEGIN {
    printf "%s: %.1f ms to compile and verify, %.1f ms to run and compare\n", name, without, with - without }'
done
