// Another project's functions, calls and modules are known by their shape.
// RUN: rm -rf %t && split-file --leading-lines %s %t && cd %t
// DEFINE: %{tool} = mlir-opt --allow-unregistered-dialect %faulty --pass-pipeline='builtin.module(faulty-walk)'
// RUN: sed s/WAY/harmless/ kernel.mlir > sound.mlir
// RUN: guard-wrap --require-checked -- %{tool} sound.mlir 2>&1 | grep '2 same, 0 different, 0 not checked'
// RUN: sed s/WAY/swap-operands/ kernel.mlir > wrong.mlir
// RUN: guard-wrap --observe=seen -- %{tool} wrong.mlir -o after.mlir
// RUN: cat seen/*.observed | grep 'in function @main, result #0 differs'
// RUN: not guard-wrap --values -- %{tool} wrong.mlir 2>&1 | grep "error: pass 'faulty-walk' gave a wrong result"
// RUN: not guard-opt --allow-unregistered-dialect wrong.mlir --compare=after.mlir 2>&1 | grep 'in function @main, result #0 differs'

// Near misses: a trap is no return, and arguments must be those of the type.
// RUN: sed 's/"npu.return"(%r)/& {message = "unreachable"}/' wrong.mlir > trap.mlir
// RUN: guard-wrap --values -- %{tool} trap.mlir 2>&1 | grep '0 different, [1-9] not checked'
// RUN: sed 's/function_type = (i32, i32)/function_type = (i32)/' wrong.mlir > odd.mlir
// RUN: guard-wrap --values -- %{tool} odd.mlir 2>&1 | grep '0 same, 0 different, 1 not checked'

// Nor do a memory space and a mapping of its own hide anything.
// RUN: sed s/WAY/harmless/ space.mlir | guard-wrap --require-checked -- %S/Inputs/own-attributes %faulty --pass-pipeline='builtin.module(faulty-walk)' 2>&1 | grep '1 same, 0 different, 0 not checked'
// RUN: sed s/WAY/swap-operands/ space.mlir | not guard-wrap --values -- %S/Inputs/own-attributes %faulty --pass-pipeline='builtin.module(faulty-walk)' 2>&1 | grep 'gave a wrong result'

//--- kernel.mlir
"npu.program"() <{sym_name = "program"}> ({
  "npu.kernel"() <{function_type = (i32, i32) -> i32, sym_name = "minus"}> ({
  ^bb0(%x: i32, %y: i32):
    %r = arith.subi %x, %y {fault = "WAY"} : i32
    "npu.return"(%r) : (i32) -> ()
  }) : () -> ()
  "npu.kernel"() ({
  ^bb0(%x: i32, %y: i32):
    %r = "npu.invoke"(%x, %y) <{callee = @minus}> : (i32, i32) -> i32
    "npu.return"(%r) : (i32) -> ()
  }) {function_type = (i32, i32) -> i32, sym_name = "main"} : () -> ()
  "npu.end"() : () -> ()
}) : () -> ()

//--- space.mlir
func.func @fill(%m: memref<4xi32, #npu.address_space<workgroup>>, %x: i32, %y: i32) {
  scf.forall (%i) in (4) {
    %r = arith.subi %x, %y {fault = "WAY"} : i32
    memref.store %r, %m[%i] : memref<4xi32, #npu.address_space<workgroup>>
  } {mapping = [#npu.thread<x>]}
  return
}
