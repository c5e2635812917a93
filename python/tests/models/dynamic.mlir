// One TOSA op each, with extents that only run time knows.

func.func @add(%a: tensor<?xf32>, %b: tensor<?xf32>) -> tensor<?xf32> {
  %r = tosa.add %a, %b : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @add2d(%a: tensor<?x?xi64>, %b: tensor<?x?xi64>) -> tensor<?x?xi64> {
  %r = tosa.add %a, %b : (tensor<?x?xi64>, tensor<?x?xi64>) -> tensor<?x?xi64> loc("sum_1"("net.py":7:3))
  return %r : tensor<?x?xi64>
}

func.func @select(%a: tensor<?x?xi1>, %b: tensor<?x?xi32>, %c: tensor<?x?xi32>) -> tensor<?x?xi32> {
  %r = tosa.select %a, %b, %c : (tensor<?x?xi1>, tensor<?x?xi32>, tensor<?x?xi32>) -> tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}

func.func @divide(%a: tensor<?xi32>, %b: tensor<?xi32>) -> tensor<?xi32> {
  %r = tosa.intdiv %a, %b : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}

func.func @matmul(%a: tensor<?x?x?xf32>, %b: tensor<?x?x?xf32>) -> tensor<?x?x?xf32> {
  %r = tosa.matmul %a, %b : (tensor<?x?x?xf32>, tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  return %r : tensor<?x?x?xf32>
}

func.func @gather(%a: tensor<?x?x?xf32>, %b: tensor<?x?xi32>) -> tensor<?x?x?xf32> {
  %r = tosa.gather %a, %b : (tensor<?x?x?xf32>, tensor<?x?xi32>) -> tensor<?x?x?xf32>
  return %r : tensor<?x?x?xf32>
}

func.func @concat(%a: tensor<?x?xi32>, %b: tensor<?x?xi32>) -> tensor<?x?xi32> {
  %r = tosa.concat %a, %b {axis = 0} : (tensor<?x?xi32>, tensor<?x?xi32>) -> tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}

func.func @reshape(%a: tensor<?x?xi32>) -> tensor<?x3xi32> {
  %r = tosa.reshape %a {shape = [-1, 3]} : (tensor<?x?xi32>) -> tensor<?x3xi32>
  return %r : tensor<?x3xi32>
}

func.func @sum(%a: tensor<?x?xf32>) -> tensor<?x1xf32> {
  %r = tosa.reduce_sum %a {axis = 1} : (tensor<?x?xf32>) -> tensor<?x1xf32>
  return %r : tensor<?x1xf32>
}

func.func @product(%a: tensor<?x?xf32>) -> tensor<?x1xf32> {
  %r = tosa.reduce_product %a {axis = 1} : (tensor<?x?xf32>) -> tensor<?x1xf32>
  return %r : tensor<?x1xf32>
}

func.func @any(%a: tensor<?x?xi1>) -> tensor<?x1xi1> {
  %r = tosa.reduce_any %a {axis = 1} : (tensor<?x?xi1>) -> tensor<?x1xi1>
  return %r : tensor<?x1xi1>
}

func.func @all(%a: tensor<?x?xi1>) -> tensor<?x1xi1> {
  %r = tosa.reduce_all %a {axis = 1} : (tensor<?x?xi1>) -> tensor<?x1xi1>
  return %r : tensor<?x1xi1>
}

func.func @max(%a: tensor<?x?xi32>) -> tensor<?x1xi32> {
  %r = tosa.reduce_max %a {axis = 1} : (tensor<?x?xi32>) -> tensor<?x1xi32>
  return %r : tensor<?x1xi32>
}

func.func @min(%a: tensor<?x?xi32>) -> tensor<?x1xi32> {
  %r = tosa.reduce_min %a {axis = 1} : (tensor<?x?xi32>) -> tensor<?x1xi32>
  return %r : tensor<?x1xi32>
}

func.func @argmax(%a: tensor<?x?xf32>) -> tensor<?xi32> {
  %r = tosa.argmax %a {axis = 1} : (tensor<?x?xf32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}
