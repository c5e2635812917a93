// Installs into an empty prefix, moves that, and builds a project against it.
// RUN: rm -rf %t && mkdir %t
// RUN: %cmake --install %build --prefix %t/first > /dev/null
// RUN: mv %t/first %t/prefix
// RUN: %cmake -G %generator -S %S/Inputs/consumer -B %t/build -DCMAKE_PREFIX_PATH=%t/prefix -DCMAKE_CXX_COMPILER=%cxx > /dev/null
// RUN: %cmake --build %t/build > /dev/null

// RUN: %spell %s > %t/all.mlir
// RUN: split-file %t/all.mlir %t
// RUN: %t/build/consumer %t/sound.mlir | FileCheck %s --check-prefix=SOUND
// RUN: not %t/build/consumer %t/hazard.mlir 2>&1 | FileCheck %s --check-prefix=HAZARD
// RUN: not %t/build/consumer %t/own-rule.mlir 2>&1 | FileCheck %s --check-prefix=OWN
// RUN: not %t/build/consumer %t/crash.mlir 2>&1 | FileCheck %s --check-prefix=CRASH

// RUN: %t/build/npu-opt %t/sound.mlir --tosa-preverify --robust --no-tanh --canonicalize | FileCheck %s --check-prefix=SOUND
// RUN: not %t/build/npu-opt %t/hazard.mlir --tosa-preverify --canonicalize 2>&1 | FileCheck %s --check-prefix=HAZARD
// RUN: not %t/build/npu-opt %t/crash.mlir --robust --no-tanh 2>&1 | FileCheck %s --check-prefix=CRASH

// Its own op has the meaning that its dialect gives it.
// RUN: %t/build/npu-opt %t/twice.mlir --compare=%t/shifted.mlir 2>&1 | FileCheck %s --check-prefix=SAME
// RUN: not %t/build/npu-opt %t/twice.mlir --compare=%t/squared.mlir 2>&1 | FileCheck %s --check-prefix=DIFFERENT

// The installed tools and plugin work too.
// RUN: not %t/prefix/bin/guard-wrap -- %t/build/npu-opt %t/crash.mlir --no-tanh 2>&1 | FileCheck %s --check-prefix=CRASH
// RUN: not %t/prefix/bin/guard-opt %t/hazard.mlir --tosa-preverify --canonicalize 2>&1 | FileCheck %s --check-prefix=HAZARD
// RUN: not mlir-opt %t/hazard.mlir --load-pass-plugin=%t/prefix/lib/GuardPlugin.so --pass-pipeline='builtin.module(tosa-preverify{before=canonicalize})' 2>&1 | FileCheck %s --check-prefix=HAZARD
// An empty entry in the run path would load libraries from the working folder.
// RUN: mkdir %t/here && cd %t/here && touch libm.so.6
// RUN: guard-opt --version && guard-wrap --version && guard-fuzz --version
// RUN: %t/prefix/bin/guard-opt --version | FileCheck %s --check-prefix=VERSION
// VERSION: Guard {{[0-9.]+}} for MLIR {{[0-9.]+}}
// RUN: %cxx -x c -fsyntax-only -I %t/prefix/include %t/prefix/share/guard/Run.c

//--- sound.mlir
// SOUND: return %arg0
func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %r = tosa.cast %x : (tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

//--- twice.mlir
func.func @main(%x: i32) -> i32 {
  %r = "npu.twice"(%x) : (i32) -> i32
  return %r : i32
}

//--- shifted.mlir
// SAME: values: 1 same, 0 different, 0 not checked
func.func @main(%x: i32) -> i32 {
  %one = arith.constant 1 : i32
  %r = arith.shli %x, %one : i32
  return %r : i32
}

//--- squared.mlir
// DIFFERENT: note: this 'npu.twice' is the first op whose value is lost
func.func @main(%x: i32) -> i32 {
  %r = arith.muli %x, %x : i32
  return %r : i32
}

//--- hazard.mlir
// HAZARD: error: 'tosa.mul' op breaks pass 'canonicalize' {{.*}} [hazard-mul-not-widened]
func.func @main() -> tensor<2xi32> {
  %c = tosa.const dense<100> : tensor<2xi8>
  %r = tosa.mul %c, %c : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

//--- own-rule.mlir
// OWN: error: 'tosa.matmul' op is too tall for the NPU: a.shape[1] is 65, but must be at most 64 [npu-matmul-rows]
func.func @main(%a: tensor<1x65x2xf32>, %b: tensor<1x2x2xf32>) -> tensor<1x65x2xf32> {
  %r = tosa.matmul %a, %b : (tensor<1x65x2xf32>, tensor<1x2x2xf32>) -> tensor<1x65x2xf32>
  return %r : tensor<1x65x2xf32>
}

//--- crash.mlir
// CRASH: error: pass 'no-tanh' crashed (SIGABRT)
func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %r = tosa.tanh %x : (tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
