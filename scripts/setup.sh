# shellcheck shell=bash
# Shared by the other scripts: installs what is missing and builds. All it prints goes to standard
# error, so that lanefuzz's own output stays clean.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build
cache=${XDG_CACHE_HOME:-$HOME/.cache}/lanefuzz

fail() {
  echo "lanefuzz set-up: $*" >&2
  exit 2
}

install_packages() {
  command -v dpkg-query >/dev/null || return 0 # Elsewhere, see docs/building.md.
  local installed missing=() package sudo=()
  installed=$(dpkg-query -W -f '<${db:Status-Status} ${Package}>' "$@" 2>/dev/null || true)
  for package in "$@"; do
    [[ $installed == *"<installed $package>"* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || sudo=(sudo)
  echo "Installing ${missing[*]}" >&2
  "${sudo[@]}" apt-get update -qq >&2 </dev/null || true
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq -y --no-install-recommends "${missing[@]}" >/dev/null </dev/null ||
    fail "cannot install ${missing[*]}; see docs/building.md"
}

# Python packages get a folder of our own, so that the system's stay as they are.
pip_install() {
  if [[ ! -x $cache/python/bin/pip ]]; then
    install_packages python3-venv
    python3 -m venv "$cache/python"
  fi
  "$cache/python/bin/pip" install --quiet --disable-pip-version-check "$@" >&2 </dev/null
}

# Looks in the same places as compiler/tools.cpp.
install_ptxas() {
  command -v ptxas >/dev/null && return 0
  local prefix
  for prefix in "${CUDA_HOME:-}" "${CUDA_PATH:-}" /usr/local/cuda "$cache/cuda/nvidia/cu13"; do
    [[ -x $prefix/bin/ptxas ]] && return 0
  done
  echo "Fetching NVIDIA's ptxas, which comes under NVIDIA's licence" >&2
  pip_install --no-deps --target "$cache/cuda" nvidia-cuda-nvcc==13.0.88 ||
    echo "Cannot fetch ptxas; going on without it" >&2
}

install_build_tools() {
  install_packages cmake ninja-build clang-22 lld-22 llvm-22-dev llvm-22-tools libclang-rt-22-dev \
    libzstd-dev libxml2-dev zlib1g-dev libz3-dev libcli11-dev libcereal-dev libmimalloc-dev \
    libgtest-dev libgmock-dev python3
  install_ptxas
}

is_configured() {
  [[ -f $build/build.ninja ]] &&
    { [[ -z ${LLVM_CONFIG:-} ]] || grep -qxF "LLVM_CONFIG:STRING=$LLVM_CONFIG" "$build/CMakeCache.txt"; }
}

# Builds the named targets. It is silent when there is nothing to do.
build_targets() {
  mkdir -p "$build"
  (
    flock 9
    is_configured ||
      cmake -S "$root" -B "$build" -G Ninja -DCMAKE_CXX_COMPILER=clang++-22 >/dev/null || exit
    if [[ -x $build/bin/lanefuzz ]]; then
      log=$(ninja -C "$build" "$@" 2>&1) || { echo "$log" >&2 && false; }
    else
      echo "Building lanefuzz; the first time takes a few minutes" >&2
      ninja -C "$build" "$@" >&2
    fi
  ) 9>"$build/.lock" </dev/null || fail "the build failed"
}
