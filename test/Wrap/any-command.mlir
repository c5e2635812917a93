// RUN: rm -rf %t && mkdir %t && cd %t && cp %s in.mlir
// DEFINE: %{script} = %python %S/Inputs/compile.py %faulty
// RUN: not guard-wrap --input=in.mlir --reproducer=small.mlir -- %{script} --model=./in.mlir -o out 2>&1 | FileCheck %s -DWHO='the command'
// RUN: grep -x -e '--model=./in.mlir' out
// RUN: not --crash %{script} --model=small.mlir -o out
// RUN: not grep -e %S -e addf small.mlir

// A driver that has MLIR's options names its pass.
// DEFINE: %{passes} = %faulty --pass-pipeline='builtin.module(cse,faulty-walk)'
// RUN: not guard-wrap --input=in.mlir --reproducer=small.mlir -- mlir-opt %{passes} in.mlir 2>&1 | FileCheck %s -DWHO="pass 'faulty-walk'"

// RUN: mlir-opt in.mlir > expected
// RUN: guard-wrap --input=in.mlir -- mlir-opt in.mlir | diff - expected
// RUN: not guard-wrap --input=in.mlir -- %{script} --model=expected -o out 2>&1 | grep "no argument of the command names 'in.mlir'"
// RUN: not guard-wrap --input=in.mlir --recover -- mlir-opt in.mlir 2>&1 | grep 'recover does not go with --input'

// Guard's own runs go past a launcher, unless that does more than launch.
// RUN: %python -c "import sys; print('#!' + sys.executable)" > launcher && cat %S/Inputs/launcher.py >> launcher && chmod +x launcher
// RUN: not guard-wrap --reproducer=small.mlir -- ./launcher %{passes} in.mlir 2>&1 | FileCheck %s -DWHO="pass 'faulty-walk'"
// RUN: %python -c "assert len(open('launches').readlines()) < 8"
// RUN: rm launches
// RUN: env MEDDLE=1 not guard-wrap --reproducer=small.mlir -- ./launcher %{passes} in.mlir
// RUN: %python -c "assert len(open('launches').readlines()) > 8"

func.func @main(%x: f32) -> f32 {
  %a = arith.addf %x, %x : f32
  // CHECK: in.mlir:[[#@LINE+2]]:8: error: [[WHO]] crashed (SIGABRT) on 'arith.negf'
  // CHECK: note: wrote a reproducer of 3 ops; replay it with: {{.*}}small.mlir
  %b = arith.negf %a {fault = "abort"} : f32
  return %b : f32
}
