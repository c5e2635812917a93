// RUN: %check-rules %s

// CHECK: error: 'tosa.{{int_?div}}' op divides by zero: input2 is 0{{.*}} [tosa-division-by-zero]
func.func @splat(%x: tensor<2xi32>) -> tensor<2xi32> {
  %d = tosa.const dense<0> : tensor<2xi32>
  %r = tosa.intdiv %x, %d : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// CHECK: error: 'tosa.{{int_?div}}' op divides by zero: input2[1] is 0{{.*}} [tosa-division-by-zero]
func.func @dense(%x: tensor<2xi32>) -> tensor<2xi32> {
  %d = arith.constant dense<[3, 0]> : tensor<2xi32>
  %r = tosa.intdiv %x, %d : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// CHECK: error: 'tosa.{{int_?div}}' op divides by zero: input2[1] is 0{{.*}} [tosa-division-by-zero]
func.func @resource(%x: tensor<2xi32>) -> tensor<2xi32> {
  %d = tosa.const dense_resource<divisors> : tensor<2xi32>
  %r = tosa.intdiv %x, %d : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
{-# dialect_resources: {builtin: {divisors: "0x040000000300000000000000"}} #-}

// -----

func.func @elided_is_unknown(%x: tensor<2xi32>) -> tensor<2xi32> {
  %d = tosa.const dense_resource<__elided__> : tensor<2xi32>
  %r = tosa.intdiv %x, %d : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// CHECK: error: 'tosa.{{int_?div}}' op divides by zero: input2[0] is 0{{.*}} [tosa-division-by-zero]
func.func @sparse_with_a_gap(%x: tensor<2xi32>) -> tensor<2xi32> {
  %d = tosa.const sparse<[[1]], [3]> : tensor<2xi32>
  %r = tosa.intdiv %x, %d : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

func.func @sparse_without_a_gap(%x: tensor<2xi32>) -> tensor<2xi32> {
  %d = tosa.const sparse<[[1], [0]], [3, 4]> : tensor<2xi32>
  %r = tosa.intdiv %x, %d : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// CHECK: error: 'tosa.{{int_?div}}' op divides by zero: {{.*}}input2{{.*}} is 0{{.*}} [tosa-division-by-zero]
func.func @large_sparse(%x: tensor<1000000000xi32>) -> tensor<1000000000xi32> {
  %d = tosa.const sparse<[[1]], [3]> : tensor<1000000000xi32>
  %r = tosa.intdiv %x, %d : (tensor<1000000000xi32>, tensor<1000000000xi32>) -> tensor<1000000000xi32>
  return %r : tensor<1000000000xi32>
}

// -----

// CHECK: error: 'tosa.arithmetic_right_shift' op shifts out of range: input2 is 200, but must be at most 7 [tosa-shift-range]
func.func @unsigned_is_not_negative(%x: tensor<2xui8>) -> tensor<2xui8> {
  %y = tosa.const dense<200> : tensor<2xui8>
  %r = tosa.arithmetic_right_shift %x, %y {round = false} : (tensor<2xui8>, tensor<2xui8>) -> tensor<2xui8>
  return %r : tensor<2xui8>
}
