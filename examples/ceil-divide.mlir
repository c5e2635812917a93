func.func @tiles(%n: i32) -> i32 {
  %size = arith.constant 48 : i32
  %count = arith.ceildivui %n, %size : i32
  return %count : i32
}
