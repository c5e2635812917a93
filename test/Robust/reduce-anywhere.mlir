// guard-opt and guard-wrap blame the innermost op, and reduce any IR.
// RUN: rm -rf %t && split-file --leading-lines %s %t && cd %t
// DEFINE: %{case} =
// DEFINE: %{flags} = %faulty --allow-unregistered-dialect
// DEFINE: %{passes} = %{flags} %{case}.mlir --pass-pipeline='builtin.module(faulty-walk)'
// DEFINE: %{replay} = not --crash mlir-opt %{flags} --run-reproducer small.mlir && rm small.mlir
// DEFINE: %{check} = cat said small.mlir | FileCheck %s --check-prefix=%{case} --implicit-check-not=subi
// DEFINE: %{run} = not guard-opt --robust=reproducer=small.mlir %{passes} 2> said && %{check} && %{replay} && \
// DEFINE:   not guard-wrap --reproducer=small.mlir -- mlir-opt %{passes} 2> said && %{check} && %{replay}

// REDEFINE: %{case} = NESTED
// RUN: %{run}
// REDEFINE: %{case} = CYCLE
// RUN: %{run}
// REDEFINE: %{case} = UNKNOWN
// RUN: %{run}
// REDEFINE: %{case} = KERNEL
// RUN: %{run}
// REDEFINE: %{case} = SYMBOLS
// RUN: %{run}
// REDEFINE: %{case} = IMPLIED
// RUN: %{run}
// REDEFINE: %{case} = SAME
// RUN: %{run}

// Two crashes with one signal differ in the top of their stacks.
// RUN: sed -i 's/"assert/"segfault/' SAME.mlir
// RUN: not guard-wrap -- mlir-opt %{passes} 2>&1 | grep "error: .*SIGSEGV) on 'arith.negf'"

// The result does not depend on the number of cores.
// REDEFINE: %{case} = CYCLE
// RUN: not guard-opt --robust=reproducer=all.mlir %{passes}
// RUN: %python -c "import os, sys; os.sched_setaffinity(0, [min(os.sched_getaffinity(0))]); os.execvp(sys.argv[1], sys.argv[1:])" \
// RUN:   not guard-opt --robust=reproducer=one.mlir %{passes}
// RUN: diff all.mlir one.mlir

//--- NESTED.mlir
func.func @f(%p: i1, %n: index, %m: memref<1000xf32>) {
  %k = arith.subi %n, %n : index
  cf.cond_br %p, ^work, ^done
^work:
  scf.for %i = %k to %n step %n {
    scf.if %p {
      %x = memref.load %m[%i] : memref<1000xf32>
      %v = vector.broadcast %x : f32 to vector<1000xf32>
      // NESTED: mlir:[[#@LINE+3]]:12: error: pass 'faulty-walk' crashed (SIGABRT) on 'arith.negf'
      // NESTED: wrote a reproducer of 3 ops
      // NESTED: vector<2xf32>
      %y = arith.negf %v {fault = "abort"} : vector<1000xf32>
      vector.store %y, %m[%i] : memref<1000xf32>, vector<1000xf32>
    }
  }
  cf.br ^done
^done:
  return
}

//--- CYCLE.mlir
func.func @f(%p: i1, %n: i32) -> i32 {
  cf.cond_br %p, ^side, ^ahead
^side:
  %less = arith.subi %n, %n : i32
  cf.cond_br %p, ^done(%less : i32), ^ahead
^ahead:
  cf.br ^again(%n : i32)
^again(%k: i32):
  // CYCLE: mlir:[[#@LINE+2]]:11: error: pass 'faulty-walk' crashed (SIGABRT) on 'arith.muli'
  // CYCLE: wrote a reproducer of 4 ops
  %next = arith.muli %k, %k {fault = "abort-in-cycle"} : i32
  cf.cond_br %p, ^again(%next : i32), ^done(%next : i32)
^done(%r: i32):
  return %r : i32
}

//--- UNKNOWN.mlir
"board.chip"() ({
  %a = "board.pin"() : () -> i32
  %b = arith.subi %a, %a : i32
  // UNKNOWN: mlir:[[#@LINE+2]]:8: error: pass 'faulty-walk' crashed (SIGABRT) on 'arith.muli'
  // UNKNOWN: wrote a reproducer of 3 ops
  %c = arith.muli %b, %b {fault = "abort-if-used"} : i32
  "board.drive"(%c) : (i32) -> ()
  "board.end"() : () -> ()
}) {sym_name = "chip"} : () -> ()

//--- KERNEL.mlir
gpu.module @kernels {
  gpu.func @k(%a: i32, %m: memref<i32>) kernel {
    %b = arith.subi %a, %a : i32
    // KERNEL: mlir:[[#@LINE+2]]:10: error: pass 'faulty-walk' crashed (SIGABRT) on 'arith.muli'
    // KERNEL: gpu.func
    %c = arith.muli %b, %b {fault = "abort"} : i32
    memref.store %c, %m[] : memref<i32>
    gpu.return
  }
}

//--- SYMBOLS.mlir
memref.global @unused : memref<i32>
memref.global @used : memref<i32>
func.func @f(%a: i32) -> i32 {
  %m = memref.get_global @used : memref<i32>
  // SYMBOLS: mlir:[[#@LINE+3]]:8: error: pass 'faulty-walk' crashed (SIGABRT) on 'func.call'
  // SYMBOLS: wrote a reproducer of 4 ops
  // SYMBOLS-NOT: @unused
  %r = call @g(%m, %a) {fault = "abort"} : (memref<i32>, i32) -> i32
  return %r : i32
}
func.func @g(%m: memref<i32>, %a: i32) -> i32 {
  %r = arith.subi %a, %a : i32
  return %r : i32
}

//--- IMPLIED.mlir
// The body of a named op is no part of what the user wrote, and stays whole.
func.func @f(%a: tensor<2xf32>, %r: tensor<f32>) -> tensor<f32> {
  // IMPLIED: mlir:[[#@LINE+2]]:8: error: pass 'faulty-walk' crashed (SIGABRT) on 'linalg.dot'
  // IMPLIED: wrote a reproducer of 6 ops
  %s = linalg.dot {fault = "abort"} ins(%a, %a : tensor<2xf32>, tensor<2xf32>) outs(%r : tensor<f32>) -> tensor<f32>
  return %s : tensor<f32>
}

//--- SAME.mlir
// The outer op alone fails too, but in another way.
func.func @f(%x: f32) {
  "board.group"() ({
    // SAME: mlir:[[#@LINE+2]]:{{[0-9]+}}: error: pass 'faulty-walk' failed an assertion on 'arith.negf'
    // SAME: note: the op comes from this line
    %y = arith.negf %x {fault = "assert"} : f32 loc("net.py":12:3)
    "board.end"() : () -> ()
  }) {fault = "assert-elsewhere"} : () -> ()
  return
}
