add_guard_library(GuardPasses
  DisabledRules.cpp
  InsertChecks.cpp
  Lowering.cpp
  Preverify.cpp
  Registration.cpp
  Robust.cpp
  USES GuardCompile GuardRobust)
add_dependencies(GuardPasses GuardPassesIncGen)

add_guard_plugin(GuardPluginPasses Plugin.cpp)
set_target_properties(GuardPluginPasses PROPERTIES
  OUTPUT_NAME GuardPlugin-${LLVM_VERSION_MAJOR})
target_link_libraries(GuardPluginPasses PRIVATE GuardPasses)
add_dependencies(GuardPlugin GuardPluginPasses)
