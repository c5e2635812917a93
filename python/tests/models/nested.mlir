// Failures from deep inside, while memory is held, and faults that no rule covers.

func.func private @limited(%x: tensor<?xf32>, %step: index, %limit: index) -> tensor<?xf32> {
  %twice = arith.addf %x, %x : tensor<?xf32>
  guard.in_range %step below %limit : index else "step {0} is not below {1}" rule "step-limit"
  %r = arith.subf %twice, %x : tensor<?xf32>
  return %r : tensor<?xf32>
}

// Adds 1 to x, `steps` times. Odd steps call @limited.
func.func @deep(%x: tensor<?xf32>, %steps: index, %limit: index) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1.0 : f32
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %ones = tensor.splat %one[%n] : tensor<?xf32>
  %r = scf.for %step = %c0 to %steps step %c1 iter_args(%sum = %x) -> tensor<?xf32> {
    %next = arith.addf %sum, %ones : tensor<?xf32>
    %odd = arith.index_cast %step : index to i1
    %checked = scf.if %odd -> tensor<?xf32> {
      %same = func.call @limited(%next, %step, %limit) : (tensor<?xf32>, index, index) -> tensor<?xf32>
      scf.yield %same : tensor<?xf32>
    } else {
      scf.yield %next : tensor<?xf32>
    }
    scf.yield %checked : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}

func.func @zeros(%rows: index, %columns: index) -> tensor<?x?xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty(%rows, %columns) : tensor<?x?xf32>
  %r = linalg.fill ins(%zero : f32) outs(%empty : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

func.func @quotient(%a: i32, %b: i32) -> i32 {
  %r = arith.divsi %a, %b : i32
  return %r : i32
}

func.func @asserts(%holds: i1) {
  cf.assert %holds, "100%s of {0} \1B[2J"
  return
}

func.func @at(%x: tensor<?xf32>, %position: f32) -> f32 {
  %wide = arith.fptosi %position : f32 to i64
  %index = arith.index_cast %wide : i64 to index
  %r = tensor.extract %x[%index] : tensor<?xf32>
  return %r : f32
}

func.func @slice(%x: tensor<?xf32>, %start: index, %size: index, %step: index) -> tensor<?xf32> {
  %r = tensor.extract_slice %x[%start] [%size] [%step] : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @correlate(%x: tensor<?xf32>, %w: tensor<?xf32>, %out: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.conv_1d ins(%x, %w : tensor<?xf32>, tensor<?xf32>) outs(%out : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @plus(%a: tensor<?xf32>, %b: tensor<?xf32>) -> tensor<?xf32> {
  %r = arith.addf %a, %b : tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @three(%x: tensor<?xf32>) -> tensor<3xf32> {
  %r = tensor.cast %x : tensor<?xf32> to tensor<3xf32>
  return %r : tensor<3xf32>
}

func.func @fold(%x: tensor<?xf32>, %shape: tensor<2xindex>) -> tensor<?x?xf32> {
  %r = tensor.reshape %x(%shape) : (tensor<?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
