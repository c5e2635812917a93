// RUN: %check-rules %s

// CHECK: error: 'tosa.concat' op mixes element types: inputs[1] holds f16, but inputs[0] holds f32 [tosa-concat-element-type]
func.func @concat_mixes_types(%x: tensor<2xf32>, %y: tensor<3xf16>) -> tensor<5xf32> {
  %r = tosa.concat %x, %y {axis = 0} : (tensor<2xf32>, tensor<3xf16>) -> tensor<5xf32>
  return %r : tensor<5xf32>
}

// -----

// ONLY: 21 22
// CHECK: error: 'tosa.concat' op changes the element type from f32 to i32 [tosa-concat-element-type]
func.func @concat_changes_type(%x: tensor<2xf32>, %y: tensor<3xf32>) -> tensor<5xi32> {
  %r = tosa.concat %x, %y {axis = 0} : (tensor<2xf32>, tensor<3xf32>) -> tensor<5xi32>
  return %r : tensor<5xi32>
}

// -----

// ONLY: 21 22
// CHECK: error: 'tosa.concat' op has no inputs [tosa-concat-shape]
func.func @concat_of_nothing() -> tensor<2xf32> {
  %r = "tosa.concat"() {axis = 0 : i32} : () -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// ONLY: 21 22
// CHECK: error: 'tosa.concat' op has inputs of unequal rank: rank(inputs[1]) is 1, but must be 2 (rank(inputs[0])) [tosa-concat-shape]
func.func @concat_ranks_differ(%x: tensor<2x3xf32>, %y: tensor<3xf32>) -> tensor<3x3xf32> {
  %r = tosa.concat %x, %y {axis = 0} : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<3x3xf32>
  return %r : tensor<3x3xf32>
}

// -----

// CHECK: error: 'tosa.concat' op has inputs that differ off the axis: inputs[1].shape[1] is 4, but must be 3 (inputs[0].shape[1]) [tosa-concat-shape]
func.func @concat_differs_off_axis(%x: tensor<2x3xf32>, %y: tensor<2x4xf32>) -> tensor<4x3xf32> {
  %hidden_x = tensor.cast %x : tensor<2x3xf32> to tensor<?x?xf32>
  %hidden_y = tensor.cast %y : tensor<2x4xf32> to tensor<?x?xf32>
  %r = tosa.concat %hidden_x, %hidden_y {axis = 0} : (tensor<?x?xf32>, tensor<?x?xf32>) -> tensor<4x3xf32>
  return %r : tensor<4x3xf32>
}

// -----

// CHECK: error: 'tosa.concat' op {{.*}}axis is 1, but must be below 1 (rank(inputs[0])) [tosa-concat-shape]
func.func @concat_axis_equals_rank(%x: tensor<2xf32>, %y: tensor<2xf32>) -> tensor<?xf32> {
  %r = tosa.concat %x, %y {axis = 1} : (tensor<2xf32>, tensor<2xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// CHECK: error: 'tosa.concat' op has the wrong result shape: result.shape[0] is 6, but must be 2 + 3 = 5 [tosa-concat-shape]
func.func @concat_sum(%x: tensor<2xf32>, %y: tensor<3xf32>) -> tensor<6xf32> {
  %hidden_x = tensor.cast %x : tensor<2xf32> to tensor<?xf32>
  %hidden_y = tensor.cast %y : tensor<3xf32> to tensor<?xf32>
  %r = tosa.concat %hidden_x, %hidden_y {axis = 0} : (tensor<?xf32>, tensor<?xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// -----

// NEAR-MISS: tosa-concat-element-type tosa-concat-shape
func.func @concat_on_last_axis(%x: tensor<?x3xf32>, %y: tensor<2x4xf32>) -> tensor<2x7xf32> {
  %r = tosa.concat %x, %y {axis = 1} : (tensor<?x3xf32>, tensor<2x4xf32>) -> tensor<2x7xf32>
  return %r : tensor<2x7xf32>
}

// -----

// CHECK: error: 'tosa.pad' op has negative padding: padding[1] is -2, but must be at least 0 [tosa-pad-parameters]
func.func @negative_padding(%x: tensor<4xf32>) -> tensor<2xf32> {
  %r = tosa.pad %x {padding = [0, -2]} : (tensor<4xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// ONLY: 20 21 22
// CHECK: error: 'tosa.pad' op needs a before and an after amount for each dimension: len(padding) is 2, but must be 2 * 2 = 4 [tosa-pad-parameters]
func.func @padding_for_one_of_two_dimensions(%x: tensor<4x4xf32>) -> tensor<?x?xf32> {
  %r = tosa.pad %x {padding = [1, 1]} : (tensor<4x4xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// -----

// ONLY: 19
// CHECK: error: 'tosa.pad' op needs a before and an after amount for each dimension: padding.shape[0] is 1, but must be 2 (rank(input)) [tosa-pad-parameters]
func.func @padding_matrix_of_one_row(%x: tensor<4x4xf32>) -> tensor<?x?xf32> {
  %r = tosa.pad %x {padding = [1, 1]} : (tensor<4x4xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// -----

// ONLY: 21 22
// CHECK: error: 'tosa.pad' op has more than one padding value: size(pad_const) is 2, but must be 1 [tosa-pad-parameters]
func.func @two_padding_values(%x: tensor<4xf32>, %value: tensor<2xf32>) -> tensor<6xf32> {
  %r = tosa.pad %x {padding = [1, 1], pad_const = %value : tensor<2xf32>} : (tensor<4xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// -----

// ONLY: 21 22
// NEAR-MISS: tosa-pad-parameters
func.func @padding_left_to_run_time(%x: tensor<4xf32>) -> tensor<?xf32> {
  %r = tosa.pad %x {padding = [-1, 1]} : (tensor<4xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// CHECK: error: 'tosa.pad' op changes the element type from f32 to i32 [tosa-pad-element-type]
func.func @pad_changes_type(%x: tensor<4xf32>) -> tensor<6xi32> {
  %r = tosa.pad %x {padding = [1, 1]} : (tensor<4xf32>) -> tensor<6xi32>
  return %r : tensor<6xi32>
}

// -----

// ONLY: 21 22
// CHECK: error: 'tosa.pad' op mixes element types: pad_const holds i32, but input holds f32 [tosa-pad-element-type]
func.func @padding_value_of_another_type(%x: tensor<4xf32>, %value: tensor<1xi32>) -> tensor<6xf32> {
  %r = tosa.pad %x {padding = [1, 1], pad_const = %value : tensor<1xi32>} : (tensor<4xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// -----

// CHECK: error: 'tosa.pad' op has the wrong result shape: result.shape[0] is 6, but must be 1 + 4 + 2 = 7 [tosa-pad-shape]
func.func @pad_result(%x: tensor<4xf32>) -> tensor<6xf32> {
  %r = tosa.pad %x {padding = [1, 2]} : (tensor<4xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// -----

// NEAR-MISS: tosa-pad-parameters tosa-pad-element-type tosa-pad-shape
func.func @pad_on_one_side(%x: tensor<4xf32>) -> tensor<6xf32> {
  %r = tosa.pad %x {padding = [0, 2]} : (tensor<4xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// -----

// CHECK: error: 'tosa.reshape' op has a negative extent in its target: {{(new_)?}}shape[0] is -2, but must be at least 0 [tosa-reshape-target]
func.func @reshape_to_minus_two(%x: tensor<6xf32>) -> tensor<?x3xf32> {
  %r = tosa.reshape %x {shape = [-2, 3]} : (tensor<6xf32>) -> tensor<?x3xf32>
  return %r : tensor<?x3xf32>
}

// -----

// ONLY: 21 22
// CHECK: error: 'tosa.reshape' op leaves 2 extents of [-1, -1] to be inferred [tosa-reshape-target]
func.func @reshape_infers_two(%x: tensor<6xf32>) -> tensor<?x?xf32> {
  %r = tosa.reshape %x {shape = [-1, -1]} : (tensor<6xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// -----

// ONLY: 21 22
// CHECK: error: 'tosa.reshape' op changes the element type from f32 to i32 [tosa-reshape-element-type]
func.func @reshape_changes_type(%x: tensor<6xf32>) -> tensor<2x3xi32> {
  %r = tosa.reshape %x {shape = [2, 3]} : (tensor<6xf32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}

// -----

// CHECK: error: 'tosa.reshape' op changes the element count: size(input) is 6, but must be 2 * 4 = 8 [tosa-reshape-shape]
func.func @reshape_adds_elements(%x: tensor<6xf32>) -> tensor<2x4xf32> {
  %hidden_x = tensor.cast %x : tensor<6xf32> to tensor<?xf32>
  %r = tosa.reshape %hidden_x {shape = [2, 4]} : (tensor<?xf32>) -> tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}

// -----

// CHECK: error: 'tosa.reshape' op changes the element count: size(input) is 6, but must be a multiple of 4{{.*}} [tosa-reshape-shape]
func.func @reshape_leaves_remainder(%x: tensor<6xf32>) -> tensor<?x4xf32> {
  %hidden_x = tensor.cast %x : tensor<6xf32> to tensor<?xf32>
  %r = tosa.reshape %hidden_x {shape = [-1, 4]} : (tensor<?xf32>) -> tensor<?x4xf32>
  return %r : tensor<?x4xf32>
}

// -----

// CHECK: error: 'tosa.reshape' op changes the element count: {{.*}} is 2 * 4 = 8, but must be a multiple of 3 (input.shape[1]) [tosa-reshape-shape]
func.func @reshape_fits_no_batch(%x: tensor<?x3xf32>) -> tensor<2x4xf32> {
  %r = tosa.reshape %x {shape = [2, 4]} : (tensor<?x3xf32>) -> tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}

// -----

// ONLY: 21 22
// CHECK: error: 'tosa.reshape' op has the wrong result shape: result.shape[0] is 3, but must be 2 (shape[0]) [tosa-reshape-shape]
func.func @reshape_misses_target(%x: tensor<6xf32>) -> tensor<3x2xf32> {
  %r = tosa.reshape %x {shape = [2, 3]} : (tensor<6xf32>) -> tensor<3x2xf32>
  return %r : tensor<3x2xf32>
}

// -----

// NEAR-MISS: tosa-reshape-target tosa-reshape-element-type tosa-reshape-shape
func.func @reshape_infers_one(%x: tensor<6xf32>) -> tensor<2x3xf32> {
  %r = tosa.reshape %x {shape = [-1, 3]} : (tensor<6xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// -----

// NEAR-MISS: tosa-reshape-shape
func.func @reshape_to_rank_zero(%x: tensor<1x1xf32>) -> tensor<f32> {
  %r = tosa.reshape %x {shape = []} : (tensor<1x1xf32>) -> tensor<f32>
  return %r : tensor<f32>
}

// -----

// CHECK: error: 'tosa.reverse' op changes the element type from f32 to i32 [tosa-reverse-element-type]
func.func @reverse_changes_type(%x: tensor<4xf32>) -> tensor<4xi32> {
  %r = tosa.reverse %x {axis = 0} : (tensor<4xf32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// -----

// NEAR-MISS: tosa-reverse-element-type
func.func @reverse_keeps_type(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = tosa.reverse %x {axis = 0} : (tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----

// CHECK: error: 'tosa.slice' op has a list that does not match the rank: len(start) is 1, but must be 2 (rank(input)) [tosa-slice-parameters]
func.func @slice_lists_too_short(%x: tensor<4x4xf32>) -> tensor<2xf32> {
  %hidden_x = tensor.cast %x : tensor<4x4xf32> to tensor<*xf32>
  %r = tosa.slice %hidden_x {start = [0], size = [2]} : (tensor<*xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// CHECK: error: 'tosa.slice' op has lists of unequal length: len(size) is 1, but must be 2 (len(start)) [tosa-slice-parameters]
func.func @slice_lists_differ(%x: tensor<*xf32>) -> tensor<2xf32> {
  %r = tosa.slice %x {start = [0, 0], size = [2]} : (tensor<*xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// CHECK: error: 'tosa.slice' op starts before its input: start[0] is -2, but must be at least 0 [tosa-slice-parameters]
func.func @slice_starts_before(%x: tensor<4xf32>) -> tensor<2xf32> {
  %r = tosa.slice %x {start = [-2], size = [2]} : (tensor<4xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// CHECK: error: 'tosa.slice' op takes no elements: size[0] is 0, but must be at least 1 [tosa-slice-parameters]
func.func @slice_of_nothing(%x: tensor<4xf32>) -> tensor<?xf32> {
  %r = tosa.slice %x {start = [0], size = [0]} : (tensor<4xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// CHECK: error: 'tosa.slice' op reads past the end of its input: start[0] + size[0] is 3 + 2 = 5, but must be at most 4 (input.shape[0]) [tosa-slice-parameters]
func.func @slice_ends_after(%x: tensor<4xf32>) -> tensor<2xf32> {
  %r = tosa.slice %x {start = [3], size = [2]} : (tensor<4xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// CHECK: error: 'tosa.slice' op reads past the end of its input: start[0] is 4, but must be below 4 (input.shape[0]) [tosa-slice-parameters]
func.func @open_slice_starts_at_end(%x: tensor<4xf32>) -> tensor<?xf32> {
  %r = tosa.slice %x {start = [4], size = [-1]} : (tensor<4xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// CHECK: error: 'tosa.slice' op changes the element type from f32 to i32 [tosa-slice-element-type]
func.func @slice_changes_type(%x: tensor<4xf32>) -> tensor<2xi32> {
  %r = tosa.slice %x {start = [0], size = [2]} : (tensor<4xf32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// CHECK: error: 'tosa.slice' op has the wrong result shape: result.shape[0] is 3, but must be 2 (size[0]) [tosa-slice-shape]
func.func @slice_result(%x: tensor<4xf32>) -> tensor<3xf32> {
  %r = tosa.slice %x {start = [0], size = [2]} : (tensor<4xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// -----

// NEAR-MISS: tosa-slice-parameters tosa-slice-element-type tosa-slice-shape
func.func @slice_up_to_the_end(%x: tensor<4x4x4xf32>) -> tensor<4x1x?xf32> {
  %r = tosa.slice %x {start = [0, 3, 3], size = [4, 1, -1]} : (tensor<4x4x4xf32>) -> tensor<4x1x?xf32>
  return %r : tensor<4x1x?xf32>
}

// -----

// CHECK: error: 'tosa.tile' op has a bad multiple: multiples[0] is 0, but must be at least 1 [tosa-tile-multiples]
func.func @tile_zero_times(%x: tensor<4xf32>) -> tensor<?xf32> {
  %r = tosa.tile %x {multiples = [0]} : (tensor<4xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// CHECK: error: 'tosa.tile' op has a list that does not match the rank: len(multiples) is 1, but must be 2 (rank(input)) [tosa-tile-multiples]
func.func @tile_list_too_short(%x: tensor<4x4xf32>) -> tensor<*xf32> {
  %hidden_x = tensor.cast %x : tensor<4x4xf32> to tensor<*xf32>
  %r = tosa.tile %hidden_x {multiples = [2]} : (tensor<*xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// -----

// CHECK: error: 'tosa.tile' op changes the element type from f32 to i32 [tosa-tile-element-type]
func.func @tile_changes_type(%x: tensor<4xf32>) -> tensor<8xi32> {
  %r = tosa.tile %x {multiples = [2]} : (tensor<4xf32>) -> tensor<8xi32>
  return %r : tensor<8xi32>
}

// -----

// CHECK: error: 'tosa.tile' op has the wrong result shape: result.shape[0] is 6, but must be 4 * 2 = 8 [tosa-tile-shape]
func.func @tile_result(%x: tensor<4xf32>) -> tensor<6xf32> {
  %r = tosa.tile %x {multiples = [2]} : (tensor<4xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// -----

// CHECK: error: 'tosa.tile' op has the wrong result shape: result.shape[0] is 7, but must be a multiple of 2 (multiples[0]) [tosa-tile-shape]
func.func @tile_result_fits_no_input(%x: tensor<?xf32>) -> tensor<7xf32> {
  %r = tosa.tile %x {multiples = [2]} : (tensor<?xf32>) -> tensor<7xf32>
  return %r : tensor<7xf32>
}

// -----

// NEAR-MISS: tosa-tile-multiples tosa-tile-element-type tosa-tile-shape
func.func @tile_once_and_unknown_times(%x: tensor<4x3x?xf32>) -> tensor<4x9x6xf32> {
  %r = tosa.tile %x {multiples = [1, -1, 2]} : (tensor<4x3x?xf32>) -> tensor<4x9x6xf32>
  return %r : tensor<4x9x6xf32>
}

// -----

// CHECK: error: 'tosa.transpose' op has a list that does not match the rank: len(perms) is 2, but must be 3 (rank(input)) [tosa-transpose-permutation]
func.func @perms_too_short(%x: tensor<2x3x4xf32>) -> tensor<*xf32> {
  %hidden_x = tensor.cast %x : tensor<2x3x4xf32> to tensor<*xf32>
  %r = tosa.transpose %hidden_x {perms = [1, 0]} : (tensor<*xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// -----

// CHECK: error: 'tosa.transpose' op has a bad permutation: perms[0] is 2, but must be at most 1 [tosa-transpose-permutation]
func.func @perms_entry_equals_rank(%x: tensor<2x3xf32>) -> tensor<3x2xf32> {
  %r = tosa.transpose %x {perms = [2, 0]} : (tensor<2x3xf32>) -> tensor<3x2xf32>
  return %r : tensor<3x2xf32>
}

// -----

// ONLY: 21 22
// CHECK: error: 'tosa.transpose' op has a bad permutation: [1, 1] names dimension 1 twice [tosa-transpose-permutation]
func.func @perms_entry_repeats(%x: tensor<2x3xf32>) -> tensor<3x3xf32> {
  %r = tosa.transpose %x {perms = [1, 1]} : (tensor<2x3xf32>) -> tensor<3x3xf32>
  return %r : tensor<3x3xf32>
}

// -----

// CHECK: error: 'tosa.transpose' op changes the element type from f32 to i32 [tosa-transpose-element-type]
// CHECK: note: the result should be tensor<3x2xf32>; convert with tosa.cast
func.func @transpose_changes_type(%x: tensor<2x3xf32>) -> tensor<3x2xi32> {
  %r = tosa.transpose %x {perms = [1, 0]} : (tensor<2x3xf32>) -> tensor<3x2xi32>
  return %r : tensor<3x2xi32>
}

// -----

// CHECK: error: 'tosa.transpose' op has the wrong result shape: result.shape[0] is 4, but must be 3 (input.shape[1]) [tosa-transpose-shape]
func.func @transpose_by_inverse(%x: tensor<2x3x4xf32>) -> tensor<4x2x3xf32> {
  %r = tosa.transpose %x {perms = [1, 2, 0]} : (tensor<2x3x4xf32>) -> tensor<4x2x3xf32>
  return %r : tensor<4x2x3xf32>
}

// -----

// ONLY: 19 20
// CHECK: error: 'tosa.transpose' op changes the element count: size(result) is 9, but must be 6 (size(input)) [tosa-transpose-shape]
func.func @unknown_perms_change_count(%x: tensor<2x3xf32>, %perms: tensor<2xi32>) -> tensor<3x3xf32> {
  %r = tosa.transpose %x {perms = %perms : tensor<2xi32>} : (tensor<2x3xf32>) -> tensor<3x3xf32>
  return %r : tensor<3x3xf32>
}

// -----

// NEAR-MISS: tosa-transpose-permutation tosa-transpose-element-type tosa-transpose-shape
func.func @transpose_rotates(%x: tensor<2x3x4xf32>) -> tensor<3x4x2xf32> {
  %r = tosa.transpose %x {perms = [1, 2, 0]} : (tensor<2x3x4xf32>) -> tensor<3x4x2xf32>
  return %r : tensor<3x4x2xf32>
}

// -----

// NEAR-MISS: tosa-slice-parameters tosa-slice-shape
func.func @slice_size_is_the_dynamic_marker(%x: tensor<?xf32>) -> tensor<?xf32> {
  %r = tosa.slice %x {start = [0], size = [-9223372036854775808]} : (tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// CHECK: error: 'tosa.reshape' op has no possible result shape: {{(new_)?}}shape[0] is 0, but must be at least 1 [tosa-reshape-shape]
func.func @reshape_to_an_extent_of_zero(%x: tensor<?xf32>) -> tensor<?x3xf32> {
  %r = tosa.reshape %x {shape = [0, 3]} : (tensor<?xf32>) -> tensor<?x3xf32>
  return %r : tensor<?x3xf32>
}

// -----

// CHECK: error: 'tosa.pad' op has the wrong result shape: result.shape[0] is 3, but must be at least 2 + 2 = 4 [tosa-pad-shape]
func.func @padding_alone_exceeds_the_result(%x: tensor<?xf32>) -> tensor<3xf32> {
  %r = tosa.pad %x {padding = [2, 2]} : (tensor<?xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// -----

// CHECK: error: 'tosa.concat' op has the wrong result shape: result.shape[0] is 3, but must be at least 5 (inputs[1].shape[0]) [tosa-concat-shape]
func.func @known_input_exceeds_the_concat(%x: tensor<?xf32>, %y: tensor<5xf32>) -> tensor<3xf32> {
  %r = tosa.concat %x, %y {axis = 0} : (tensor<?xf32>, tensor<5xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}
