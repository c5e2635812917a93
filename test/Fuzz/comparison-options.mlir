// The first input has equal arguments, so one trial misses the swap. This seed
// keeps the program valid on every release.
// DEFINE: %{fuzz} = guard-fuzz %s %faulty --pass-pipeline=faulty-walk --values --seed=1 --cases=1 --need-predicted=0 --need-changed=false
// RUN: %{fuzz} | grep 'gave a wrong result'
// RUN: %{fuzz} --trials=1 | not grep 'gave a wrong result'
// RUN: %{fuzz} --max-work=1 | grep 'needs more work than allowed'
// RUN: not %{fuzz} --trials=0 2>&1 | grep 'must be above 0'

func.func @f(%x: tensor<i32>, %y: tensor<i32>) -> tensor<i32> {
  %r = tosa.sub %x, %y {fault = "swap-operands"} : (tensor<i32>, tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
