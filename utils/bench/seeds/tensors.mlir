// Sound programs on tensors, for the fuzzer to mutate.

func.func @product(%a: tensor<3x4xf32>, %b: tensor<4x5xf32>) -> tensor<3x5xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<3x5xf32>
  %start = linalg.fill ins(%zero : f32) outs(%empty : tensor<3x5xf32>) -> tensor<3x5xf32>
  %r = linalg.matmul ins(%a, %b : tensor<3x4xf32>, tensor<4x5xf32>) outs(%start : tensor<3x5xf32>) -> tensor<3x5xf32>
  return %r : tensor<3x5xf32>
}

// -----

func.func @shares(%x: tensor<2x6xf32>) -> tensor<2x6xf32> {
  %empty = tensor.empty() : tensor<2x6xf32>
  %r = linalg.softmax dimension(1) ins(%x : tensor<2x6xf32>) outs(%empty : tensor<2x6xf32>) -> tensor<2x6xf32>
  return %r : tensor<2x6xf32>
}

// -----

func.func @row_sums(%x: tensor<4x6xi32>, %start: tensor<4xi32>) -> tensor<4xi32> {
  %r = linalg.reduce ins(%x : tensor<4x6xi32>) outs(%start : tensor<4xi32>) dimensions = [1] (%item: i32, %sum: i32) {
    %next = arith.addi %item, %sum : i32
    linalg.yield %next : i32
  }
  return %r : tensor<4xi32>
}

// -----

func.func @blur(%x: tensor<1x6x6x2xf32>, %w: tensor<3x3x2x5xf32>, %start: tensor<1x4x4x5xf32>) -> tensor<1x4x4x5xf32> {
  %r = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x6x6x2xf32>, tensor<3x3x2x5xf32>) outs(%start : tensor<1x4x4x5xf32>) -> tensor<1x4x4x5xf32>
  return %r : tensor<1x4x4x5xf32>
}

// -----

func.func @frame(%x: tensor<2x3xf32>, %edge: f32) -> tensor<4x3xf32> {
  %r = tensor.pad %x low[1, 0] high[1, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %edge : f32
  } : tensor<2x3xf32> to tensor<4x3xf32>
  return %r : tensor<4x3xf32>
}

// -----

func.func @join(%a: tensor<2x3xi8>, %b: tensor<5x3xi8>) -> tensor<3x7xi8> {
  %both = tensor.concat dim(0) %a, %b : (tensor<2x3xi8>, tensor<5x3xi8>) -> tensor<7x3xi8>
  %empty = tensor.empty() : tensor<3x7xi8>
  %r = linalg.transpose ins(%both : tensor<7x3xi8>) outs(%empty : tensor<3x7xi8>) permutation = [1, 0]
  return %r : tensor<3x7xi8>
}

// -----

func.func @patch(%x: tensor<8x4xf32>, %at: index) -> tensor<8x4xf32> {
  %part = tensor.extract_slice %x[%at, 0] [2, 4] [1, 1] : tensor<8x4xf32> to tensor<2x4xf32>
  %root = math.sqrt %part : tensor<2x4xf32>
  %r = tensor.insert_slice %root into %x[3, 0] [2, 4] [1, 1] : tensor<2x4xf32> into tensor<8x4xf32>
  return %r : tensor<8x4xf32>
}

// -----

func.func @halve(%x: tensor<4xi32>, %limit: i32) -> tensor<4xi32> {
  %first = arith.constant 0 : index
  %two = arith.constant dense<2> : tensor<4xi32>
  %r = scf.while (%now = %x) : (tensor<4xi32>) -> tensor<4xi32> {
    %head = tensor.extract %now[%first] : tensor<4xi32>
    %more = arith.cmpi sgt, %head, %limit : i32
    scf.condition(%more) %now : tensor<4xi32>
  } do {
  ^bb0(%now: tensor<4xi32>):
    %next = arith.divsi %now, %two : tensor<4xi32>
    scf.yield %next : tensor<4xi32>
  }
  return %r : tensor<4xi32>
}

// -----

func.func @weigh(%x: tensor<3xf32>, %pick: i1) -> tensor<3xf16> {
  %weights = arith.constant dense<[0.5, 1.5, 2.5]> : tensor<3xf32>
  %squares = arith.mulf %weights, %weights : tensor<3xf32>
  %scaled = arith.mulf %x, %squares : tensor<3xf32>
  %chosen = arith.select %pick, %scaled, %x : tensor<3xf32>
  %r = arith.truncf %chosen : tensor<3xf32> to tensor<3xf16>
  return %r : tensor<3xf16>
}

// -----

func.func @tile(%x: tensor<8x6xf32>) -> tensor<2x3x4x2xf32> {
  %empty = tensor.empty() : tensor<2x3x4x2xf32>
  %r = linalg.pack %x inner_dims_pos = [0, 1] inner_tiles = [4, 2] into %empty : tensor<8x6xf32> -> tensor<2x3x4x2xf32>
  return %r : tensor<2x3x4x2xf32>
}

// -----

func.func @look_up(%table: tensor<1x5x3xf32>, %at: tensor<1x2xi32>) -> tensor<1x2xi32> {
  %rows = tosa.gather %table, %at : (tensor<1x5x3xf32>, tensor<1x2xi32>) -> tensor<1x2x3xf32>
  %r = tosa.argmax %rows {axis = 2 : i32} : (tensor<1x2x3xf32>) -> tensor<1x2xi32>
  return %r : tensor<1x2xi32>
}

// -----

func.func @spread(%n: i32, %start: tensor<6xi32>) -> tensor<6x2xi32> {
  %all = tensor.splat %n : tensor<6xi32>
  %sum = arith.addi %all, %start : tensor<6xi32>
  %empty = tensor.empty() : tensor<6x2xi32>
  %r = linalg.broadcast ins(%sum : tensor<6xi32>) outs(%empty : tensor<6x2xi32>) dimensions = [1]
  return %r : tensor<6x2xi32>
}
