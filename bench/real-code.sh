#!/bin/bash
# Checks code that nobody here wrote for wrong-code verdicts: libclc, libdevice and ordinary C, one
# function to a case. Every wrong-code line is an LLVM fault or a false alarm, and wants reading.
#
# usage: bench/real-code.sh [FUNCTIONS]    how many to take from each libclc; 1100 by default
#
# LANEFUZZ, LLVM_BIN, LIBCLC, LIBDEVICE and JOBS override the defaults. With KEEP set to a
# folder, the cases and verdicts stay there.
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "$(readlink -f "$0")")/common.sh"

wanted=${1:-1100}
libclc=${LIBCLC:-/usr/lib/clc}
libdevice=${LIBDEVICE:-/usr/local/cuda/nvvm/libdevice/libdevice.10.bc}
amdgpus=(gfx900 gfx90a gfx942 gfx950 gfx1030 gfx1100 gfx1200)
nvidias=(sm_75 sm_80 sm_90 sm_100 sm_120)

if [[ ! $wanted =~ ^[1-9][0-9]*$ ]]; then
  echo "usage: $0 [FUNCTIONS]" >&2
  exit 2
fi
work=${KEEP:-$scratch/cases}
mkdir -p "$work"

# split GROUP MODULE COUNT FLAGS CPU...: evenly spaced functions, each a case for the next CPU.
split() {
  local folder=$work/$1 module=$2 count=$3 flags=$4 names batch name index=0
  shift 4
  local cpus=("$@")
  mkdir -p "$folder"
  mapfile -t names < <(llvm-nm --defined-only --extern-only "$module" |
    awk -v count="$count" '$2 ~ /[TW]/ { all[n++] = $3 }
      END { if (count > n) count = n; for (i = 0; i < count; i++) print all[int(i * n / count)] }')
  # Loading a whole library takes long, so it is cut into batches first.
  while ((index < ${#names[@]})); do
    batch=("${names[@]:index:20}")
    llvm-extract --recursive --keep-const-init "${batch[@]/#/--func=}" "$module" \
      -o "$work/batch.bc"
    for name in "${batch[@]}"; do
      {
        echo "; RUN: llc $flags -mcpu=${cpus[index % ${#cpus[@]}]} < %s"
        opt -S -passes=internalize,globaldce -internalize-public-api-list="$name" \
          "$work/batch.bc"
      } >"$folder/$name-${cpus[index % ${#cpus[@]}]}.ll"
      index=$((index + 1))
    done
  done
}

# compile_c GROUP TRIPLE CPU_OPTION CPU...
compile_c() {
  local group=$1 triple=$2 option=$3 level cpu
  shift 3
  for level in O0 O2; do
    for cpu; do
      clang --target="$triple" "$option=$cpu" -nogpulib -ffreestanding "-$level" \
        -emit-llvm -c "$root/bench/real-code/loops.c" -o "$work/loops.bc"
      split "$group-$level" "$work/loops.bc" 1000 "-mtriple=$triple -$level" "$cpu"
    done
  done
}

# library GROUP MODULE COUNT FLAGS CPU...
library() {
  if [[ -f $2 ]]; then split "$@"; else echo "$1: left out, as $2 is missing"; fi
}

library libclc-amdgpu "$libclc/amdgcn-amd-amdhsa.bc" "$wanted" -mtriple=amdgcn-amd-amdhsa "${amdgpus[@]}"
library libclc-nvptx "$libclc/nvptx64--.bc" "$wanted" -mtriple=nvptx64-nvidia-cuda "${nvidias[@]}"
library libdevice "$libdevice" "$wanted" -mtriple=nvptx64-nvidia-cuda "${nvidias[@]}"
compile_c c-amdgpu amdgcn-amd-amdhsa -mcpu gfx900 gfx942 gfx1100
compile_c c-nvptx nvptx64-nvidia-cuda -march sm_80

for folder in "$work"/*/; do
  verdicts=${folder%/}.json
  # Exit status 1 only says that there is a finding.
  lanefuzz check --oracles execute --jobs "${JOBS:-1}" --json "$folder" >"$verdicts" || (($? == 1))
  jq -rs --arg group "$(basename "$folder")" '
    "\($group): \(length) functions, \(map(select(.executed > 0)) | length) ran; " +
      (group_by(.verdict) | map("\(length) \(.[0].verdict)") | join(", ")),
    (.[] | select(.verdict == "wrong-code") | "  \(.file | split("/")[-1]): \(.message)")' "$verdicts"
done
