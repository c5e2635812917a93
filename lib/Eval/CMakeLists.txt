target_sources(GuardCompat PRIVATE ../Compat/EvaluationViews.cpp)

add_guard_library(GuardEval
  Array.cpp
  Buffers.cpp
  Comparison.cpp
  Constants.cpp
  Divergence.cpp
  Effects.cpp
  Format.cpp
  Interpreter.cpp
  Judge.cpp
  LoweringSteps.cpp
  Npy.cpp
  Observations.cpp
  Ops/Affine.cpp
  Ops/ArithFloat.cpp
  Ops/ArithInteger.cpp
  Ops/BlockScaled.cpp
  Ops/Broadcast.cpp
  Ops/Checks.cpp
  Ops/ControlFlow.cpp
  Ops/Conversion.cpp
  Ops/Convolution.cpp
  Ops/Data.cpp
  Ops/DotProducts.cpp
  Ops/Elementwise.cpp
  Ops/Fourier.cpp
  Ops/GatherScatter.cpp
  Ops/Layout.cpp
  Ops/Linalg.cpp
  Ops/MemRef.cpp
  Ops/Pooling.cpp
  Ops/Reduction.cpp
  Ops/Resize.cpp
  Ops/Shapes.cpp
  Ops/Tensor.cpp
  Ops/Vector.cpp
  Payload.cpp
  Reals.cpp
  Runner.cpp
  Seeded.cpp
  Step.cpp
  Survey.cpp
  Trials.cpp
  ValueCheck.cpp
  USES GuardCheck)

# Only tools link this. Beside libMLIR, the execution engine's archive would
# bring in a second copy of what it depends on.
add_guard_library(GuardExecution
  Execution/Frame.cpp
  Execution/Host.cpp
  Execution/JitExecutor.cpp
  Execution/Lowering.cpp
  Execution/Program.cpp
  USES GuardEval)
if(TARGET MLIR AND TARGET MLIRExecutionEngineShared)
  target_link_libraries(GuardExecution INTERFACE MLIRExecutionEngineShared)
else()
  target_link_libraries(GuardExecution INTERFACE MLIRExecutionEngine)
endif()
