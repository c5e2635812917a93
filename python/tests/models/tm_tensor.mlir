func.func @cumsum(%x: tensor<2x?xi32>, %start: tensor<2xi32>) -> tensor<2x?xi32> {
  %r:2 = tm_tensor.scan dimension(1) inclusive(true) ins(%x : tensor<2x?xi32>) outs(%x, %start : tensor<2x?xi32>, tensor<2xi32>) {
  ^bb0(%a: i32, %b: i32):
    %s = arith.addi %a, %b : i32
    tm_tensor.yield %s : i32
  } -> tensor<2x?xi32>, tensor<2xi32>
  return %r#0 : tensor<2x?xi32>
}

func.func @countdown(%x: tensor<3xi32>, %start: tensor<i32>) -> (tensor<3xi32>, tensor<i32>) {
  %r:2 = "tm_tensor.scan"(%x, %x, %start) <{dimension = 0 : i64, inclusive = false, operandSegmentSizes = array<i32: 1, 2>}> ({
  ^bb0(%a: i32, %b: i32):
    %s = arith.subi %a, %b : i32
    "tm_tensor.yield"(%s) : (i32) -> ()
  }) : (tensor<3xi32>, tensor<3xi32>, tensor<i32>) -> (tensor<3xi32>, tensor<i32>)
  return %r#0, %r#1 : tensor<3xi32>, tensor<i32>
}

func.func @subtract_at(%x: tensor<5x3xi32>, %rows: tensor<?x1xi64>, %updates: tensor<?x1x3xi32>) -> tensor<5x3xi32> {
  %r = tm_tensor.scatter {dimension_map = array<i64: 0>} unique_indices(false) ins(%updates, %rows : tensor<?x1x3xi32>, tensor<?x1xi64>) outs(%x : tensor<5x3xi32>) {
  ^bb0(%update: i32, %old: i32):
    %s = arith.subi %old, %update : i32
    tm_tensor.yield %s : i32
  } -> tensor<5x3xi32> loc("put")
  return %r : tensor<5x3xi32>
}

func.func @sort(%x: tensor<2x?xf32>, %tags: tensor<2x?xi64>) -> (tensor<2x?xf32>, tensor<2x?xi64>) {
  %r:2 = tm_tensor.sort dimension(1) outs(%x, %tags : tensor<2x?xf32>, tensor<2x?xi64>) {
  ^bb0(%a: f32, %b: f32, %i: i64, %j: i64):
    %c = arith.cmpf ole, %a, %b : f32
    tm_tensor.yield %c : i1
  } -> tensor<2x?xf32>, tensor<2x?xi64>
  return %r#0, %r#1 : tensor<2x?xf32>, tensor<2x?xi64>
}

func.func @largest(%x: tensor<6xf32>, %floor: tensor<3xf32>, %none: tensor<3xi32>) -> (tensor<3xf32>, tensor<3xi32>) {
  %r:2 = tm_tensor.topk dimension(0) ins(%x : tensor<6xf32>) outs(%floor, %none : tensor<3xf32>, tensor<3xi32>) {
  ^bb0(%a: f32, %b: f32):
    %c = arith.cmpf ogt, %a, %b : f32
    tm_tensor.yield %c : i1
  } -> tensor<3xf32>, tensor<3xi32>
  return %r#0, %r#1 : tensor<3xf32>, tensor<3xi32>
}
