# shellcheck shell=bash
# Finds or installs what Guard is built and tested with. Sourced by the other
# scripts. All progress goes to standard error, so that utils/run prints only IR.

GUARD_ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
GUARD_TOOLCHAINS=${GUARD_TOOLCHAINS:-${XDG_CACHE_HOME:-$HOME/.cache}/guard}
# That of the MLIR in MLIR_DIR, or else the newest.
GUARD_DEFAULT_RELEASE=$(sed -n 's/^set(LLVM_VERSION_MAJOR \(.*\))/\1/p' \
  "${MLIR_DIR:-/dev/null}/../llvm/LLVMConfig.cmake" 2>/dev/null || echo 22)
GUARD_RELEASES=(19 20 21 22)
export GUARD_ROOT GUARD_DEFAULT_RELEASE
# Tests and benchmarks import onnxruntime, which would report its use.
export ORT_DISABLE_TELEMETRY=1

# Last on PATH: the system's own tools win over the ones installed here.
PATH=$PATH:/usr/lib/llvm-22/bin
for folder in "$GUARD_TOOLCHAINS"/tool-*/bin; do
  if [[ -d $folder ]]; then PATH=$PATH:$folder; fi
done

say() { echo "guard: $*" >&2; }
die() {
  say "error: $*"
  exit 1
}
have() { command -v "$1" >/dev/null 2>&1; }

# Runs a command, and shows its output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1 </dev/null) || {
    echo "$output" >&2
    return 1
  }
}

require_supported_release() {
  [[ " ${GUARD_RELEASES[*]} " == *" $1 "* ]] ||
    die "MLIR '$1' is not supported; choose one of: ${GUARD_RELEASES[*]}"
}

apt_install() {
  have apt-get || return 1
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  if [[ $EUID -ne 0 ]]; then
    have sudo && { sudo -n true 2>/dev/null || [[ -t 0 ]]; } || return 1
    as_root=(sudo "${as_root[@]}")
  fi
  say "installing with apt: $*"
  quietly "${as_root[@]}" apt-get update || return 1
  quietly "${as_root[@]}" apt-get install -y --no-install-recommends "$@"
}

# conda_install PREFIX PACKAGE...
conda_install() {
  local prefix=$1 client verb=create
  shift
  [[ -d $prefix/conda-meta ]] && verb=install
  for client in micromamba mamba conda; do
    have "$client" || continue
    say "installing from conda-forge into $prefix: $*"
    mkdir -p "$GUARD_TOOLCHAINS"
    quietly "$client" "$verb" -y -p "$prefix" --override-channels -c conda-forge "$@"
    return
  done
  return 1
}

# require_tool COMMAND APT_PACKAGE CONDA_PACKAGE; "-" where apt has none.
require_tool() {
  have "$1" && return
  if [[ $2 == - ]] || ! apt_install "$2"; then
    # A prefix each: in a shared one, the first tool's Python may not suit the next.
    conda_install "$GUARD_TOOLCHAINS/tool-$1" "$3" && PATH=$PATH:$GUARD_TOOLCHAINS/tool-$1/bin
  fi
  have "$1" || die "$1 is missing. Install it, or put micromamba, mamba or conda on PATH."
}

# find_python PACKAGE...: prints a Python that has them all, if there is one.
find_python() {
  local python probe='import sys, importlib.metadata as m; [*map(m.version, sys.argv[1:])]'
  for python in ${VIRTUAL_ENV:+"$VIRTUAL_ENV/bin/python"} "$GUARD_TOOLCHAINS/tool-peers/bin/python" python3 \
    "$GUARD_TOOLCHAINS/python/bin/python" /usr/bin/python3; do
    "$python" -c "$probe; sys.exit(sys.version_info < (3, 10))" "$@" 2>/dev/null || continue
    command -v "$python"
    return
  done
  return 1
}

# require_python PACKAGE...: prints a Python that has them all, installing them if need be.
require_python() {
  find_python "$@" && return
  # conda first: it leaves the system's Python alone, and has ml_dtypes for bfloat16.
  conda_install "$GUARD_TOOLCHAINS/python" python ml_dtypes "$@" || apt_install "${@/#/python3-}" || true
  find_python "$@" ||
    die "no Python 3.10 or later has $*. Install them, or put micromamba, mamba or conda on PATH."
}

# pip_install NAME REQUIREMENT...: into an environment of that name, whose commands go on PATH.
pip_install() {
  local python prefix=$GUARD_TOOLCHAINS/tool-$1
  [[ $(cat "$prefix/requirements" 2>/dev/null) != "${*:2}" ]] || return 0
  rm -rf "$prefix"
  python=$(require_python numpy)
  say "installing into $prefix: ${*:2}"
  quietly "$python" -m venv "$prefix"
  quietly "$prefix/bin/pip" install "${@:2}"
  echo "${*:2}" >"$prefix/requirements"
  PATH=$PATH:$prefix/bin
}

# Other projects' tools, but for PyTorch, which has gigabytes. A test that needs one is skipped
# without it.
require_peers() {
  pip_install peers iree-base-{compiler,runtime}==3.14.0 torch-mlir==20261001 onnx==1.24.0 \
    onnxruntime==1.32.0 tosa-converter-for-tflite==2026.2.0 ai-edge-litert==2.4.1 ml_dtypes tqdm pytest
  # Its pins conflict with those of onnx.
  pip_install tosa tosa-tools==2026.11.0
}

# Prints the prefix of a Z3 with its headers, installing one if need be.
require_z3() {
  local prefix own=$GUARD_TOOLCHAINS/z3
  for prefix in "${Z3_ROOT:-}" /usr /usr/local "${CONDA_PREFIX:-}" "$own"; do
    [[ -n $prefix && -f $prefix/include/z3.h ]] && echo "$prefix" && return
  done
  apt_install libz3-dev && echo /usr && return
  conda_install "$own" z3-solver && echo "$own" && return
  die "Z3 is missing and could not be installed. Put micromamba, mamba or conda on PATH," \
    "or install Z3 with its headers (on Debian: libz3-dev), or set Z3_ROOT to its prefix."
}

# Prints the prefix of a complete MLIR of the given release, if there is one.
find_mlir() {
  local release=$1 prefix
  for prefix in "${MLIR_DIR:+$MLIR_DIR/../../..}" "/usr/lib/llvm-$release" \
    "$GUARD_TOOLCHAINS/mlir-$release" "${CONDA_PREFIX:-}" /usr/local /usr; do
    [[ -n $prefix && -f $prefix/lib/cmake/mlir/MLIRConfig.cmake && -x $prefix/bin/mlir-opt ]] || continue
    grep -qs "set(LLVM_VERSION_MAJOR $release)" "$prefix/lib/cmake/llvm/LLVMConfig.cmake" || continue
    (cd "$prefix" && pwd)
    return
  done
  return 1
}

# Prints the prefix of MLIR of the given release, installing it if need be.
require_mlir() {
  local release=$1
  find_mlir "$release" && return
  # Debian's MLIR development packages conflict, so only one comes from apt. gcc is the `cc`
  # that links models: clang-22 brings none.
  if [[ $release == 22 ]] && apt_install libmlir-22-dev mlir-22-tools llvm-22-dev \
    llvm-22-tools clang-22 gcc lld-22 ninja-build ccache; then
    find_mlir "$release" && return
  fi
  if conda_install "$GUARD_TOOLCHAINS/mlir-$release" "mlir=$release" \
    "llvmdev=$release" "llvm-tools=$release"; then
    find_mlir "$release" && return
  fi
  die "MLIR $release is missing and could not be installed. Either put micromamba," \
    "mamba or conda on PATH, or install MLIR $release with its headers (on Debian:" \
    "libmlir-$release-dev mlir-$release-tools llvm-$release-dev llvm-$release-tools)," \
    "or set MLIR_DIR to the lib/cmake/mlir folder of your own."
}

# Prints CMake's options for the given release, one a line, installing what they name if need be.
cmake_options() {
  local prefix z3
  require_supported_release "$1"
  prefix=$(require_mlir "$1") || return
  z3=$(require_z3) || return
  printf -- '-D%s\n' MLIR_DIR="$prefix/lib/cmake/mlir" LLVM_DIR="$prefix/lib/cmake/llvm" Z3_ROOT="$z3"
  # With a precompiled header, clang builds Guard several times faster than g++.
  if [[ -z ${CXX:-} ]] && have clang++-22; then
    printf -- '-D%s\n' CMAKE_C_COMPILER="$(command -v clang-22)" \
      CMAKE_CXX_COMPILER="$(command -v clang++-22)" GUARD_PRECOMPILE_HEADERS=ON
  elif [[ -z ${CXX:-} ]]; then
    require_tool c++ g++ cxx-compiler
    echo "-DCMAKE_CXX_COMPILER=$(command -v c++)"
    [[ -n ${CC:-} ]] || echo "-DCMAKE_C_COMPILER=$(command -v cc)"
  fi
  # GUARD_OPTIMIZE=-O0 halves the time of a build that is only to be tested.
  [[ -z ${GUARD_OPTIMIZE:-} ]] || echo "-DCMAKE_CXX_FLAGS_RELEASE=$GUARD_OPTIMIZE -DNDEBUG"
}
