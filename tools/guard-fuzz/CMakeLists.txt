add_executable(guard-fuzz guard-fuzz.cpp)
target_link_libraries(guard-fuzz PRIVATE GuardFuzz GuardPasses GuardJit GuardRegistration)
guard_link_mlir(guard-fuzz)
