add_guard_library(GuardCompile LINALG
  Admission.cpp
  Bounds.cpp
  Buffers.cpp
  Contraction.cpp
  Entries.cpp
  Float8.cpp
  Globals.cpp
  Nodes.cpp
  Outlining.cpp
  Poison.cpp
  PoisonFlow.cpp
  Sums.cpp
  USES GuardDialect GuardLowering)

# guard-opt carries the runtime, so it needs no files beside it.
add_custom_command(OUTPUT Runtime.inc
  COMMAND "${CMAKE_COMMAND}" "-DINPUT=$<TARGET_FILE:GuardRuntime>" -DOUTPUT=Runtime.inc
    -P "${PROJECT_SOURCE_DIR}/cmake/Embed.cmake"
  DEPENDS GuardRuntime "${PROJECT_SOURCE_DIR}/cmake/Embed.cmake" VERBATIM)

# Only tools link this.
add_guard_library(GuardSharedObject
  Interface.cpp
  Linker.cpp
  Runtime.inc
  SharedObject.cpp
  Weights.cpp
  USES GuardCompile GuardJit)
target_include_directories(GuardSharedObject PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
