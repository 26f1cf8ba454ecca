#!/bin/bash
# Compares the CPU time of compiling generated programs with that of running and comparing them, at
# the full effort of `check`.
#
# usage: bench/execute-cost.sh [PROGRAMS]    how many for each back end; 300 by default
#
# LANEFUZZ overrides the default below.
set -euo pipefail

count=${1:-300}
lanefuzz=${LANEFUZZ:-$(dirname "$0")/../build/bin/lanefuzz}
if [[ ! $count =~ ^[1-9][0-9]*$ ]]; then
  echo "usage: $0 [PROGRAMS]" >&2
  exit 2
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# milliseconds FOLDER ORACLES [FLAG...]: CPU time for each program.
milliseconds() {
  local TIMEFORMAT='%U %S'
  # Findings and refused programs are part of the mix.
  { time "$lanefuzz" check --jobs 1 --timeout 1 --oracles "$2" "$1" -- "${@:3}" &>/dev/null || true; } 2>&1 |
    awk -v count="$count" '{ print ($1 + $2) * 1000 / count }'
}

for backend in nvptx amdgpu; do
  "$lanefuzz" gen --target $backend --count "$count" --out "$work/$backend" >/dev/null
  # To run AMDGPU code, `check` compiles a second time, for the object file.
  type=$([[ $backend == amdgpu ]] && echo obj || echo asm)
  without=$(milliseconds "$work/$backend" verifier "-filetype=$type")
  with=$(milliseconds "$work/$backend" verifier,execute "-filetype=$type")
  awk -v name=$backend -v without="$without" -v with="$with" 'BEGIN {
    printf "%s: %.1f ms to compile and verify, %.1f ms to run and compare\n", name, without, with - without }'
done
