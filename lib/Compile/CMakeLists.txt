add_guard_library(GuardCompile
  Admission.cpp
  Bounds.cpp
  Entries.cpp
  Nodes.cpp
  Poison.cpp
  PoisonFlow.cpp
  Strides.cpp
  USES GuardDialect GuardLowering)

# guard-opt carries the runtime as one string of C, so it needs no files beside it.
set(runtime_source "")
foreach(file IN ITEMS include/Guard-c/Status.h include/Guard-c/Model.h
    include/Guard-c/Runtime.h runtime/Builtins.c runtime/Call.c runtime/Run.c)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${file}")
  file(READ "${PROJECT_SOURCE_DIR}/${file}" text)
  string(REGEX REPLACE "#include \"Guard-c/[A-Za-z.]+\"" "" text "${text}")
  string(APPEND runtime_source "${text}")
endforeach()
file(CONFIGURE OUTPUT RuntimeSource.inc CONTENT "R\"C(@runtime_source@)C\"\n" @ONLY)

# Only tools link this.
add_guard_library(GuardSharedObject
  Interface.cpp
  Linker.cpp
  SharedObject.cpp
  USES GuardCompile GuardJit)
target_include_directories(GuardSharedObject PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
