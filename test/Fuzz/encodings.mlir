// Files are read as guard-opt reads them.
// RUN: %python -c "open('%t.mlir', 'w', encoding='utf-8-sig').write(open('%s').read())"
// RUN: guard-fuzz %t.mlir --pass-pipeline=cse --cases=12
// RUN: %python -c "open('%t.mlir', 'w', encoding='utf-16').write(open('%s').read())"
// RUN: guard-fuzz %t.mlir --pass-pipeline=cse --cases=12

// RUN: gzip -c %s > %t.mlir
// RUN: not guard-fuzz %t.mlir --pass-pipeline=cse --cases=12 2>&1 | FileCheck %s --check-prefix=PACKED
// PACKED: is compressed with gzip; unpack it first

// RUN: sed 's/tosa[.]exp %%x/"tosa.exp"(%%x) <{base = 2}>/' %s > %t.mlir
// RUN: not guard-fuzz %t.mlir --pass-pipeline=cse --cases=12 2>&1 | FileCheck %s --check-prefix=LOST
// LOST: cannot read {{.*}}tosa.exp

func.func @main(%x: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %0 = tosa.exp %x : (tensor<2xf32>) -> tensor<2xf32>
  %1 = tosa.exp %x : (tensor<2xf32>) -> tensor<2xf32>
  return %0, %1 : tensor<2xf32>, tensor<2xf32>
}
