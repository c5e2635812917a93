cmake_minimum_required(VERSION 3.20)
project(Guard VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

option(GUARD_INCLUDE_TESTS "Build what the tests need and add check-guard" ON)
option(GUARD_PRECOMPILE_HEADERS "Precompile MLIR's core headers" OFF)
option(GUARD_WERROR "Treat compiler warnings as errors" OFF)

find_package(MLIR REQUIRED CONFIG)
message(STATUS "Building Guard for MLIR ${LLVM_PACKAGE_VERSION} in ${MLIR_DIR}")

list(APPEND CMAKE_MODULE_PATH
  "${PROJECT_SOURCE_DIR}/cmake" "${MLIR_CMAKE_DIR}" "${LLVM_CMAKE_DIR}")
include(TableGen)
include(AddLLVM)
include(AddMLIR)
include(AddGuard)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

add_subdirectory(include/Guard/Passes)
add_subdirectory(lib)
add_subdirectory(tools/guard-opt)
if(GUARD_INCLUDE_TESTS)
  add_subdirectory(test)
endif()
