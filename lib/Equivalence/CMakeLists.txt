add_guard_library(GuardEquivalence
  Arguments.cpp
  CompareModules.cpp
  Comparison.cpp
  Constants.cpp
  CutPoints.cpp
  Dataflow.cpp
  DerivedSamples.cpp
  Divergence.cpp
  EventOrder.cpp
  FunctionSnapshots.cpp
  FunctionSummary.cpp
  Judge.cpp
  Literals.cpp
  Npy.cpp
  Observations.cpp
  Proof/BitEncoder.cpp
  Proof/NumberEncoder.cpp
  Proof/Prover.cpp
  Proof/Query.cpp
  Proof/Refinement.cpp
  Proof/Residues.cpp
  Proof/Solver.cpp
  Runner.cpp
  Samples.cpp
  Scrutiny.cpp
  UserLowering.cpp
  ValueCheck.cpp
  ValueHistory.cpp
  ValueTally.cpp
  USES GuardLowering GuardProcess)
target_link_libraries(GuardEquivalence PUBLIC "${Z3_LIBRARY}")
# After all others, since MLIR's own headers may lie in the same folder.
target_compile_options(GuardEquivalence PRIVATE "-idirafter${Z3_INCLUDE_DIR}")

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
