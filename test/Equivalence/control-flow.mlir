// RUN: %spell %s > %t
// RUN: guard-eval %t | FileCheck %t

// CHECK: @doubles_until_ten: [16]
func.func @doubles_until_ten() -> tensor<i32> {
  %one = tosa.const dense<1> : tensor<i32>
  %r = "tosa.while_loop"(%one) ({
  ^bb0(%x: tensor<i32>):
    %ten = tosa.const dense<10> : tensor<i32>
    %more = tosa.greater %ten, %x : (tensor<i32>, tensor<i32>) -> tensor<i1>
    tosa.yield %more : tensor<i1>
  }, {
  ^bb0(%x: tensor<i32>):
    %y = func.call @twice(%x) : (tensor<i32>) -> tensor<i32>
    tosa.yield %y : tensor<i32>
  }) : (tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
func.func @twice(%x: tensor<i32>) -> tensor<i32> {
  %y = tosa.add %x, %x : (tensor<i32>, tensor<i32>) -> tensor<i32>
  return %y : tensor<i32>
}

// CHECK: @takes_else: [-3]
func.func @takes_else() -> tensor<i32> {
  %no = tosa.const dense<false> : tensor<i1>
  %three = tosa.const dense<3> : tensor<i32>
  %r = "tosa.cond_if"(%no, %three) ({
  ^bb0(%x: tensor<i32>):
    tosa.yield %x : tensor<i32>
  }, {
  ^bb0(%x: tensor<i32>):
    %y = tosa.negate %x : (tensor<i32>) -> tensor<i32>
    tosa.yield %y : tensor<i32>
  }) : (tensor<i1>, tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}

// CHECK: @recurses: stopped: its calls nest too deeply
func.func @recurses() -> i32 {
  %r = func.call @recurses() : () -> i32
  return %r : i32
}

// -----

// ONLY: 22
// CHECK: @variable: [1, 2] [2, 4]
tosa.variable @v = dense<[1, 2]> : tensor<2xi32>
func.func @variable() -> (tensor<2xi32>, tensor<2xi32>) {
  %a = tosa.variable_read @v : tensor<2xi32>
  %b = tosa.add %a, %a : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  tosa.variable_write @v, %b : tensor<2xi32>
  %c = tosa.variable_read @v : tensor<2xi32>
  return %a, %c : tensor<2xi32>, tensor<2xi32>
}

// CHECK: @shapes: [7, 7, 7, 7, 7, 7]
func.func @shapes() -> tensor<?xi32> {
  %x = tosa.const dense<7> : tensor<3xi32>
  %n = "tosa.dim"(%x) <{axis = 0 : i32}> : (tensor<3xi32>) -> !tosa.shape<1>
  %eight = "tosa.exp2_shape"(%n) : (!tosa.shape<1>) -> !tosa.shape<1>
  %two = "tosa.div_floor_shape"(%eight, %n) : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %r = "tosa.tile"(%x, %two) : (tensor<3xi32>, !tosa.shape<1>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}

// -----

// ONLY: 19 20
// CHECK: @variable: [1, 2]
tosa.variable @v = dense<[1, 2]> : tensor<2xi32>
func.func @variable() -> tensor<2xi32> {
  %a = tosa.variable.read @v : tensor<2xi32>
  return %a : tensor<2xi32>
}
