// RUN: %spell %s > %t
// RUN: guard-opt %t --guard-insert-checks -o %t.once
// RUN: FileCheck %t < %t.once --implicit-check-not='{{guard\.[abeir]}}'

// A second run changes nothing, and preverify finds nothing in the result.
// RUN: guard-opt %t.once --tosa-preverify=before= --guard-insert-checks | diff - %t.once

// RUN: guard-opt %t --guard-insert-checks=values=false | FileCheck %t --check-prefix=SHAPES
// RUN: guard-opt %t --guard-insert-checks='disable=tosa-*,tensor-*' | FileCheck %t --check-prefix=NONE
// NONE-NOT: protects

// SHAPES-LABEL: @static_model
// SHAPES-NOT: guard.
// SHAPES-LABEL: @matmul
// SHAPES: guard.equal

// CHECK-LABEL: @static_model
// CHECK: scf.for
// CHECK: arith.minsi
// CHECK: guard.in_range {{.*}} from {{.*}} rule "tosa-index-range" protects "tosa.gather"
// CHECK: arith.maxsi
// CHECK: guard.in_range {{.*}} below {{.*}} rule "tosa-index-range"
// CHECK: %[[I:.*]] = guard.after {{.*}} pass %arg1
// CHECK: tosa.gather %arg0, %[[I]]
// A constant divisor needs no check, nor does a sum.
// CHECK: guard.in_range %arg2 from {{.*}} rule "tensor-index-range"
// CHECK: guard.in_range %arg2 below
// CHECK: guard.after
func.func @static_model(%v: tensor<1x4x2xi32>, %i: tensor<1x3xi32>, %n: index) -> i32 {
  %two = tosa.const dense<2> : tensor<1x1x1xi32>
  %g = tosa.gather %v, %i : (tensor<1x4x2xi32>, tensor<1x3xi32>) -> tensor<1x3x2xi32>
  %s = tosa.add %g, %g : (tensor<1x3x2xi32>, tensor<1x3x2xi32>) -> tensor<1x3x2xi32>
  %q = tosa.intdiv %s, %two : (tensor<1x3x2xi32>, tensor<1x1x1xi32>) -> tensor<1x3x2xi32>
  %c0 = arith.constant 0 : index
  %r = tensor.extract %q[%c0, %n, %c0] : tensor<1x3x2xi32>
  return %r : i32
}

// CHECK-LABEL: @matmul
// CHECK: %[[B:.*]] = tensor.dim %arg1, %c1
// CHECK: %[[A:.*]] = tensor.dim %arg0, %c2
// CHECK: %[[OK:.*]] = guard.equal %[[B]], %[[A]] : index else "has unequal inner extents: b.shape[1] is {0}, but must be {1} (a.shape[2])" rule "tosa-matmul-shape" protects "tosa.matmul"
// CHECK: %[[X:.*]] = guard.after %[[OK]] pass %arg0
// CHECK: %[[Y:.*]] = guard.after %[[OK]] pass %arg1
// CHECK: tosa.matmul %[[X]], %[[Y]]
// The second waits for the check of the first.
// CHECK-COUNT-2: guard.after %[[OK]]
// RUN: guard-opt %t --guard-insert-checks --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %t --check-prefix=LOC
// LOC: guard.equal {{.*}} protects "tosa.matmul" loc("node_1")
func.func @matmul(%a: tensor<1x2x?xf32>, %b: tensor<1x?x3xf32>) -> (tensor<1x2x3xf32>, tensor<1x2x3xf32>) {
  %r = tosa.matmul %a, %b : (tensor<1x2x?xf32>, tensor<1x?x3xf32>) -> tensor<1x2x3xf32> loc("node_1")
  %s = tosa.matmul %a, %b : (tensor<1x2x?xf32>, tensor<1x?x3xf32>) -> tensor<1x2x3xf32>
  return %r, %s : tensor<1x2x3xf32>, tensor<1x2x3xf32>
}

// One batch size runs through all of it, so nothing is left to check.
// CHECK-LABEL: @dynamic_batch
// CHECK-NOT: tensor.
func.func @dynamic_batch(%x: tensor<?x8x8x4xf32>, %w: tensor<4x3x3x4xf32>, %b: tensor<4xf32>) -> tensor<?x128xf32> {
  %c = tosa.conv2d %x, %w, %b {pad = [1, 1, 1, 1]} : (tensor<?x8x8x4xf32>, tensor<4x3x3x4xf32>, tensor<4xf32>) -> tensor<?x8x8x4xf32>
  %t = tosa.tanh %c : (tensor<?x8x8x4xf32>) -> tensor<?x8x8x4xf32>
  %s = tosa.add %t, %x : (tensor<?x8x8x4xf32>, tensor<?x8x8x4xf32>) -> tensor<?x8x8x4xf32>
  %p = tosa.max_pool2d %s {kernel = [2, 2], stride = [2, 2]} : (tensor<?x8x8x4xf32>) -> tensor<?x4x4x4xf32>
  %f = tosa.reshape %p {shape = [-1, 64]} : (tensor<?x4x4x4xf32>) -> tensor<?x64xf32>
  %j = tosa.concat %f, %f {axis = 1} : (tensor<?x64xf32>, tensor<?x64xf32>) -> tensor<?x128xf32>
  %m = tosa.reduce_max %j {axis = 1} : (tensor<?x128xf32>) -> tensor<?x1xf32>
  %r = tosa.sub %j, %m : (tensor<?x128xf32>, tensor<?x1xf32>) -> tensor<?x128xf32>
  return %r : tensor<?x128xf32>
}

// CHECK-LABEL: @broadcast
// CHECK: guard.broadcastable
// CHECK: guard.after
// CHECK: guard.after
// CHECK-COUNT-2: tensor.extract_slice
// CHECK: tosa.add
// The sum is known to go with either operand.
// CHECK: tosa.sub
func.func @broadcast(%a: tensor<?xf32>, %b: tensor<?xf32>) -> tensor<?xf32> {
  %s = tosa.add %a, %b : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %r = tosa.sub %s, %b : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: @contract
// CHECK: %[[OK:.*]] = guard.in_range {{.*}} rule "mine"
// CHECK: guard.after %[[OK]] pass %arg0
func.func @contract(%x: tensor<?xf32>) -> tensor<2xf32> {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  guard.in_range %n from %c8 : index else "is too short" rule "mine"
  %r = tosa.slice %x {start = [1], size = [2]} : (tensor<?xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @whole_slice
func.func @whole_slice(%x: tensor<?x4xf32>) -> tensor<?x2xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?x4xf32>
  %e = tensor.empty(%n) : tensor<?x2xf32>
  %s = tensor.extract_slice %x[0, 1] [%n, 2] [1, 1] : tensor<?x4xf32> to tensor<?x2xf32>
  %r = tensor.insert_slice %s into %e[0, 0] [%n, 2] [1, 1] : tensor<?x2xf32> into tensor<?x2xf32>
  return %r : tensor<?x2xf32>
}

// CHECK-LABEL: @unranked
// CHECK: tosa.maximum %arg0, %arg1
// CHECK: tensor.rank %arg0
// CHECK: guard.equal {{.*}} "claims a shape that its source does not have: rank(result) is 2, but must be {1} (rank(source))"
// CHECK: tensor.dim %arg0, %c1
// CHECK: guard.equal {{.*}} result.shape[1] is 3, but must be {1} (source.shape[1])"
// CHECK: guard.after
func.func @unranked(%a: tensor<*xf32>, %b: tensor<?xf32>) -> (tensor<*xf32>, tensor<?x3xf32>) {
  %m = tosa.maximum %a, %b : (tensor<*xf32>, tensor<?xf32>) -> tensor<*xf32>
  %r = tensor.cast %a : tensor<*xf32> to tensor<?x3xf32>
  return %m, %r : tensor<*xf32>, tensor<?x3xf32>
}

// A check in one branch proves nothing in the other, or after them.
// CHECK-LABEL: @branches
// CHECK: guard.equal
// CHECK: guard.after
// CHECK: } else {
// CHECK: guard.equal
// CHECK: guard.after
// CHECK: }
// CHECK: guard.equal
// CHECK: guard.after
func.func @branches(%c: i1, %x: tensor<?xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %r = scf.if %c -> tensor<2xf32> {
    %a = tensor.cast %x : tensor<?xf32> to tensor<2xf32>
    scf.yield %a : tensor<2xf32>
  } else {
    %b = tensor.cast %x : tensor<?xf32> to tensor<2xf32>
    scf.yield %b : tensor<2xf32>
  }
  %s = tensor.cast %x : tensor<?xf32> to tensor<2xf32>
  return %r, %s : tensor<2xf32>, tensor<2xf32>
}

// CHECK-LABEL: @parallel
// CHECK-COUNT-2: guard.in_range {{.*}} protects "tensor.parallel_insert_slice"
// CHECK-NEXT: scf.forall.in_parallel
func.func @parallel(%part: tensor<1xf32>, %out: tensor<4xf32>, %n: index) -> tensor<4xf32> {
  %r = scf.forall (%i) in (%n) shared_outs(%o = %out) -> tensor<4xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %o[%i] [1] [1] : tensor<1xf32> into tensor<4xf32>
    }
  }
  return %r : tensor<4xf32>
}

// A declared extent may be more than the formula gives, so this is no equality.
// CHECK-LABEL: @resize
// CHECK-COUNT-2: guard.require {{.*}} rule "tosa-resize-shape"
// CHECK: guard.after
func.func @resize(%x: tensor<1x?x2x1xf32>) -> tensor<1x4x2x1xf32> {
  %r = tosa.resize %x {scale = [2, 1, 1, 1], offset = [0, 0], border = [0, 0], mode = NEAREST_NEIGHBOR} : (tensor<1x?x2x1xf32>) -> tensor<1x4x2x1xf32>
  return %r : tensor<1x4x2x1xf32>
}

// CHECK-LABEL: @variable
// CHECK: guard.equal {{.*}} "writes another shape than its variable has: input.shape[0] is {0}, but must be 2"
// CHECK: guard.after
tosa.variable @state : tensor<2xf32>
func.func @variable(%x: tensor<?xf32>) {
  tosa.variable_write @state, %x : tensor<?xf32>
  return
}
