// RUN: %check-rules %s

// CHECK: error: 'tosa.{{int_?div}}' op divides by zero: input2[1] is 0{{.*}} [tosa-division-by-zero]
func.func @difference(%x: tensor<2xi32>) -> tensor<2xi32> {
  %a = tosa.const dense<[2, 3]> : tensor<2xi32>
  %b = tosa.const dense<3> : tensor<1xi32>
  %d = tosa.sub %a, %b : (tensor<2xi32>, tensor<1xi32>) -> tensor<2xi32>
  %r = tosa.intdiv %x, %d : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// CHECK: error: 'tosa.{{int_?div}}' op divides by zero: input2[0] is 0{{.*}} [tosa-division-by-zero]
func.func @quotient_truncates(%x: tensor<2xi32>) -> tensor<2xi32> {
  %a = tosa.const dense<[-1, 4]> : tensor<2xi32>
  %b = tosa.const dense<2> : tensor<2xi32>
  %d = tosa.intdiv %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %r = tosa.intdiv %x, %d : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

func.func @maximum_removes_the_zero(%x: tensor<2xi32>) -> tensor<2xi32> {
  %a = tosa.const dense<[0, 3]> : tensor<2xi32>
  %b = tosa.const dense<1> : tensor<2xi32>
  %d = tosa.maximum %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %r = tosa.intdiv %x, %d : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// CHECK: error: 'tosa.{{int_?div}}' op divides by zero: input2[1] is 0{{.*}} [tosa-division-by-zero]
func.func @narrowing_drops_high_bits(%x: tensor<2xi32>) -> tensor<2xi32> {
  %a = tosa.const dense<[255, 256]> : tensor<2xi32>
  %byte = tosa.cast %a : (tensor<2xi32>) -> tensor<2xi8>
  %d = tosa.cast %byte : (tensor<2xi8>) -> tensor<2xi32>
  %r = tosa.intdiv %x, %d : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// CHECK: error: 'tosa.{{int_?div}}' op divides by zero: input2 is 0{{.*}} [tosa-division-by-zero]
func.func @half_rounds_to_even(%x: tensor<2xi32>) -> tensor<2xi32> {
  %a = tosa.const dense<0.5> : tensor<2xf32>
  %d = tosa.cast %a : (tensor<2xf32>) -> tensor<2xi32>
  %r = tosa.intdiv %x, %d : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

func.func @more_than_half_rounds_up(%x: tensor<2xi32>) -> tensor<2xi32> {
  %a = tosa.const dense<0.75> : tensor<2xf32>
  %d = tosa.cast %a : (tensor<2xf32>) -> tensor<2xi32>
  %r = tosa.intdiv %x, %d : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// CHECK: error: 'tosa.cast' op converts NaN to i32: input is NaN [tosa-cast-nan]
func.func @infinity_minus_itself() -> tensor<2xi32> {
  %zero = tosa.const dense<0.0> : tensor<2xf32>
  %infinity = tosa.reciprocal %zero : (tensor<2xf32>) -> tensor<2xf32>
  %nan = tosa.sub %infinity, %infinity : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %r = tosa.cast %nan : (tensor<2xf32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// CHECK: error: 'tensor.empty' op has a negative size: {{.*}} is -6, but must be at least 0 [tensor-size]
func.func @scalar_arithmetic() -> tensor<?xf32> {
  %two = arith.constant 2 : i32
  %five = index.constant 5
  %wide = arith.index_cast %two : i32 to index
  %difference = index.sub %wide, %five
  %n = arith.muli %difference, %wide : index
  %r = tensor.empty(%n) : tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// CHECK: error: 'tensor.extract' op has an index out of range: indices[0] is 7, but must be below 7 (tensor.shape[0]) [tensor-index-range]
func.func @affine_apply(%x: tensor<7xf32>) -> f32 {
  %zero = arith.constant 0 : index
  %n = tensor.dim %x, %zero : tensor<7xf32>
  %i = affine.apply affine_map<(d)[s] -> (d ceildiv 2 + s mod 4)>(%n)[%n]
  %r = tensor.extract %x[%i] : tensor<7xf32>
  return %r : f32
}
