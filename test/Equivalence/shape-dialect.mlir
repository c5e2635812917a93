// RUN: guard-eval %s | FileCheck %s

// CHECK: @lists: [4, 2, 3] [4] [2, 3] [2, 3, 4] [3] [24] [4, 2, 3]
func.func @lists() -> (!shape.shape, !shape.shape, !shape.shape, !shape.shape, !shape.size, !shape.size, tensor<?xindex>) {
  %a = shape.const_shape [4, 1, 3] : !shape.shape
  %t = tensor.empty() : tensor<2x1xf32>
  %b = shape.shape_of %t : tensor<2x1xf32> -> !shape.shape
  %common = shape.broadcast %a, %b : !shape.shape, !shape.shape -> !shape.shape
  %at = arith.constant -2 : index
  %head, %tail = "shape.split_at"(%common, %at) : (!shape.shape, index) -> (!shape.shape, !shape.shape)
  %turned = shape.concat %tail, %head : !shape.shape, !shape.shape -> !shape.shape
  %rank = shape.rank %common : !shape.shape -> !shape.size
  %count = shape.num_elements %common : !shape.shape -> !shape.size
  %extents = shape.to_extent_tensor %common : !shape.shape -> tensor<?xindex>
  return %common, %head, %tail, %turned, %rank, %count, %extents : !shape.shape, !shape.shape, !shape.shape, !shape.shape, !shape.size, !shape.size, tensor<?xindex>
}

// CHECK: @sizes: [-1] [undefined (operand out of range)] [undefined (index out of range)] [6] [11]
func.func @sizes() -> (index, !shape.size, index, index, index) {
  %less = arith.constant -1 : index
  %two = arith.constant 2 : index
  %zero = arith.constant 0 : index
  %s = shape.const_shape [5, 6] : tensor<2xindex>
  %floor = shape.div %less, %two : index, index -> index
  %negative = shape.index_to_size %less
  %outside = shape.get_extent %s, %two : tensor<2xindex>, index -> index
  %one = shape.add %two, %less : index, index -> index
  %inside = shape.get_extent %s, %one : tensor<2xindex>, index -> index
  %sum = shape.reduce(%s, %zero) : tensor<2xindex> -> index {
  ^bb0(%i: index, %extent: index, %total: index):
    %next = arith.addi %total, %extent : index
    shape.yield %next : index
  }
  return %floor, %negative, %outside, %inside, %sum : index, !shape.size, index, index, index
}

// CHECK: @assumed: [true] [false] [2, 3]
func.func @assumed() -> (i1, i1, !shape.shape) {
  %a = shape.const_shape [2, 1] : !shape.shape
  %b = shape.const_shape [1, 3] : !shape.shape
  %fit = shape.is_broadcastable %a, %b : !shape.shape, !shape.shape
  %same = shape.shape_eq %a, %b : !shape.shape, !shape.shape
  %first = shape.cstr_broadcastable %a, %b : !shape.shape, !shape.shape
  %second = shape.cstr_require %fit, "fit"
  %both = shape.assuming_all %first, %second
  %r = shape.assuming %both -> !shape.shape {
    %max = shape.max %a, %b : !shape.shape, !shape.shape -> !shape.shape
    shape.assuming_yield %max : !shape.shape
  }
  return %fit, %same, %r : i1, i1, !shape.shape
}

// CHECK: @not_equal: stopped: 'shape.cstr_eq' fails
func.func @not_equal() {
  %a = shape.const_shape [2, 1] : !shape.shape
  %b = shape.const_shape [2, 3] : !shape.shape
  %w = shape.cstr_eq %a, %b : !shape.shape, !shape.shape
  return
}

// CHECK: @no_broadcast: stopped: 'shape.broadcast' gives an error
func.func @no_broadcast() -> !shape.shape {
  %a = shape.const_shape [2] : !shape.shape
  %b = shape.const_shape [2, 3] : !shape.shape
  %r = shape.broadcast %a, %b : !shape.shape, !shape.shape -> !shape.shape
  return %r : !shape.shape
}
