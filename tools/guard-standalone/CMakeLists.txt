# The wheel's program: the three tools, MLIR, LLVM and lld in one file. It links the same layers
# as the ordinary tools. Only utils/wheel builds it, and installs the component `standalone`.

get_property(layers GLOBAL PROPERTY GUARD_LAYERS)
set(sources guard-standalone.cpp Link.cpp Plugins.cpp Random.c)
foreach(tool IN ITEMS fuzz opt wrap)
  set(source ../guard-${tool}/guard-${tool}.cpp)
  set_source_files_properties(${source} PROPERTIES COMPILE_DEFINITIONS main=${tool}Tool)
  list(APPEND sources ${source})
endforeach()
add_executable(guard-standalone EXCLUDE_FROM_ALL ${sources})
add_dependencies(guard-standalone ${layers} GuardPlugin)

file(GLOB archives "${LLVM_LIBRARY_DIR}/libMLIR*.a" "${LLVM_LIBRARY_DIR}/libLLVM*.a")

# lld starts every back end that LLVM was built with. Only this machine's, and those
# that MLIR's passes use for GPUs, are worth their size.
set(foreign ${LLVM_TARGETS_TO_BUILD})
list(REMOVE_ITEM foreign ${LLVM_NATIVE_ARCH} AMDGPU NVPTX SPIRV)
foreach(target IN LISTS foreign)
  list(FILTER archives EXCLUDE REGEX "/libLLVM${target}(CodeGen|AsmParser|Desc|Disassembler|Info)\\.a")
  foreach(part IN ITEMS Target TargetInfo TargetMC AsmPrinter AsmParser)
    target_link_options(guard-standalone PRIVATE
      "LINKER:--defsym=LLVMInitialize${target}${part}=guardLeftOut")
  endforeach()
endforeach()
# Only link-time optimization would call this, and a model is linked from machine code.
target_link_options(guard-standalone PRIVATE LINKER:--defsym=_Z18getPollyPluginInfov=guardLeftOut)

find_library(GUARD_LLD_ELF liblldELF.a HINTS "${LLVM_LIBRARY_DIR}" REQUIRED)
find_library(GUARD_LLD_COMMON liblldCommon.a HINTS "${LLVM_LIBRARY_DIR}" REQUIRED)
find_library(GUARD_ZSTD libzstd.a REQUIRED)
find_library(GUARD_BUILTINS libclang_rt.builtins-${CMAKE_SYSTEM_PROCESSOR}.a
  HINTS "${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}/lib/linux" REQUIRED)

# Files and not targets, which would bring in the shared MLIR. lld takes them in any order.
list(TRANSFORM layers REPLACE ".+" "$<TARGET_FILE:\\0>")
target_link_libraries(guard-standalone PRIVATE ${layers} ${archives}
  "${GUARD_LLD_ELF}" "${GUARD_LLD_COMMON}" "${GUARD_ZSTD}" "${Z3_LIBRARY}" z)
# At a fixed address, it has no relocations to apply as it starts.
target_link_options(guard-standalone PRIVATE
  "-B${LLVM_TOOLS_BINARY_DIR}" -fuse-ld=lld -no-pie -s LINKER:--gc-sections)
set_target_properties(guard-standalone PROPERTIES
  INSTALL_RPATH "$ORIGIN/../libexec/guard" INSTALL_RPATH_USE_LINK_PATH OFF)

# A wheel cannot hold links.
foreach(tool IN ITEMS fuzz wrap)
  add_executable(guard-${tool}-alias EXCLUDE_FROM_ALL Alias.c)
  target_compile_definitions(guard-${tool}-alias PRIVATE GUARD_TOOL="guard-${tool}")
  add_dependencies(guard-standalone guard-${tool}-alias)
endforeach()

set(component COMPONENT standalone EXCLUDE_FROM_ALL)
install(PROGRAMS $<TARGET_FILE:guard-standalone> DESTINATION bin RENAME guard-opt ${component})
install(PROGRAMS $<TARGET_FILE:guard-fuzz-alias> DESTINATION bin RENAME guard-fuzz ${component})
install(PROGRAMS $<TARGET_FILE:guard-wrap-alias> DESTINATION bin RENAME guard-wrap ${component})
install(FILES "${GUARD_BUILTINS}" DESTINATION libexec/guard RENAME builtins.a ${component})
