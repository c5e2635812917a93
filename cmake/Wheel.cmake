# What pip's build needs decided before project(). It finds or installs the same as utils/build.

if(NOT MLIR_DIR)
  execute_process(
    COMMAND bash -euc "source utils/toolchain.sh && cmake_options \${GUARD_MLIR:-$GUARD_DEFAULT_RELEASE}"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    OUTPUT_VARIABLE options COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL "[^\n]+" options "${options}")
  foreach(option IN LISTS options)
    string(REGEX MATCH "^-D([^=]+)=(.*)" option "${option}")
    set(${CMAKE_MATCH_1} "${CMAKE_MATCH_2}" CACHE STRING "")
  endforeach()
endif()
