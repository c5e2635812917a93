# What pip's build needs decided before project(): which MLIR, and which compiler.
# It looks where utils/build does, but installs nothing.

if(NOT MLIR_DIR)
  execute_process(
    COMMAND bash -c "source utils/toolchain.sh && find_mlir \${GUARD_MLIR:-$GUARD_DEFAULT_RELEASE}"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    OUTPUT_VARIABLE guard_mlir_prefix OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(NOT guard_mlir_prefix)
    message(FATAL_ERROR "MLIR is missing. Install it with its headers, as utils/build does. "
      "GUARD_MLIR=N picks the release, and MLIR_DIR names a lib/cmake/mlir folder of your own.")
  endif()
  set(MLIR_DIR "${guard_mlir_prefix}/lib/cmake/mlir" CACHE PATH "")
  set(LLVM_DIR "${guard_mlir_prefix}/lib/cmake/llvm" CACHE PATH "")
endif()

# With a precompiled header, clang builds Guard several times faster than g++.
find_program(GUARD_CLANG clang++-22)
if(GUARD_CLANG AND NOT DEFINED ENV{CXX})
  set(CMAKE_CXX_COMPILER "${GUARD_CLANG}")
  set(GUARD_PRECOMPILE_HEADERS ON CACHE BOOL "")
endif()
