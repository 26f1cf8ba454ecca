#!/usr/bin/env bash
# package.sh BUILD OUT: puts a built fuzz target in OUT, once for each back end, with all it needs.
set -euo pipefail
build=$1 out=$2
root=$(cd "$(dirname "$0")/../.." && pwd)

mkdir -p "$out/lib" "$out/known"
# The machines that run a target have a C library and little else.
ldd "$build/bin/fuzz-target" |
  sed -nE '/^\s*lib(c|m|dl|rt|pthread|resolv)\.so/d; s/.* => (\/.*) \(0x.*/\1/p' |
  xargs -r -d '\n' cp -t "$out/lib"
[[ ! -d $root/corpus/regressions ]] || cp -r "$root/corpus/regressions/." "$out/known"

for pair in amdgpu:amdgcn nvptx:nvptx; do
  target=$out/${pair%:*}_fuzzer
  cp "$build/bin/fuzz-target" "$target"
  cp "$root/infra/oss-fuzz/fuzzer.options" "$target.options"
  rm -f "${target}_seed_corpus.zip"
  grep -rlF -- "-mtriple=${pair#*:}" "$root/corpus/seeds" |
    zip --quiet --junk-paths "${target}_seed_corpus.zip" -@
done
