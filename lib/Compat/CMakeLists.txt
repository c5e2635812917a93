add_guard_library(GuardCompat
  Compliance.cpp
  ElementTypes.cpp
  EvaluationViews.cpp
  GuardViews.cpp
  OpKind.cpp
  OtherReleases.cpp
  Release.cpp
  RewriteHooks.cpp
  TensorViews.cpp
  TosaBuilder.cpp
  TosaPasses.cpp
  TosaSyntax.cpp
  TosaViews.cpp
  USES GuardSupport)

# Only tools need this; a plugin's host has done its own registration.
add_guard_library(GuardRegistration Registration.cpp)
# The file alone: the target would bring in a second copy of MLIR.
target_link_libraries(GuardRegistration INTERFACE $<TARGET_FILE:MLIRCAPIRegisterEverything>)

add_guard_plugin(GuardPlugin PluginLoader.cpp)
target_link_libraries(GuardPlugin PRIVATE ${CMAKE_DL_LIBS})
