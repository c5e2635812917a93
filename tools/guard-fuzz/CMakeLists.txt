add_executable(guard-fuzz guard-fuzz.cpp)
target_link_libraries(guard-fuzz PRIVATE GuardFuzz GuardPasses GuardJit GuardRegistration)
guard_link_mlir(guard-fuzz)

# --compiler looks for the Python package where `cmake --install` puts it.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/guard")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/python" "${PROJECT_BINARY_DIR}/share/guard/python" SYMBOLIC)
