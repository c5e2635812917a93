# Compiler settings and target helpers shared by all of Guard.

include_directories(SYSTEM ${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS}
  "${PROJECT_BINARY_DIR}/include" "${PROJECT_BINARY_DIR}/generated")
include_directories("${PROJECT_SOURCE_DIR}/include" "${PROJECT_SOURCE_DIR}/lib")

# Or CMake pads the run path with empty entries, which stand for the working folder.
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)

separate_arguments(guard_llvm_definitions NATIVE_COMMAND "${LLVM_DEFINITIONS}")
add_definitions(${guard_llvm_definitions})
add_compile_definitions(GUARD_VERSION="${PROJECT_VERSION}")
add_compile_options(-Wall -Wextra -Wno-unused-parameter -fno-exceptions
  -fno-semantic-interposition -fvisibility-inlines-hidden)
if(NOT LLVM_ENABLE_RTTI)
  add_compile_options(-fno-rtti)
endif()
if(GUARD_WERROR)
  add_compile_options(-Werror)
endif()

if(GUARD_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize=vptr
    -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()

if(GUARD_PRECOMPILE_HEADERS)
  set(guard_empty_source "${PROJECT_BINARY_DIR}/Precompiled.cpp")
  file(CONFIGURE OUTPUT "${guard_empty_source}" CONTENT "")
  add_library(GuardPrecompiled OBJECT "${guard_empty_source}")
  target_precompile_headers(GuardPrecompiled PRIVATE
    <llvm/Support/FormatVariadic.h> <mlir/IR/BuiltinOps.h>
    <mlir/IR/BuiltinTypes.h> <mlir/Pass/Pass.h> <mlir/Pass/PassManager.h>)
  # These take ten seconds a file, but would slow down the layers that do not need them.
  add_library(GuardPrecompiledLinalg OBJECT "${guard_empty_source}")
  target_precompile_headers(GuardPrecompiledLinalg PRIVATE
    <llvm/Support/FormatVariadic.h> <mlir/Dialect/Func/IR/FuncOps.h>
    <mlir/Dialect/Linalg/IR/Linalg.h> <mlir/Dialect/SCF/IR/SCF.h> <mlir/Pass/PassManager.h>)
endif()

# One layer of lib/. A layer links no MLIR library: guard-opt adds MLIR once,
# and a plugin takes it from its host. LINALG marks one that builds linalg ops.
function(add_guard_library name)
  cmake_parse_arguments(ARG "LINALG" "" "USES" ${ARGN})
  add_library(${name} STATIC ${ARG_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PUBLIC ${ARG_USES})
  set_property(GLOBAL APPEND PROPERTY GUARD_LAYERS ${name})
  if(GUARD_PRECOMPILE_HEADERS AND ARG_LINALG)
    target_precompile_headers(${name} REUSE_FROM GuardPrecompiledLinalg)
  elseif(GUARD_PRECOMPILE_HEADERS)
    target_precompile_headers(${name} REUSE_FROM GuardPrecompiled)
  endif()
endfunction()

# A shared object for mlir-opt to load.
function(add_guard_plugin name)
  add_library(${name} MODULE ${ARGN})
  set_target_properties(${name} PROPERTIES PREFIX "" SUFFIX ".so")
  if(APPLE)
    target_link_options(${name} PRIVATE "LINKER:-undefined,dynamic_lookup")
  endif()
endfunction()

# Links all of MLIR into an executable, and exports it to plugins.
function(guard_link_mlir name)
  if(TARGET MLIR AND TARGET LLVM)
    target_link_libraries(${name} PRIVATE MLIR LLVM)
  else()
    get_property(mlir_libraries GLOBAL PROPERTY MLIR_ALL_LIBS)
    target_link_libraries(${name} PRIVATE ${mlir_libraries})
  endif()
  set_target_properties(${name} PROPERTIES ENABLE_EXPORTS ON)
  set_property(TARGET ${name} APPEND PROPERTY INSTALL_RPATH "${LLVM_LIBRARY_DIR}")
  if(NOT APPLE)
    # A packaged MLIR may need a newer C++ library than the compiler's; it
    # brings its own, which the run path finds.
    target_link_options(${name} PRIVATE "LINKER:--allow-shlib-undefined")
  endif()
endfunction()
