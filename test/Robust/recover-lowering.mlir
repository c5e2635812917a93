// No pattern of a lowering is left out, even where nothing is refused for it.
// RUN: rm -rf %t && split-file --leading-lines %s %t && cd %t
// DEFINE: %{recover} = guard-opt %faulty --robust=recover
// RUN: not %{recover} loop.mlir --pass-pipeline='builtin.module(faulty-roots)' 2>&1 | FileCheck %s
// RUN: not %{recover} lone.mlir --pass-pipeline='builtin.module(convert-faulty-roots)' 2>&1 | FileCheck %s
// CHECK: note: cannot recover: what follows depends on this pass

// Neither its name nor a run says that this is a lowering.
// RUN: %{recover} lone.mlir --pass-pipeline='builtin.module(faulty-roots)' 2>&1 | grep 'warning: .* left out'

//--- loop.mlir
func.func @f(%x: f32) -> f32 {
  %r = scf.execute_region -> f32 {
    %root = math.sqrt %x : f32
    scf.yield %root : f32
  } {fault = "abort"}
  return %r : f32
}

//--- lone.mlir
func.func @f(%x: f32) -> f32 {
  %r = math.sqrt %x {fault = "abort"} : f32
  return %r : f32
}
