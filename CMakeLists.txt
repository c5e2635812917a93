cmake_minimum_required(VERSION 3.20)
if(SKBUILD)
  include(cmake/Wheel.cmake)
endif()
project(Guard VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Installed tools use the MLIR that they were built against, where it lies.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

option(GUARD_INCLUDE_TESTS "Build what the tests need and add check-guard" ON)
option(GUARD_PRECOMPILE_HEADERS "Precompile MLIR's core headers" OFF)
option(GUARD_SANITIZE "Build with ASan and UBSan" OFF)
option(GUARD_WERROR "Treat compiler warnings as errors" OFF)

find_package(MLIR REQUIRED CONFIG)
message(STATUS "Building Guard for MLIR ${LLVM_PACKAGE_VERSION} in ${MLIR_DIR}")

find_path(Z3_INCLUDE_DIR z3.h HINTS ${Z3_ROOT} ENV Z3_ROOT "${LLVM_INSTALL_PREFIX}" PATH_SUFFIXES include)
find_library(Z3_LIBRARY z3 HINTS ${Z3_ROOT} ENV Z3_ROOT "${LLVM_INSTALL_PREFIX}" PATH_SUFFIXES lib)
if(NOT Z3_INCLUDE_DIR OR NOT Z3_LIBRARY)
  message(FATAL_ERROR "Z3 is missing. Install it with its headers, as utils/build does "
    "(on Debian: libz3-dev), or set Z3_ROOT to its prefix.")
endif()

list(APPEND CMAKE_MODULE_PATH
  "${PROJECT_SOURCE_DIR}/cmake" "${MLIR_CMAKE_DIR}" "${LLVM_CMAKE_DIR}")
include(GNUInstallDirs)
include(TableGen)
include(AddLLVM)
include(AddMLIR)
include(AddGuard)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

# Generated from here, because in a subfolder MLIR 19 misplaces the dependency
# file, and then regenerates on every build.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/generated/Passes")
set(LLVM_TARGET_DEFINITIONS lib/Passes/Passes.td)
mlir_tablegen(generated/Passes/Passes.h.inc -gen-pass-decls -name GuardSingle)
add_public_tablegen_target(GuardPassesIncGen)

set(dialect include/Guard/Dialect)
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/${dialect}")
set(TABLEGEN_OUTPUT "")
set(LLVM_TARGET_DEFINITIONS ${dialect}/CheckOpInterface.td)
mlir_tablegen(${dialect}/CheckOpInterface.h.inc -gen-op-interface-decls)
mlir_tablegen(${dialect}/CheckOpInterface.cpp.inc -gen-op-interface-defs)
set(LLVM_TARGET_DEFINITIONS ${dialect}/GuardOps.td)
mlir_tablegen(${dialect}/GuardDialect.h.inc -gen-dialect-decls)
mlir_tablegen(${dialect}/GuardDialect.cpp.inc -gen-dialect-defs)
mlir_tablegen(${dialect}/GuardOps.h.inc -gen-op-decls)
mlir_tablegen(${dialect}/GuardOps.cpp.inc -gen-op-defs)
mlir_tablegen(${dialect}/GuardOps.md -gen-dialect-doc)
add_public_tablegen_target(GuardDialectIncGen)

add_subdirectory(runtime)
add_subdirectory(lib)
add_subdirectory(tools/guard-fuzz)
add_subdirectory(tools/guard-opt)
add_subdirectory(tools/guard-wrap)
include(InstallGuard)
if(GUARD_INCLUDE_TESTS)
  add_subdirectory(test)
endif()
