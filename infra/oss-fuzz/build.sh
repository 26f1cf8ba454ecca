#!/usr/bin/env bash
# Builds the fuzz targets into $OUT, from OSS-Fuzz's variables.
#
# LLVM is built from $SRC/llvm-project with the sanitizer, the engine's coverage and assertions.
# With LLVM_CONFIG set, that prebuilt LLVM is linked instead, and gives coverage by breakpoints.
# LANEFUZZ_BUILD names another build folder than $WORK/lanefuzz.
set -euo pipefail
root=$(realpath "$SRC/lanefuzz")
build=${LANEFUZZ_BUILD:-$WORK/lanefuzz}

if [[ -n ${LLVM_CONFIG:-} ]]; then
  # LLVM's headers change with a sanitizer and with the C++ library, so our flags must be like its own.
  instrumented=OFF CXXFLAGS=
else
  instrumented=ON
  # TableGen leaks, and runs during the build.
  export ASAN_OPTIONS=detect_leaks=0
  cmake -S "$SRC/llvm-project/llvm" -B "$WORK/llvm" -G Ninja -DCMAKE_BUILD_TYPE=Release \
    -DLLVM_TARGETS_TO_BUILD='AMDGPU;NVPTX;X86' -DLLVM_ENABLE_ASSERTIONS=ON -DLLVM_USE_LINKER=lld \
    -DLLVM_ENABLE_ZLIB=OFF -DLLVM_ENABLE_ZSTD=OFF -DLLVM_ENABLE_LIBXML2=OFF
  ninja -C "$WORK/llvm" llvm-config llvm-libraries
  export LLVM_CONFIG=$WORK/llvm/bin/llvm-config
  # OSS-Fuzz's compiler is newer than ours, and its new warnings must not stop the build.
  CXXFLAGS+=" -w"
fi

cmake -S "$root" -B "$build" -G Ninja -DCMAKE_CXX_FLAGS="$CXXFLAGS" \
  -DLANEFUZZ_FUZZING_ENGINE="$LIB_FUZZING_ENGINE" -DLANEFUZZ_LLVM_IS_INSTRUMENTED=$instrumented
ninja -C "$build" fuzz-target
"$root/infra/oss-fuzz/package.sh" "$build" "$OUT"
