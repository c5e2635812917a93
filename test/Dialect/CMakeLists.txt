add_executable(guard-run-checked ../lib/RunChecked.cpp)
target_link_libraries(guard-run-checked PRIVATE
  GuardJit GuardPasses GuardRegistration)
guard_link_mlir(guard-run-checked)
if(TARGET check-guard)
  add_dependencies(check-guard guard-run-checked)
endif()
