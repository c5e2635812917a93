add_guard_library(GuardEquivalence
  Arguments.cpp
  CompareModules.cpp
  Comparison.cpp
  Constants.cpp
  Divergence.cpp
  EventOrder.cpp
  FunctionSnapshots.cpp
  FunctionSummary.cpp
  Judge.cpp
  Npy.cpp
  Observations.cpp
  Runner.cpp
  Samples.cpp
  UserLowering.cpp
  ValueCheck.cpp
  ValueHistory.cpp
  USES GuardLowering GuardProcess)

# Only tools link this. Beside libMLIR, the execution engine's archive would
# bring in a second copy of what it depends on.
add_guard_library(GuardJit
  Jit/Frame.cpp
  Jit/Host.cpp
  Jit/JitExecutor.cpp
  Jit/Lowering.cpp
  Jit/Program.cpp
  USES GuardEquivalence)
if(TARGET MLIR AND TARGET MLIRExecutionEngineShared)
  target_link_libraries(GuardJit INTERFACE MLIRExecutionEngineShared)
else()
  target_link_libraries(GuardJit INTERFACE MLIRExecutionEngine)
endif()
