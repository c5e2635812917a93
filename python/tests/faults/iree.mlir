// TITLE: A slice ignores a negative stride
// OPTIONS: compiler="iree:llvm-cpu"
// INPUTS: np.int32([[0, 1], [2, 3], [4, 5]])
// SHOWS: at [0, 0]: expected 4, got 0
func.func @main(%a: tensor<3x2xi32>) -> tensor<3x2xi32> {
  %r = tensor.extract_slice %a[2, 0] [3, 2] [-1, 1] : tensor<3x2xi32> to tensor<3x2xi32>
  return %r : tensor<3x2xi32>
}
// -----
// TITLE: So does the insertion of one
// OPTIONS: compiler="iree:llvm-cpu"
// INPUTS: np.int32([1, 2, 3]), np.int32([0, 0, 0])
// SHOWS: at [0]: expected 3, got 1
func.func @main(%a: tensor<3xi32>, %b: tensor<3xi32>) -> tensor<3xi32> {
  %r = tensor.insert_slice %a into %b[2] [3] [-1] : tensor<3xi32> into tensor<3xi32>
  return %r : tensor<3xi32>
}
// -----
// TITLE: A power of a negative base, or of 0, is NaN
// OPTIONS: compiler="iree:llvm-cpu"
// INPUTS: np.float32([-2, 0]), np.float32([3, 0])
// SHOWS: at [0]: expected -8, got nan
func.func @main(%a: tensor<2xf32>, %b: tensor<2xf32>) -> tensor<2xf32> {
  %r = math.powf %a, %b : tensor<2xf32>
  return %r : tensor<2xf32>
}
// -----
// TITLE: So is one with an integer exponent
// OPTIONS: compiler="iree:llvm-cpu"
// INPUTS: np.float32([-2, 0]), np.int32([3, 0])
// SHOWS: at [0]: expected -8, got nan
func.func @main(%a: tensor<2xf32>, %b: tensor<2xi32>) -> tensor<2xf32> {
  %r = math.fpowi %a, %b : tensor<2xf32>, tensor<2xi32>
  return %r : tensor<2xf32>
}
// -----
// TITLE: The angle of two infinities is NaN
// OPTIONS: compiler="iree:llvm-cpu"
// INPUTS: np.float32([np.inf, 1]), np.float32([np.inf, 1])
// SHOWS: expected 0.785398185, got nan
func.func @main(%a: tensor<2xf32>, %b: tensor<2xf32>) -> tensor<2xf32> {
  %r = math.atan2 %a, %b : tensor<2xf32>
  return %r : tensor<2xf32>
}
// -----
// TITLE: asinh of a negative number cancels
// OPTIONS: compiler="iree:llvm-cpu"
// INPUTS: np.float16([-128, 1])
// SHOWS: expected -5.546875, got -inf
func.func @main(%a: tensor<2xf16>) -> tensor<2xf16> {
  %r = math.asinh %a : tensor<2xf16>
  return %r : tensor<2xf16>
}
// -----
// TITLE: acosh has a value below its domain
// OPTIONS: compiler="iree:llvm-cpu"
// INPUTS: np.float16([-128, 2])
// SHOWS: expected nan, got -inf
func.func @main(%a: tensor<2xf16>) -> tensor<2xf16> {
  %r = math.acosh %a : tensor<2xf16>
  return %r : tensor<2xf16>
}
// -----
// TITLE: The cube root of infinity is NaN
// OPTIONS: compiler="iree:llvm-cpu"
// INPUTS: np.float32([np.inf, 8])
// SHOWS: expected inf, got nan
func.func @main(%a: tensor<2xf32>) -> tensor<2xf32> {
  %r = math.cbrt %a : tensor<2xf32>
  return %r : tensor<2xf32>
}
// -----
// TITLE: cosh and sinh of f16 overflow too early
// OPTIONS: compiler="iree:llvm-cpu"
// INPUTS: np.float16([11.5, 1])
// SHOWS: got inf
func.func @main(%a: tensor<2xf16>) -> tensor<2xf16> {
  %r = math.cosh %a : tensor<2xf16>
  return %r : tensor<2xf16>
}
// -----
// TITLE: The sine and cosine of a large number are infinite
// OPTIONS: compiler="iree:llvm-cpu"
// INPUTS: np.float32([-3.4028235e38, 1])
// SHOWS: inf
func.func @main(%a: tensor<2xf32>) -> tensor<2xf32> {
  %r = math.sin %a : tensor<2xf32>
  return %r : tensor<2xf32>
}
// -----
// TITLE: The maximum of negative infinities is finite
// OPTIONS: compiler="iree:llvm-cpu"
// INPUTS: np.float32([-np.inf, -np.inf])
// SHOWS: expected -inf, got -3.40282347e+38
func.func @main(%a: tensor<2xf32>) -> tensor<1xf32> {
  %r = "tosa.reduce_max"(%a) <{axis = 0 : i32}> : (tensor<2xf32>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}
// -----
// TITLE: ctlz of i8 counts 32 bits
// OPTIONS: compiler="iree:vmvx"
// INPUTS: np.int8([111, 1])
// SHOWS: at [0]: expected 1, got 25
func.func @main(%a: tensor<2xi8>) -> tensor<2xi8> {
  %r = math.ctlz %a : tensor<2xi8>
  return %r : tensor<2xi8>
}
