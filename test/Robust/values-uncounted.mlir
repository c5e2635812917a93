// What a pass changes and Guard cannot run is counted, wherever it lies.
// RUN: rm -rf %t && split-file --leading-lines %s %t && cd %t
// DEFINE: %{strict} = guard-opt %faulty --allow-unregistered-dialect --robust='values require-checked'
// RUN: not %{strict} loose.mlir --pass-pipeline='builtin.module(faulty-walk)' 2>&1 | FileCheck %s --check-prefix=LOOSE
// RUN: %{strict} loose.mlir --pass-pipeline='builtin.module(cse)'
// LOOSE: error: the module is not checked: code has changed that is in no function

// RUN: mlir-opt %faulty --allow-unregistered-dialect loose.mlir --pass-pipeline='builtin.module(faulty-walk)' -o swapped.mlir
// RUN: not guard-opt --allow-unregistered-dialect loose.mlir --compare=swapped.mlir 2>&1 | FileCheck %s --check-prefix=COMPARED
// RUN: guard-opt --allow-unregistered-dialect loose.mlir --compare=loose.mlir
// COMPARED: values: 1 same, 0 different, 1 not checked

// RUN: not %{strict} erased.mlir --pass-pipeline='builtin.module(faulty-walk)' 2>&1 | FileCheck %s --check-prefix=ERASED
// ERASED: error: function @entry is not checked: the pass removed or renamed it

// RUN: sed s/arith.addi/arith.subi/ device.mlir > other.mlir
// RUN: not guard-opt device.mlir --compare=other.mlir 2>&1 | FileCheck %s --check-prefix=DEVICE
// RUN: guard-opt device.mlir --compare=device.mlir 2>&1 | grep '2 same, 0 different, 0 not'
// DEVICE: note: in function @twice, result #0 differs
// DEVICE: values: 1 same, 1 different

// RUN: sed 's/?x/3x/g' any-length.mlir > three.mlir
// RUN: not guard-opt any-length.mlir --compare=three.mlir 2>&1 | FileCheck %s --check-prefix=NARROWED
// RUN: guard-opt three.mlir --compare=any-length.mlir
// NARROWED: error: function @f is not checked: it no longer takes all the shapes that it did

// RUN: echo 'module { func.func private @f() }' | not %{strict} --cse 2>&1 | grep 'error: the input is empty'

// A function is not covered by its own calls.
// RUN: sed s/arith.addi/arith.muli/ recursive.mlir | not guard-opt recursive.mlir --compare=- 2>&1 | grep '1 different'

// Only Guard's own preverify passes are known to change nothing.
// RUN: not guard-opt %faulty retyped.mlir --robust --pass-pipeline='builtin.module(faulty-preverify)' 2>&1 | FileCheck %s --check-prefix=NAME
// NAME: error: pass 'faulty-preverify' produced invalid IR

//--- loose.mlir
func.func @id(%x: i32) -> i32 {
  return %x : i32
}
"npu.kernel"() ({
^start(%x: i32, %y: i32):
  %r = arith.subi %x, %y {fault = "swap-operands"} : i32
  "npu.store"(%r) : (i32) -> ()
}) : () -> ()

//--- erased.mlir
func.func @entry(%x: i32) -> i32 attributes {fault = "erase"} {
  return %x : i32
}

//--- device.mlir
func.func @id(%x: i32) -> i32 {
  return %x : i32
}
gpu.module @kernels {
  func.func @twice(%x: i32) -> i32 {
    %r = arith.addi %x, %x : i32
    return %r : i32
  }
}

//--- any-length.mlir
func.func @f(%x: tensor<?xf32>) -> tensor<?xf32> {
  %r = arith.negf %x : tensor<?xf32>
  return %r : tensor<?xf32>
}

//--- retyped.mlir
func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
  %r = arith.negf %x {fault = "element-type"} : tensor<2xf32>
  return %r : tensor<2xf32>
}

//--- recursive.mlir
func.func @id(%x: i32) -> i32 {
  return %x : i32
}
func.func private @again(%x: i32, %more: i1) -> i32 {
  %r = scf.if %more -> i32 {
    %no = arith.constant false
    %inner = func.call @again(%x, %no) : (i32, i1) -> i32
    scf.yield %inner : i32
  } else {
    %sum = arith.addi %x, %x : i32
    scf.yield %sum : i32
  }
  return %r : i32
}
