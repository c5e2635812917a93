// RUN: %check-rules %s before=canonicalize

// ONLY: 21 22
// CHECK: error: 'tosa.slice' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: a size of -1 is looked up in the result, which has no rank; that crashes [hazard-slice-unranked]
// STOCK: canonicalize breaks
func.func @open_size_and_unranked_result(%x: tensor<4xf32>) -> tensor<*xf32> {
  %r = tosa.slice %x {start = [1], size = [-1]} : (tensor<4xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// -----

// ONLY: 19 20
// STOCK: canonicalize prints tosa.slice
func.func @unranked_result_stays(%x: tensor<4xf32>) -> tensor<*xf32> {
  %r = tosa.slice %x {start = [1], size = [-1]} : (tensor<4xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// -----

// NEAR-MISS: hazard-slice-unranked
// STOCK: canonicalize works
func.func @open_size_and_dynamic_result(%x: tensor<4xf32>) -> tensor<?xf32> {
  %r = tosa.slice %x {start = [1], size = [-1]} : (tensor<4xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// CHECK: error: 'tosa.slice' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: size[0] is -1, so it is taken from just one input of the concat before it [hazard-slice-of-concat]
// STOCK: canonicalize lacks tosa.concat
func.func @slice_across_both_inputs(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<6xf32> {
  %c = tosa.concat %a, %b {axis = 0} : (tensor<4xf32>, tensor<4xf32>) -> tensor<8xf32>
  %r = tosa.slice %c {start = [2], size = [-1]} : (tensor<8xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// -----

// CHECK: error: 'tosa.slice' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: size[0] is -1, so it is taken from just one input of the concat before it [hazard-slice-of-concat]
// STOCK: canonicalize prints tosa.slice %arg0
func.func @slice_just_inside_the_last_input(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<3xf32> {
  %c = tosa.concat %a, %b {axis = 0} : (tensor<4xf32>, tensor<4xf32>) -> tensor<8xf32>
  %r = tosa.slice %c {start = [5], size = [-1]} : (tensor<8xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// -----

// NEAR-MISS: hazard-slice-of-concat
// STOCK: canonicalize prints tosa.slice %arg1
func.func @slice_well_inside_the_last_input(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<2xf32> {
  %c = tosa.concat %a, %b {axis = 0} : (tensor<4xf32>, tensor<4xf32>) -> tensor<8xf32>
  %r = tosa.slice %c {start = [6], size = [-1]} : (tensor<8xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// NEAR-MISS: hazard-slice-of-concat
// STOCK: canonicalize prints tosa.concat
func.func @size_written_out(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<6xf32> {
  %c = tosa.concat %a, %b {axis = 0} : (tensor<4xf32>, tensor<4xf32>) -> tensor<8xf32>
  %r = tosa.slice %c {start = [2], size = [6]} : (tensor<8xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// -----

// ONLY: 21 22
// CHECK: error: 'tosa.slice' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: size[0] is -1, so the pad before it loses its trailing padding [hazard-slice-of-pad]
// STOCK: canonicalize lacks tensor<7xf32>
func.func @slice_to_the_end_of_a_pad(%x: tensor<4xf32>) -> tensor<6xf32> {
  %p = tosa.pad %x {padding = [0, 3]} : (tensor<4xf32>) -> tensor<7xf32>
  %r = tosa.slice %p {start = [1], size = [-1]} : (tensor<7xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// -----

// ONLY: 19 20
// STOCK: canonicalize prints tensor<7xf32>
func.func @trailing_padding_stays(%x: tensor<4xf32>) -> tensor<6xf32> {
  %p = tosa.pad %x {padding = [0, 3]} : (tensor<4xf32>) -> tensor<7xf32>
  %r = tosa.slice %p {start = [1], size = [-1]} : (tensor<7xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// -----

// NEAR-MISS: hazard-slice-of-pad
// STOCK: canonicalize prints tensor<7xf32>
func.func @slice_of_a_pad_with_its_size(%x: tensor<4xf32>) -> tensor<6xf32> {
  %p = tosa.pad %x {padding = [0, 3]} : (tensor<4xf32>) -> tensor<7xf32>
  %r = tosa.slice %p {start = [1], size = [6]} : (tensor<7xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// -----

// ONLY: 19 20
// CHECK: error: 'tosa.transpose' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it becomes a reshape, which cannot have an unranked result [hazard-transpose-to-reshape]
// STOCK: canonicalize breaks
func.func @transpose_to_unranked(%x: tensor<1x4xf32>) -> tensor<*xf32> {
  %r = tosa.transpose %x {perms = [1, 0]} : (tensor<1x4xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// -----

// ONLY: 19 20
// CHECK: error: 'tosa.transpose' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it becomes a reshape whose target leaves a dimension open, though the result type does not [hazard-transpose-to-reshape]
// STOCK: canonicalize breaks
func.func @transpose_fixes_an_extent(%x: tensor<1x?xf32>) -> tensor<4x1xf32> {
  %r = tosa.transpose %x {perms = [1, 0]} : (tensor<1x?xf32>) -> tensor<4x1xf32>
  return %r : tensor<4x1xf32>
}

// -----

// ONLY: 21 22
// STOCK: canonicalize prints tosa.reshape
func.func @reshape_may_fix_an_extent(%x: tensor<1x?xf32>) -> tensor<4x1xf32> {
  %r = tosa.transpose %x {perms = [1, 0]} : (tensor<1x?xf32>) -> tensor<4x1xf32>
  return %r : tensor<4x1xf32>
}

// -----

// NEAR-MISS: hazard-transpose-to-reshape
// STOCK: canonicalize prints tosa.reshape
func.func @extent_fixed_afterwards(%x: tensor<1x?xf32>) -> tensor<4x1xf32> {
  %t = tosa.transpose %x {perms = [1, 0]} : (tensor<1x?xf32>) -> tensor<?x1xf32>
  %r = tensor.cast %t : tensor<?x1xf32> to tensor<4x1xf32>
  return %r : tensor<4x1xf32>
}

// -----

// NEAR-MISS: hazard-transpose-to-reshape
// STOCK: canonicalize prints tosa.transpose
func.func @transpose_moves_elements(%x: tensor<2x?xf32>) -> tensor<4x2xf32> {
  %r = tosa.transpose %x {perms = [1, 0]} : (tensor<2x?xf32>) -> tensor<4x2xf32>
  return %r : tensor<4x2xf32>
}

// -----

// ONLY: 21 22
// CHECK: error: 'tosa.conv2d' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it absorbs the pad before it, and then fails to verify: the padding is negative, or the window does not fit exactly [hazard-pad-into-window]
// STOCK: canonicalize breaks
func.func @conv_stride_does_not_divide(%x: tensor<1x4x4x1xf32>, %w: tensor<1x3x3x1xf32>, %b: tensor<1xf32>) -> tensor<1x?x?x1xf32> {
  %p = tosa.pad %x {padding = [0, 0, 1, 0, 1, 1, 0, 0]} : (tensor<1x4x4x1xf32>) -> tensor<1x?x?x1xf32>
  %r = tosa.conv2d %p, %w, %b {stride = [2, 2]} : (tensor<1x?x?x1xf32>, tensor<1x3x3x1xf32>, tensor<1xf32>) -> tensor<1x?x?x1xf32>
  return %r : tensor<1x?x?x1xf32>
}

// -----

// ONLY: 21 22
// CHECK: error: 'tosa.depthwise_conv2d' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it absorbs the pad before it, and then fails to verify: the padding is negative, or the window does not fit exactly [hazard-pad-into-window]
// STOCK: canonicalize breaks
func.func @depthwise_padded_with_its_zero_point(%x: tensor<1x4x4x1xi8>, %w: tensor<3x3x1x1xi8>, %b: tensor<1xi32>) -> tensor<1x?x?x1xi32> {
  %p = tosa.pad %x {padding = [0, 0, 1, 1, 1, 0, 0, 0], pad_const = 3} : (tensor<1x4x4x1xi8>) -> tensor<1x?x?x1xi8>
  %r = tosa.depthwise_conv2d %p, %w, %b {stride = [2, 2], input_zp = 3} : (tensor<1x?x?x1xi8>, tensor<3x3x1x1xi8>, tensor<1xi32>) -> tensor<1x?x?x1xi32>
  return %r : tensor<1x?x?x1xi32>
}

// -----

// ONLY: 21 22
// CHECK: error: 'tosa.max_pool2d' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it absorbs the pad before it, and then fails to verify: the padding is negative, or the window does not fit exactly [hazard-pad-into-window]
// STOCK: canonicalize breaks
func.func @pool_padded_with_the_lowest_value(%x: tensor<1x4x4x1xi8>) -> tensor<1x?x?x1xi8> {
  %p = tosa.pad %x {padding = [0, 0, 1, 1, 1, 0, 0, 0], pad_const = -128} : (tensor<1x4x4x1xi8>) -> tensor<1x?x?x1xi8>
  %r = tosa.max_pool2d %p {kernel = [3, 3], stride = [2, 2]} : (tensor<1x?x?x1xi8>) -> tensor<1x?x?x1xi8>
  return %r : tensor<1x?x?x1xi8>
}

// -----

// ONLY: 21 22
// CHECK: error: 'tosa.conv2d' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it absorbs the pad before it, and then fails to verify: the padding is negative, or the window does not fit exactly [hazard-pad-into-window]
// STOCK: canonicalize breaks
func.func @absorbed_padding_is_negative(%x: tensor<1x4x4x1xf32>, %w: tensor<1x3x3x1xf32>, %b: tensor<1xf32>) -> tensor<1x?x?x1xf32> {
  %p = tosa.pad %x {padding = [0, 0, -1, 0, 0, 0, 0, 0]} : (tensor<1x4x4x1xf32>) -> tensor<1x?x?x1xf32>
  %r = tosa.conv2d %p, %w, %b : (tensor<1x?x?x1xf32>, tensor<1x3x3x1xf32>, tensor<1xf32>) -> tensor<1x?x?x1xf32>
  return %r : tensor<1x?x?x1xf32>
}

// -----

// NEAR-MISS: hazard-pad-into-window
// STOCK: canonicalize works
func.func @stride_divides(%x: tensor<1x4x4x1xf32>, %w: tensor<1x3x3x1xf32>, %b: tensor<1xf32>) -> tensor<1x?x?x1xf32> {
  %p = tosa.pad %x {padding = [0, 0, 1, 0, 1, 0, 0, 0]} : (tensor<1x4x4x1xf32>) -> tensor<1x?x?x1xf32>
  %r = tosa.conv2d %p, %w, %b {stride = [2, 2]} : (tensor<1x?x?x1xf32>, tensor<1x3x3x1xf32>, tensor<1xf32>) -> tensor<1x?x?x1xf32>
  return %r : tensor<1x?x?x1xf32>
}

// -----

// NEAR-MISS: hazard-pad-into-window
// STOCK: canonicalize prints tosa.pad
func.func @pool_padded_with_zero(%x: tensor<1x4x4x1xi8>) -> tensor<1x?x?x1xi8> {
  %p = tosa.pad %x {padding = [0, 0, 1, 1, 1, 0, 0, 0]} : (tensor<1x4x4x1xi8>) -> tensor<1x?x?x1xi8>
  %r = tosa.max_pool2d %p {kernel = [3, 3], stride = [2, 2]} : (tensor<1x?x?x1xi8>) -> tensor<1x?x?x1xi8>
  return %r : tensor<1x?x?x1xi8>
}

// -----

// CHECK: error: 'tosa.concat' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it absorbs the concats before it into one of 16777216 operands, which exhausts time or memory [hazard-concat-growth]
// STOCK: canonicalize breaks
func.func @concats_quadruple_twelve_times(%x: tensor<?xi8>) -> tensor<?xi8> {
  %c1 = tosa.concat %x, %x, %x, %x {axis = 0} : (tensor<?xi8>, tensor<?xi8>, tensor<?xi8>, tensor<?xi8>) -> tensor<?xi8>
  %c2 = tosa.concat %c1, %c1, %c1, %c1 {axis = 0} : (tensor<?xi8>, tensor<?xi8>, tensor<?xi8>, tensor<?xi8>) -> tensor<?xi8>
  %c3 = tosa.concat %c2, %c2, %c2, %c2 {axis = 0} : (tensor<?xi8>, tensor<?xi8>, tensor<?xi8>, tensor<?xi8>) -> tensor<?xi8>
  %c4 = tosa.concat %c3, %c3, %c3, %c3 {axis = 0} : (tensor<?xi8>, tensor<?xi8>, tensor<?xi8>, tensor<?xi8>) -> tensor<?xi8>
  %c5 = tosa.concat %c4, %c4, %c4, %c4 {axis = 0} : (tensor<?xi8>, tensor<?xi8>, tensor<?xi8>, tensor<?xi8>) -> tensor<?xi8>
  %c6 = tosa.concat %c5, %c5, %c5, %c5 {axis = 0} : (tensor<?xi8>, tensor<?xi8>, tensor<?xi8>, tensor<?xi8>) -> tensor<?xi8>
  %c7 = tosa.concat %c6, %c6, %c6, %c6 {axis = 0} : (tensor<?xi8>, tensor<?xi8>, tensor<?xi8>, tensor<?xi8>) -> tensor<?xi8>
  %c8 = tosa.concat %c7, %c7, %c7, %c7 {axis = 0} : (tensor<?xi8>, tensor<?xi8>, tensor<?xi8>, tensor<?xi8>) -> tensor<?xi8>
  %c9 = tosa.concat %c8, %c8, %c8, %c8 {axis = 0} : (tensor<?xi8>, tensor<?xi8>, tensor<?xi8>, tensor<?xi8>) -> tensor<?xi8>
  %c10 = tosa.concat %c9, %c9, %c9, %c9 {axis = 0} : (tensor<?xi8>, tensor<?xi8>, tensor<?xi8>, tensor<?xi8>) -> tensor<?xi8>
  %c11 = tosa.concat %c10, %c10, %c10, %c10 {axis = 0} : (tensor<?xi8>, tensor<?xi8>, tensor<?xi8>, tensor<?xi8>) -> tensor<?xi8>
  %c12 = tosa.concat %c11, %c11, %c11, %c11 {axis = 0} : (tensor<?xi8>, tensor<?xi8>, tensor<?xi8>, tensor<?xi8>) -> tensor<?xi8>
  return %c12 : tensor<?xi8>
}

// -----

// Stock still flattens, which is the cause of the growth.
// NEAR-MISS: hazard-concat-growth
// STOCK: canonicalize prints tosa.concat %arg0, %arg0, %arg0, %arg0
func.func @concats_double_twice(%x: tensor<?xi8>) -> tensor<?xi8> {
  %a = tosa.concat %x, %x {axis = 0} : (tensor<?xi8>, tensor<?xi8>) -> tensor<?xi8>
  %r = tosa.concat %a, %a {axis = 0} : (tensor<?xi8>, tensor<?xi8>) -> tensor<?xi8>
  return %r : tensor<?xi8>
}

// -----

// CHECK: error: 'tosa.resize' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it is removed, though it should multiply each element by 4 [hazard-resize-identity]
// STOCK: canonicalize lacks tosa.resize
func.func @bilinear_by_two_halves(%x: tensor<1x2x2x1xi32>) -> tensor<1x2x2x1xi32> {
  %r = tosa.resize %x {scale = [2, 2, 2, 2], mode = BILINEAR} : (tensor<1x2x2x1xi32>) -> tensor<1x2x2x1xi32>
  return %r : tensor<1x2x2x1xi32>
}

// -----

// NEAR-MISS: hazard-resize-identity
// STOCK: canonicalize prints dense<0>
func.func @zeros_need_no_factor() -> tensor<1x2x2x1xi32> {
  %c = tosa.const dense<0> : tensor<1x2x2x1xi32>
  %r = tosa.resize %c {scale = [2, 2, 2, 2], mode = BILINEAR} : (tensor<1x2x2x1xi32>) -> tensor<1x2x2x1xi32>
  return %r : tensor<1x2x2x1xi32>
}

// -----

// NEAR-MISS: hazard-resize-identity
// STOCK: canonicalize lacks tosa.resize
func.func @bilinear_by_one(%x: tensor<1x2x2x1xi32>) -> tensor<1x2x2x1xi32> {
  %r = tosa.resize %x {scale = [1, 1, 1, 1], mode = BILINEAR} : (tensor<1x2x2x1xi32>) -> tensor<1x2x2x1xi32>
  return %r : tensor<1x2x2x1xi32>
}

// -----

// NEAR-MISS: hazard-resize-identity
// STOCK: canonicalize prints tosa.resize
func.func @bilinear_widens(%x: tensor<1x2x2x1xi8>) -> tensor<1x2x2x1xi32> {
  %r = tosa.resize %x {scale = [2, 2, 2, 2], mode = BILINEAR} : (tensor<1x2x2x1xi8>) -> tensor<1x2x2x1xi32>
  return %r : tensor<1x2x2x1xi32>
}

// -----

// NEAR-MISS: hazard-transpose-to-reshape
// STOCK: canonicalize lacks tosa.transpose
func.func @bad_reshape_is_absorbed(%x: tensor<2x?xf32>) -> tensor<?x2xf32> {
  %t = tosa.transpose %x {perms = [0, 1]} : (tensor<2x?xf32>) -> tensor<2x2xf32>
  %r = tosa.reshape %t {shape = [2, 2]} : (tensor<2x2xf32>) -> tensor<?x2xf32>
  return %r : tensor<?x2xf32>
}

// -----

// CHECK: error: 'tosa.slice' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: size[0] is -1, so it is taken from just one input of the concat before it [hazard-slice-of-concat]
// STOCK: canonicalize lacks tosa.concat
func.func @slice_to_the_end_of_nested_concats(%a: tensor<4xf32>, %b: tensor<4xf32>, %d: tensor<4xf32>) -> tensor<5xf32> {
  %c = tosa.concat %a, %b {axis = 0} : (tensor<4xf32>, tensor<4xf32>) -> tensor<8xf32>
  %e = tosa.concat %d, %c {axis = 0} : (tensor<4xf32>, tensor<8xf32>) -> tensor<12xf32>
  %r = tosa.slice %e {start = [7], size = [-1]} : (tensor<12xf32>) -> tensor<5xf32>
  return %r : tensor<5xf32>
}

// -----

// ONLY: 19 20
// NEAR-MISS: hazard-transpose-to-reshape
// STOCK: canonicalize works
func.func @reshape_keeps_the_type(%x: tensor<1x?xf32>) -> tensor<1x?xf32> {
  %r = tosa.transpose %x {perms = [1, 0]} : (tensor<1x?xf32>) -> tensor<1x?xf32>
  return %r : tensor<1x?xf32>
}
