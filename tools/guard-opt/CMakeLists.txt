add_executable(guard-opt guard-opt.cpp)
target_link_libraries(guard-opt PRIVATE GuardDriver GuardRegistration)
guard_link_mlir(guard-opt)

# The stock tool of the same release, to load the plugin into and to compare with.
find_program(GUARD_STOCK_MLIR_OPT mlir-opt
  PATHS "${LLVM_TOOLS_BINARY_DIR}" NO_DEFAULT_PATH)
if(GUARD_STOCK_MLIR_OPT)
  file(MAKE_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
  file(CREATE_LINK "${GUARD_STOCK_MLIR_OPT}"
    "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/mlir-opt" SYMBOLIC)
endif()
