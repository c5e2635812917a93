# Each layer may use only those above it.

add_guard_library(GuardSupport
  Support/Constraint.cpp
  Support/ErrorRelay.cpp
  Support/FileUses.cpp
  Support/Int.cpp
  Support/Interval.cpp
  Support/Isolation.cpp
  Support/Output.cpp
  Support/Pipeline.cpp
  Support/Placeholders.cpp
  Support/Processes.cpp
  Support/ScratchFolder.cpp
  Support/Text.cpp)

add_guard_library(GuardCompat
  Compat/Compliance.cpp
  Compat/ElementTypes.cpp
  Compat/GuardViews.cpp
  Compat/OpKind.cpp
  Compat/OtherReleases.cpp
  Compat/Release.cpp
  Compat/RewriteHooks.cpp
  Compat/TensorViews.cpp
  Compat/TosaBuilder.cpp
  Compat/TosaPasses.cpp
  Compat/TosaSyntax.cpp
  Compat/TosaViews.cpp
  Compat/UpstreamRewrites.cpp
  USES GuardSupport)

# Only tools need this; a plugin's host has done its own registration.
add_guard_library(GuardRegistration Compat/Registration.cpp)
# The file alone: the target would bring in a second copy of MLIR.
target_link_libraries(GuardRegistration INTERFACE $<TARGET_FILE:MLIRCAPIRegisterEverything>)

add_guard_library(GuardCheck
  Check/Checker.cpp
  Check/Contracts.cpp
  Check/Elements.cpp
  Check/Facts.cpp
  Check/Finding.cpp
  Check/ForeignAttributes.cpp
  Check/GivenProperties.cpp
  Check/OpCheck.cpp
  Check/Operands.cpp
  Check/Rule.cpp
  Check/RuleSelection.cpp
  Check/UnreadProperties.cpp
  Check/ValueArithmetic.cpp
  Check/ValueFlow.cpp
  Check/WellFormed.cpp
  USES GuardCompat)

add_guard_library(GuardRules
  Rules/Rules.cpp
  Rules/Guard/Checks.cpp
  Rules/Hazards/Arithmetic.cpp
  Rules/Hazards/Clamp.cpp
  Rules/Hazards/ConstantFolds.cpp
  Rules/Hazards/ConstantPasses.cpp
  Rules/Hazards/Decompositions.cpp
  Rules/Hazards/Forwarding.cpp
  Rules/Hazards/Inference.cpp
  Rules/Hazards/Layout.cpp
  Rules/Hazards/LinalgElements.cpp
  Rules/Hazards/LinalgNamed.cpp
  Rules/Hazards/LinalgShapes.cpp
  Rules/Hazards/Lowering.cpp
  Rules/Hazards/Retyping.cpp
  Rules/Hazards/Suspicion.cpp
  Rules/Hazards/TensorConstants.cpp
  Rules/Hazards/TensorShapes.cpp
  Rules/Hazards/UnknownShapes.cpp
  Rules/Hazards/Verifier.cpp
  Rules/Repairs/Constants.cpp
  Rules/Repairs/Elements.cpp
  Rules/Repairs/Restatement.cpp
  Rules/Repairs/Shapes.cpp
  Rules/Repairs/Shifts.cpp
  Rules/Tensor/Elements.cpp
  Rules/Tensor/Indexing.cpp
  Rules/Tensor/Linalg.cpp
  Rules/Tensor/Reshapes.cpp
  Rules/Tensor/Sizes.cpp
  Rules/Tensor/Types.cpp
  Rules/Tosa/BlockScaled.cpp
  Rules/Tosa/Conformance.cpp
  Rules/Tosa/ControlFlow.cpp
  Rules/Tosa/Convolution.cpp
  Rules/Tosa/Elementwise.cpp
  Rules/Tosa/ElementwiseValues.cpp
  Rules/Tosa/GatherScatter.cpp
  Rules/Tosa/Layout.cpp
  Rules/Tosa/MatMul.cpp
  Rules/Tosa/Pooling.cpp
  Rules/Tosa/Reduction.cpp
  Rules/Tosa/Rescale.cpp
  Rules/Tosa/Resize.cpp
  Rules/Tosa/ShapeOps.cpp
  Rules/Tosa/Variables.cpp
  Rules/Tosa/Window.cpp
  Rules/Tosa/ZeroPoints.cpp
  USES GuardCheck)

add_subdirectory(Dialect)

add_guard_library(GuardUpgrade
  Upgrade/Argmax.cpp
  Upgrade/Data.cpp
  Upgrade/DialectName.cpp
  Upgrade/Downgrade.cpp
  Upgrade/Draft.cpp
  Upgrade/Elementwise.cpp
  Upgrade/Layout.cpp
  Upgrade/OldDialect.cpp
  Upgrade/OldSyntax.cpp
  Upgrade/Upgrade.cpp
  Upgrade/Upgrader.cpp
  Upgrade/Windows.cpp
  USES GuardCheck)

add_subdirectory(Eval)
add_subdirectory(Compile)

add_guard_library(GuardRobust
  Robust/Blame.cpp
  Robust/Compare.cpp
  Robust/Fault.cpp
  Robust/Fingerprint.cpp
  Robust/FoldCheck.cpp
  Robust/Hazards.cpp
  Robust/HazardTrial.cpp
  Robust/Investigation.cpp
  Robust/Malformed.cpp
  Robust/Monitor.cpp
  Robust/ParseFault.cpp
  Robust/PassChecks.cpp
  Robust/Probe.cpp
  Robust/Recover.cpp
  Robust/Redaction.cpp
  Robust/Reduce.cpp
  Robust/Repair.cpp
  Robust/Run.cpp
  Robust/Slice.cpp
  Robust/SourceLines.cpp
  Robust/Supervise.cpp
  Robust/TrialSubject.cpp
  Robust/ValueHistory.cpp
  Robust/Values.cpp
  Robust/Wire.cpp
  Robust/Witness.cpp
  USES GuardRules GuardEval)

add_guard_library(GuardWrap
  Wrap/ForeignModule.cpp
  Wrap/InputLines.cpp
  Wrap/Inquiry.cpp
  Wrap/LiveLog.cpp
  Wrap/Reader.cpp
  Wrap/Tool.cpp
  Wrap/ToolRunner.cpp
  USES GuardRobust GuardUpgrade)

add_subdirectory(Fuzz)

add_guard_library(GuardReport
  Report/Catalogue.cpp
  Report/Json.cpp
  Report/Sarif.cpp
  Report/SourceText.cpp
  USES GuardCheck)

add_guard_library(GuardPasses
  Passes/DisabledRules.cpp
  Passes/InsertChecks.cpp
  Passes/Preverify.cpp
  Passes/Robust.cpp
  Passes/Lowering.cpp
  Passes/TosaToLinalg.cpp
  USES GuardDialect GuardRobust)
target_link_libraries(GuardPasses PUBLIC GuardCompile)
add_dependencies(GuardPasses GuardPassesIncGen)

add_guard_library(GuardDriver
  Driver/Chunk.cpp
  Driver/Comparison.cpp
  Driver/Compiler.cpp
  Driver/Driver.cpp
  Driver/EscapingPrinter.cpp
  Driver/Input.cpp
  Driver/OptMain.cpp
  Driver/OptRun.cpp
  Driver/ReadFile.cpp
  Driver/Refusals.cpp
  Driver/Survey.cpp
  Driver/Wrapper.cpp
  USES GuardPasses GuardReport GuardSharedObject GuardWrap)

add_guard_plugin(GuardPlugin Compat/PluginLoader.cpp)
target_link_libraries(GuardPlugin PRIVATE ${CMAKE_DL_LIBS})

add_guard_plugin(GuardPluginPasses Passes/Plugin.cpp)
set_target_properties(GuardPluginPasses PROPERTIES
  OUTPUT_NAME GuardPlugin-${LLVM_VERSION_MAJOR})
target_link_libraries(GuardPluginPasses PRIVATE GuardPasses)
add_dependencies(GuardPlugin GuardPluginPasses)
