// DEFINE: %{way} =
// DEFINE: %{options} =
// DEFINE: %{run} = sed 's/WAY/%{way}/' %s > '%t a b.mlir' && not guard-wrap %{options} -- mlir-opt %faulty '%t a b.mlir' \
// DEFINE:   --pass-pipeline='builtin.module(cse,func.func(faulty-walk,cse))' 2>&1 | FileCheck %s --implicit-check-not='Stack dump' -DLINE=41

// REDEFINE: %{way} = segfault
// REDEFINE: %{options} = --reproducer=%t.small
// RUN: %{run} -DWHAT='crashed (SIGSEGV)' --check-prefixes=CHECK,WROTE
// RUN: not --crash mlir-opt %faulty --run-reproducer %t.small
// RUN: FileCheck %s --check-prefix=SMALL --implicit-check-not=dense --implicit-check-not=addf < %t.small
// SMALL: pipeline: "builtin.module(func.func(faulty-walk))"

// REDEFINE: %{options} =
// REDEFINE: %{way} = assert
// RUN: %{run} -DWHAT='failed an assertion'
// REDEFINE: %{way} = fatal
// RUN: %{run} -DWHAT='stopped with a fatal error'
// REDEFINE: %{way} = fatal-exit
// RUN: %{run} -DWHAT='stopped with a fatal error'
// REDEFINE: %{way} = chatter
// RUN: %{run} -DWHAT='kept printing the same lines'
// REDEFINE: %{way} = babble
// RUN: %{run} -DWHAT='kept printing the same line'
// REDEFINE: %{way} = allocate
// REDEFINE: %{options} = --memory=400
// RUN: %{run} -DWHAT='ran out of memory (over 400 MB)'
// REDEFINE: %{way} = loop
// REDEFINE: %{options} = --timeout=0.9
// RUN: %{run} -DWHAT='did not finish in 0.9 s'

// CHECK: a b.mlir:[[LINE]]:{{[0-9]+}}: error: pass 'faulty-walk' [[WHAT]] on 'arith.negf' (node "flip")
// WROTE: note: wrote a reproducer of 3 ops; replay it with: mlir-opt --load-pass-plugin={{.*}} --run-reproducer

func.func @sound(%x: f32) -> f32 {
  return %x : f32
}

func.func @main(%x: tensor<20xf32>) -> tensor<20xf32> {
  %w = arith.constant dense<[1., 2., 3., 4., 5., 6., 7., 8., 9., 0., 1., 2., 3., 4., 5., 6., 7., 8., 9., 0.]> : tensor<20xf32>
  %a = arith.addf %x, %w : tensor<20xf32> loc(#sum)
  %b = arith.negf %a {fault = "WAY"} : tensor<20xf32> loc(#flip)
  %c = arith.addf %b, %w : tensor<20xf32>
  return %c : tensor<20xf32>
}
#sum = loc("sum")
#flip = loc("flip"(#sum))
