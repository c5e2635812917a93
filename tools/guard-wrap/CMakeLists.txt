add_executable(guard-wrap guard-wrap.cpp)
target_link_libraries(guard-wrap PRIVATE GuardDriver GuardRegistration)
guard_link_mlir(guard-wrap)
