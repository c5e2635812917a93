// The tool's own ops, types and attributes go through blame and recovery untouched.
// DEFINE: %{tool} = mlir-opt %faulty --allow-unregistered-dialect %s
// RUN: guard-wrap --recover --optional=faulty-pattern --reproducer=%t.small -- %{tool} --pass-pipeline='builtin.module(builtin.module(func.func(faulty-pattern)),cse)' 2> %t.err | FileCheck %s
// RUN: FileCheck %s --check-prefix=FINDING < %t.err
// RUN: not --crash mlir-opt %faulty --allow-unregistered-dialect --run-reproducer %t.small

// Nothing shows that this program can do without the pass.
// RUN: not guard-wrap --recover -- %{tool} --pass-pipeline='builtin.module(builtin.module(func.func(faulty-pattern)),cse)' 2>&1 | FileCheck %s --check-prefix=UNCHECKED --implicit-check-not=func.func
// UNCHECKED: error: pass 'faulty-pattern' crashed
// UNCHECKED: note: cannot recover: without pass 'faulty-pattern' the results may change, and they cannot be compared
// UNCHECKED: note: if nothing needs that pass, add --optional=faulty-pattern

#map = affine_map<(d0) -> (d0 + 1)>
module {
  module @device {
    // CHECK: @main(%{{.*}}: memref<4xf32, #gpu.address_space<workgroup>>, %{{.*}}: !npu.queue<"a>b", (i1) -> i1>)
    func.func @main(%m: memref<4xf32, #gpu.address_space<workgroup>>, %q: !npu.queue<"a>b", (i1) -> i1>) {
      // CHECK: "npu.send"({{.*}}) <{lanes = #npu.lanes<[1, 2]>}> {order = #map}
      "npu.send"(%m, %q) <{lanes = #npu.lanes<[1, 2]>}> {order = #map} : (memref<4xf32, #gpu.address_space<workgroup>>, !npu.queue<"a>b", (i1) -> i1>) -> ()
      // FINDING: mlir:[[#@LINE+3]]:7: warning: pass 'faulty-pattern' crashed (SIGABRT) in MarkedOpPattern on 'npu.wait'
      // FINDING: note: operand #0 is !npu.queue<"a>b", (i1) -> i1>
      // CHECK: "npu.wait"
      "npu.wait"(%q) {fault = "abort"} : (!npu.queue<"a>b", (i1) -> i1>) -> ()
      "npu.launch"() ({ "npu.end"() : () -> () }) : () -> ()
      return
    }
  }
}
