// For the calling convention: kinds of argument and result.

func.func @fixed(%x: tensor<?x3xi64> loc("tokens")) -> tensor<?x3xi64> {
  %r = tosa.add %x, %x : (tensor<?x3xi64>, tensor<?x3xi64>) -> tensor<?x3xi64>
  return %r : tensor<?x3xi64>
}

func.func @aliases(%x: tensor<?xi32>) -> (tensor<?xi32>, tensor<?xi32>, tensor<?xi32>, tensor<200xi32>) {
  %twice = arith.addi %x, %x : tensor<?xi32>
  %sevens = arith.constant dense<7> : tensor<200xi32>
  return %x, %twice, %twice, %sevens : tensor<?xi32>, tensor<?xi32>, tensor<?xi32>, tensor<200xi32>
}

func.func @overwrite(%x: tensor<4xi32>, %value: i32) -> tensor<4xi32> {
  %first = arith.constant 0 : index
  %r = tensor.insert %value into %x[%first] : tensor<4xi32>
  return %r : tensor<4xi32>
}

func.func @corner(%x: tensor<4x4xi32>) -> tensor<2x2xi32> {
  %r = tensor.extract_slice %x[1, 1] [2, 2] [1, 2] : tensor<4x4xi32> to tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

func.func @scalars(%n: index, %flag: i1, %x: tensor<f64>) -> (index, i1, tensor<f64>) {
  %true = arith.constant true
  %flipped = arith.xori %flag, %true : i1
  return %n, %flipped, %x : index, i1, tensor<f64>
}

func.func @count(%x: tensor<?xi1>) -> tensor<?xi32> {
  %r = arith.extui %x : tensor<?xi1> to tensor<?xi32>
  return %r : tensor<?xi32>
}

func.func @unsigned(%x: tensor<3xui8>) -> (tensor<3xf32>, tensor<3xui8>) {
  %r = tosa.cast %x : (tensor<3xui8>) -> tensor<3xf32>
  return %r, %x : tensor<3xf32>, tensor<3xui8>
}

func.func @nothing() {
  return
}

// Names that the C library, the runtime and C itself have other uses for.
func.func @malloc(%x: tensor<2xf32>) -> tensor<2xf32> {
  %r = func.call @guardFail(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

func.func private @guardFail(%x: tensor<2xf32>) -> tensor<2xf32> {
  %r = tosa.tanh %x : (tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

func.func @"\22}; #error \0A\C3\A9"(%x: i8) -> i8 {
  return %x : i8
}
