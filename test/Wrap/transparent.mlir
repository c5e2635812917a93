// RUN: rm -rf %t && mkdir %t && cd %t
// What a pass prints keeps its place in standard output, and is not taken for IR.
// DEFINE: %{tool} = mlir-opt %faulty %s --split-input-file --pass-pipeline='builtin.module(faulty-walk)'
// RUN: %{tool} > expected
// RUN: guard-wrap -- %{tool} | diff - expected
// RUN: guard-wrap --require-checked -- %{tool} | diff - expected

// RUN: guard-wrap -- mlir-opt %s --cse --log-actions-to=log -o /dev/null
// RUN: grep CSE log

// Standard input stays open, and is not waited for.
// RUN: %python -c "import subprocess as s; p = s.Popen(['guard-wrap', '--', 'mlir-opt', '--version'], stdin=s.PIPE); p.wait(60)" > version
// RUN: mlir-opt --version | diff - version

// RUN: touch program.source
// RUN: guard-wrap -- %S/Inputs/frontend program.source | grep module

// Locations that share their parts are never spelled out.
// RUN: %python -c "print('#l0 = loc(unknown)'); [print(f'#l{i + 1} = loc(fused<{i}>[\"a\"(#l{i}), \"b\"(#l{i})])') for i in range(22)]" > shared.mlir
// RUN: echo '"a.op"() {fault = "abort"} : () -> () loc(#l22)' >> shared.mlir
// RUN: not guard-wrap --memory=500 -- mlir-opt %faulty --allow-unregistered-dialect shared.mlir --pass-pipeline='builtin.module(faulty-walk)' 2>&1 | grep "shared.mlir:24:.* on 'a.op'"

func.func @first(%x: f32) -> f32 {
  return %x : f32
}

// -----

func.func @second(%x: f32) -> f32 {
  %r = arith.negf %x {fault = "print"} : f32
  return %r : f32
}
