// Faults of stock that no hazard foresees. docs/known-faults.md is made from this.
// REQUIRES: mlir-22
// RUN: %python %S/Inputs/each_fault.py %s

// -----

// TITLE: lower-affine: ceildiv of the lowest index
// TEXT: The dividend is negated, which overflows, so the quotient is positive.
// FLAGS: --lower-affine
func.func @f(%n: index) -> index {
  %r = affine.apply affine_map<(n) -> (n ceildiv 3)>(%n)
  return %r : index
}

// -----

// TITLE: convert-index-to-llvm: ceildivs of the lowest index
// TEXT: The dividend is negated here too.
// FLAGS: --convert-index-to-llvm
func.func @f(%n: index) -> index {
  %three = index.constant 3
  %r = index.ceildivs %n, %three
  return %r : index
}

// -----

// TITLE: convert-scf-to-cf: index_switch in 32 bits
// TEXT: The selector is cut to i32, so a multiple of 2^32 takes case 0.
// FLAGS: --convert-scf-to-cf
func.func @f(%k: index, %out: memref<i1>) {
  scf.index_switch %k
  case 0 {
    %yes = arith.constant true
    memref.store %yes, %out[] : memref<i1>
    scf.yield
  }
  default {
  }
  return
}

// -----

// TITLE: scf-for-loop-peeling: the first iteration of an empty loop
// TEXT: It is run without a test that the loop runs at all.
// FLAGS: --scf-for-loop-peeling=peel-front
func.func @f(%n: index, %out: memref<index>) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  scf.for %i = %c0 to %n step %c3 {
    memref.store %i, %out[] : memref<index>
  }
  return
}

// -----

// TITLE: scf-for-loop-peeling: the last iteration of an empty loop
// TEXT: If the upper bound lies below the lower, the split lies below both, and the rest loop runs.
// FLAGS: --scf-for-loop-peeling
func.func @f(%low: index, %high: index, %out: memref<index>) {
  %c4 = arith.constant 4 : index
  scf.for %i = %low to %high step %c4 {
    memref.store %i, %out[] : memref<index>
  }
  return
}

// -----

// TITLE: affine-loop-invariant-code-motion: a store in an empty loop
// TEXT: The store is hoisted, and so is done even when the loop is not.
// FLAGS: --affine-loop-invariant-code-motion
func.func @f(%n: index, %x: i8, %out: memref<1xi8>) {
  affine.for %i = 0 to %n {
    affine.store %x, %out[0] : memref<1xi8>
  }
  return
}

// -----

// TITLE: affine-loop-fusion: an update in place is done twice
// TEXT: The first loop is copied into the second, and also kept.
// FLAGS: --affine-loop-fusion
func.func @f(%a: memref<6xi8>, %b: memref<2xi8>) {
  affine.for %i = 0 to 6 {
    %v = affine.load %a[%i] : memref<6xi8>
    %w = arith.addi %v, %v : i8
    affine.store %w, %a[%i] : memref<6xi8>
  }
  affine.for %i = 0 to 2 {
    %v = affine.load %a[%i] : memref<6xi8>
    affine.store %v, %b[%i] : memref<2xi8>
  }
  return
}

// -----

// TITLE: affine-loop-fusion: ops with unknown effects change places
// TEXT: Only loads and stores are taken for dependences, so the two ops come to alternate.
// FLAGS: --allow-unregistered-dialect --affine-loop-fusion
func.func @f() {
  %m = memref.alloc() : memref<3xi8>
  affine.for %i = 0 to 3 {
    %v = "port.read"() : () -> i8
    affine.store %v, %m[%i] : memref<3xi8>
  }
  affine.for %i = 0 to 3 {
    %v = affine.load %m[%i] : memref<3xi8>
    "port.write"(%v) : (i8) -> ()
  }
  return
}

// -----

// TITLE: fold-memref-alias-ops: the wrong dimension of 1 is dropped
// TEXT: Where the strides are dynamic, the first size of 1 is taken for the dropped one. The load goes to `[0, 0, %i]`, not `[0, %i, 0]`.
// FLAGS: --fold-memref-alias-ops
func.func @f(%m: memref<?x?x?xi8, strided<[?, ?, ?]>>, %i: index) -> i8 {
  %c0 = arith.constant 0 : index
  %s = memref.subview %m[0, 0, 0] [1, 2, 1] [1, 1, 1] : memref<?x?x?xi8, strided<[?, ?, ?]>> to memref<1x2xi8, strided<[?, ?]>>
  %v = memref.load %s[%c0, %i] : memref<1x2xi8, strided<[?, ?]>>
  return %v : i8
}

// -----

// TITLE: resolve-shaped-type-result-dims: an extent indexed by a sum
// TEXT: It is taken from the trip counts, and not from the operand.
// FLAGS: --resolve-shaped-type-result-dims
func.func @f(%a: tensor<?x?xi8>, %out: tensor<?xi8>) -> index {
  %c0 = arith.constant 0 : index
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i + j)>], iterator_types = ["reduction", "reduction"]} ins(%a : tensor<?x?xi8>) outs(%out : tensor<?xi8>) {
  ^bb0(%x: i8, %sum: i8):
    %s = arith.addi %x, %sum : i8
    linalg.yield %s : i8
  } -> tensor<?xi8>
  %n = tensor.dim %r, %c0 : tensor<?xi8>
  return %n : index
}

// -----

// TITLE: convert-vector-to-llvm: a masked maximum of negative numbers
// TEXT: The idle lanes get the negative number nearest to 0, which beats them all.
// FLAGS: --convert-vector-to-llvm
func.func @f(%x: f32) -> f32 {
  %on = vector.constant_mask [1] : vector<2xi1>
  %v = vector.broadcast %x : f32 to vector<2xf32>
  %r = vector.mask %on { vector.reduction <maximumf>, %v : vector<2xf32> into f32 } : vector<2xi1> -> f32
  return %r : f32
}

// -----

// TITLE: convert-vector-to-llvm: the bound of a mask in 32 bits
// TEXT: A bound beyond the vector should set every lane, but it is cut to i32 first. `force-32bit-vector-indices=false` avoids that.
// FLAGS: --convert-vector-to-llvm
func.func @f(%n: index) -> i1 {
  %mask = vector.create_mask %n : vector<4xi1>
  %first = vector.extract %mask[0] : i1 from vector<4xi1>
  return %first : i1
}

// -----

// TITLE: rewrite_narrow_types: a shift beyond the width
// TEXT: The pieces of a wide result are shifted while they still have the narrow type, which gives poison.
// FLAGS: --transform-interpreter
func.func @f(%x: vector<4xi8>) -> vector<1xi16> {
  %low = arith.trunci %x : vector<4xi8> to vector<4xi4>
  %r = vector.bitcast %low : vector<4xi4> to vector<1xi16>
  return %r : vector<1xi16>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %op { transform.apply_patterns.vector.rewrite_narrow_types } : !transform.any_op
    transform.yield
  }
}

// -----

// TITLE: split_transfer_full_partial: a write that starts past the end
// TEXT: It should write nothing, but the slow path takes a subview of negative size.
// FLAGS: --transform-interpreter
func.func @f(%v: vector<2xi8>, %m: memref<?xi8>, %at: index) {
  vector.transfer_write %v, %m[%at] : vector<2xi8>, memref<?xi8>
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %op { transform.apply_patterns.vector.split_transfer_full_partial split_transfer_strategy = "linalg-copy" } : !transform.any_op
    transform.yield
  }
}

// -----

// TITLE: hoist_redundant_vector_broadcasts: an empty loop
// TEXT: The broadcast is moved behind the loop, and so is done even when the loop is not.
// FLAGS: --transform-interpreter
func.func @f(%n: index, %start: vector<2x1xi8>) -> vector<2x1xi8> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%v = %start) -> vector<2x1xi8> {
    %row = vector.extract %v[0] : vector<1xi8> from vector<2x1xi8>
    %twice = arith.addi %row, %row : vector<1xi8>
    %all = vector.broadcast %twice : vector<1xi8> to vector<2x1xi8>
    scf.yield %all : vector<2x1xi8>
  }
  return %r : vector<2x1xi8>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %done = transform.structured.hoist_redundant_vector_broadcasts %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// TITLE: hoist_redundant_vector_transfers: a place outside the memref
// TEXT: Each read there gives the padding, since each write is dropped. Once they are hoisted, the loop sees what it wrote.
// FLAGS: --transform-interpreter
func.func @f(%m: memref<?xi8>, %pad: i8) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.for %i = %c0 to %c2 step %c1 {
    %v = vector.transfer_read %m[%c2], %pad : memref<?xi8>, vector<2xi8>
    %w = arith.addi %v, %v : vector<2xi8>
    vector.print %w : vector<2xi8>
    vector.transfer_write %w, %m[%c2] : vector<2xi8>, memref<?xi8>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %done = transform.structured.hoist_redundant_vector_transfers %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// TITLE: tile_using_for: softmax along its own axis
// TEXT: Each tile is normalised by itself. The op leaves it to the script to choose the axes.
// FLAGS: --transform-interpreter
func.func @f(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.softmax dimension(0) ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.softmax"]} in %root : (!transform.any_op) -> !transform.any_op
    %tile, %loop = transform.structured.tile_using_for %op tile_sizes [2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// TITLE: linalg-fold-unit-extent-dims: a dynamic extent that is always indexed by 0
// TEXT: The extent of the result is taken to be 0, when it is 1.
// FLAGS: --linalg-fold-unit-extent-dims
func.func @f(%x: tensor<1x?xi8>, %out: tensor<?x1xi8>) -> tensor<?x1xi8> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]} ins(%x : tensor<1x?xi8>) outs(%out : tensor<?x1xi8>) {
  ^bb0(%v: i8, %sum: i8):
    %s = arith.addi %v, %sum : i8
    linalg.yield %s : i8
  } -> tensor<?x1xi8>
  return %r : tensor<?x1xi8>
}

// -----

// TITLE: canonicalize: the logarithm of a complex exponential
// TEXT: It is folded to the operand, though the angle should come back to within pi.
// FLAGS: --canonicalize
func.func @f(%angle: f32) -> complex<f32> {
  %zero = arith.constant 0.0 : f32
  %z = complex.create %zero, %angle : complex<f32>
  %e = complex.exp %z : complex<f32>
  %r = complex.log %e : complex<f32>
  return %r : complex<f32>
}

// -----

// TITLE: arith-expand: a small negative number in f4E2M1FN
// TEXT: Between -0.5 and -0.25 it loses its sign.
// FLAGS: --arith-expand=include-f4e2m1
func.func @f(%x: f16) -> f4E2M1FN {
  %r = arith.truncf %x : f16 to f4E2M1FN
  return %r : f4E2M1FN
}

// -----

// TITLE: math-expand-ops: clampf gives its upper bound for every value
// TEXT: It emits `maximumf(minimumf(x, min), max)`.
// FLAGS: --math-expand-ops
func.func @f(%x: f32, %min: f32, %max: f32) -> f32 {
  %r = math.clampf %x to [%min, %max] : f32
  return %r : f32
}

// -----

// TITLE: math-expand-ops: fpowi with an exponent that is not constant is NaN for a negative base
// TEXT: It goes through a logarithm: -1.86 to the power 1 gives NaN.
// FLAGS: --math-expand-ops
func.func @f(%x: f32, %n: i32) -> f32 {
  %r = math.fpowi %x, %n : f32, i32
  return %r : f32
}

// -----

// TITLE: math-expand-ops: ceil goes through an i64
// TEXT: A number beyond that type gives poison.
// FLAGS: --math-expand-ops
func.func @f(%x: f32) -> f32 {
  %r = math.ceil %x : f32
  return %r : f32
}

// -----

// TITLE: math-expand-ops: asinh squares its operand
// TEXT: The square overflows: -65504 gives infinity, not -11.78.
// FLAGS: --math-expand-ops
func.func @f(%x: f16) -> f16 {
  %r = math.asinh %x : f16
  return %r : f16
}

// -----

// TITLE: canonicalize: shape.div of -1 by 2 is folded toward zero
// TEXT: The division rounds down, so it should give -1.
// FLAGS: --canonicalize
func.func @f() -> index {
  %a = arith.constant -1 : index
  %b = arith.constant 2 : index
  %r = shape.div %a, %b : index, index -> index
  return %r : index
}

// -----

// TITLE: canonicalize: dcast(qcast(x)) becomes x, though the type clamps
// TEXT: 50.9 stays as it is, where the type reaches only 3.5.
// FLAGS: --canonicalize
!q = !quant.uniform<i8<-8:7>:f32, 0.5>
func.func @f(%x: tensor<64xf32>) -> tensor<64xf32> {
  %q = quant.qcast %x : tensor<64xf32> to tensor<64x!q>
  %r = quant.dcast %q : tensor<64x!q> to tensor<64xf32>
  return %r : tensor<64xf32>
}

// -----

// TITLE: canonicalize: (a - b) + b becomes a for complex numbers, without fast-math flags
// TEXT: For infinities that gives an infinity, not NaN.
// FLAGS: --canonicalize
func.func @f(%a: complex<f32>, %b: complex<f32>) -> complex<f32> {
  %s = complex.sub %a, %b : complex<f32>
  %r = complex.add %s, %b : complex<f32>
  return %r : complex<f32>
}

// -----

// TITLE: convert-complex-to-standard: tanh with `ninf` compares with infinity under `ninf`
// TEXT: That comparison is poison for every input.
// FLAGS: --convert-complex-to-standard
func.func @f(%z: complex<f32>) -> complex<f32> {
  %r = complex.tanh %z fastmath<nnan,ninf> : complex<f32>
  return %r : complex<f32>
}

// -----

// TITLE: arith-expand: the least scale, 2^-127, becomes 0
// TEXT: It is taken for the bits of a zero.
// FLAGS: --arith-expand=include-f8e8m0
func.func @f(%x: f4E2M1FN, %scale: f8E8M0FNU) -> f32 {
  %r = arith.scaling_extf %x, %scale : f4E2M1FN, f8E8M0FNU to f32
  return %r : f32
}

// -----

// TITLE: hoist_pad: the padding of an output that a loop carries
// TEXT: The result is cut from the padded tile at the offset that the tile has in the whole tensor.
// FLAGS: --transform-interpreter
func.func @f(%a: tensor<3x3xi8>, %c: tensor<3x3xi8>) -> tensor<3x3xi8> {
  %r = linalg.matmul ins(%a, %a : tensor<3x3xi8>, tensor<3x3xi8>) outs(%c : tensor<3x3xi8>) -> tensor<3x3xi8>
  return %r : tensor<3x3xi8>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %tile, %loops:2 = transform.structured.tile_using_for %op tile_sizes [2, 0, 2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    %padded, %pads, %copy = transform.structured.pad %tile {padding_values = [0 : i8, 0 : i8, 0 : i8], padding_dimensions = [0, 1, 2], copy_back_op = "none"} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    %pad = transform.get_producer_of_operand %padded[2] : (!transform.any_op) -> !transform.any_op
    transform.apply_licm to %loops#1 : !transform.any_op
    %done = transform.structured.hoist_pad %pad by 1 loops : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// TITLE: affine-data-copy-generate: a loop with a step above 1
// TEXT: The copy covers the bounds of the loop, not the places that it touches, and reaches outside the memref.
// FLAGS: '--affine-data-copy-generate=fast-mem-space=0 skip-non-unit-stride-loops'
func.func @f(%m: memref<4xi8>) {
  affine.for %i = 0 to 4 step 2 {
    affine.for %j = 0 to 4 step 2 {
      %v = affine.load %m[%i + 1] : memref<4xi8>
      affine.store %v, %m[%j + 1] : memref<4xi8>
    }
  }
  return
}

// -----

// TITLE: tosa-to-linalg: a mul whose shift is 0 at run time
// TEXT: It goes to `apply_scale`, which is undefined for that shift.
// FLAGS: '--pass-pipeline=builtin.module(func.func(tosa-to-linalg))'
func.func @f(%x: tensor<2xi32>, %shift: tensor<1xi8>) -> tensor<2xi32> {
  %r = tosa.mul %x, %x, %shift : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// TITLE: pad_tiling_interface: an input longer than the window needs
// TEXT: The padding comes out negative.
// FLAGS: --transform-interpreter
func.func @f(%x: tensor<?xi8>, %w: tensor<2xi8>, %out: tensor<?xi8>) -> tensor<?xi8> {
  %r = linalg.conv_1d ins(%x, %w : tensor<?xi8>, tensor<2xi8>) outs(%out : tensor<?xi8>) -> tensor<?xi8>
  return %r : tensor<?xi8>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.conv_1d"]} in %root : (!transform.any_op) -> !transform.any_op
    %padded, %pads = transform.structured.pad_tiling_interface %op to padding_sizes [4, 0] pad_to_multiple_of {padding_values = [0 : i8, 0 : i8, 0 : i8]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// TITLE: convert-scf-to-cf: a switch on an index of more than 32 bits
// TEXT: The index is cut to 32 bits, so 4294967298 takes the case of 2.
// FLAGS: --convert-scf-to-cf
func.func @f(%i: index, %x: i32, %y: i32) -> i32 {
  %r = scf.index_switch %i -> i32
  case 2 {
    scf.yield %x : i32
  }
  default {
    scf.yield %y : i32
  }
  return %r : i32
}
