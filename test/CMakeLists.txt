add_executable(guard-op-coverage lib/OpCoverage.cpp)
target_link_libraries(guard-op-coverage PRIVATE GuardRules GuardRegistration)
guard_link_mlir(guard-op-coverage)

add_executable(guard-known-values lib/KnownValues.cpp)
target_link_libraries(guard-known-values PRIVATE GuardCheck GuardRegistration)
guard_link_mlir(guard-known-values)

add_executable(guard-memory-limit lib/MemoryLimit.cpp)
target_link_libraries(guard-memory-limit PRIVATE GuardProcess)
guard_link_mlir(guard-memory-limit)

add_executable(guard-compile-campaign lib/CompileCampaign.cpp)
target_link_libraries(guard-compile-campaign PRIVATE GuardFuzz GuardPasses GuardRegistration ${CMAKE_DL_LIBS})
guard_link_mlir(guard-compile-campaign)

add_guard_plugin(FaultyPasses lib/FaultyPasses.cpp)
add_guard_plugin(OtherRelease lib/OtherRelease.cpp)

find_program(GUARD_FILECHECK FileCheck HINTS
  "${LLVM_TOOLS_BINARY_DIR}" "${LLVM_TOOLS_BINARY_DIR}/../libexec/llvm")
get_filename_component(GUARD_TEST_TOOLS_DIR "${GUARD_FILECHECK}" DIRECTORY)
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

find_program(GUARD_LIT NAMES lit llvm-lit HINTS "${LLVM_TOOLS_BINARY_DIR}")
if(GUARD_LIT AND GUARD_FILECHECK)
  add_custom_target(check-guard
    COMMAND "${GUARD_LIT}" --succinct --verbose "${CMAKE_CURRENT_BINARY_DIR}"
    DEPENDS guard-opt guard-fuzz guard-wrap guard-memory-limit guard-op-coverage
      guard-compile-campaign guard-known-values GuardPlugin FaultyPasses OtherRelease
    USES_TERMINAL)
else()
  message(STATUS "lit or FileCheck not found: there is no check-guard target")
endif()

add_subdirectory(Dialect)
add_subdirectory(Equivalence)
