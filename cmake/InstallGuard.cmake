# What `cmake --install` puts in place. pip takes the components `tools` and `common`.

include(CMakePackageConfigHelpers)

install(TARGETS guard-opt guard-fuzz guard-wrap RUNTIME COMPONENT tools)
install(TARGETS GuardPlugin GuardPluginPasses LIBRARY COMPONENT common
  DESTINATION "${CMAKE_INSTALL_LIBDIR}")

set(guard_python_dir "${CMAKE_INSTALL_DATADIR}/guard/python")
file(RELATIVE_PATH guard_python_from_bin
  "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_DATADIR}/guard/python")
configure_file(cmake/mlir-guard.in mlir-guard @ONLY)
install(PROGRAMS "${PROJECT_BINARY_DIR}/mlir-guard" TYPE BIN COMPONENT python)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/python/mlir_guard" DESTINATION "${guard_python_dir}"
  COMPONENT python PATTERN __pycache__ EXCLUDE)

# Installs `target` and the layers that it uses.
function(guard_install_layers target)
  get_target_property(layers ${target} INTERFACE_LINK_LIBRARIES)
  list(FILTER layers INCLUDE REGEX "^Guard")
  foreach(layer IN LISTS layers)
    get_target_property(is_installed ${layer} GUARD_IS_INSTALLED)
    if(NOT is_installed)
      set_target_properties(${layer} PROPERTIES GUARD_IS_INSTALLED ON)
      install(TARGETS ${layer} EXPORT GuardTargets ARCHIVE COMPONENT development)
      guard_install_layers(${layer})
    endif()
  endforeach()
endfunction()

# Like the layers, these link no MLIR library: the consumer brings its own.
add_library(Guard INTERFACE)
target_link_libraries(Guard INTERFACE GuardPasses)
add_library(Tools INTERFACE)
target_link_libraries(Tools INTERFACE GuardDriver GuardFuzz)
foreach(target IN ITEMS Guard Tools)
  guard_install_layers(${target})
  target_compile_features(${target} INTERFACE cxx_std_17)
  install(TARGETS ${target} EXPORT GuardTargets INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
endforeach()

# What a C program needs to call a compiled model, or to run lowered checks.
install(DIRECTORY "${PROJECT_SOURCE_DIR}/include/Guard-c" TYPE INCLUDE COMPONENT common)
install(FILES "${PROJECT_SOURCE_DIR}/runtime/Run.c"
  DESTINATION "${CMAKE_INSTALL_DATADIR}/guard" COMPONENT common)

install(DIRECTORY "${PROJECT_SOURCE_DIR}/include/" "${PROJECT_BINARY_DIR}/include/"
  TYPE INCLUDE COMPONENT development
  FILES_MATCHING PATTERN "*.h" PATTERN "*.h.inc" PATTERN "*.def")

set(guard_package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/Guard")
configure_package_config_file(cmake/GuardConfig.cmake.in GuardConfig.cmake
  INSTALL_DESTINATION "${guard_package_dir}" PATH_VARS CMAKE_INSTALL_LIBDIR)
write_basic_package_version_file(GuardConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT GuardTargets NAMESPACE Guard:: DESTINATION "${guard_package_dir}"
  COMPONENT development)
install(FILES "${PROJECT_BINARY_DIR}/GuardConfig.cmake" "${PROJECT_BINARY_DIR}/GuardConfigVersion.cmake"
  DESTINATION "${guard_package_dir}" COMPONENT development)
