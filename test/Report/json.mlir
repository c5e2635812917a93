// DEFINE: %{entries} = %python %S/Inputs/entries.py

// Without a file, the report stands alone on standard error.
// RUN: not guard-opt %s --split-input-file --tensor-preverify --diagnostics-format=json 2> %t.json
// RUN: %{entries} %t.json | FileCheck %s --check-prefixes=RULE,PARSE

// RUN: not guard-opt %s --split-input-file %faulty --robust --pass-pipeline='builtin.module(func.func(faulty-pattern))' --diagnostics-format=json --diagnostics-file=%t.json 2>&1 | FileCheck %s --check-prefix=TEXT
// RUN: %{entries} %t.json | FileCheck %s --check-prefixes=RULE,CRASH,PARSE

// RUN: not guard-opt %s --split-input-file --tensor-preverify --diagnostics-file=%t.txt
// RUN: FileCheck %s --input-file=%t.txt --check-prefix=TEXT

// RUN: echo 'module {}' | guard-opt --tensor-preverify --diagnostics-format=json 2>&1 > /dev/null | FileCheck %s --check-prefix=EMPTY
// RUN: not guard-opt %t.missing --diagnostics-format=json 2> %t.json
// RUN: %{entries} %t.json | FileCheck %s --check-prefix=MISSING
// EMPTY: "version": 1,
// EMPTY: "findings": []
// MISSING: error line=None {{.*}}: cannot open input file

// TEXT: error: 'tensor.empty' op has a negative size: {{.*}} (node "a"b\0A") [tensor-size]
func.func @rule() -> tensor<?xf32> {
  %size = arith.constant -2 : index
  // RULE: error line={{[0-9]+}} rule='tensor-size' class='undefined' op='tensor.empty' node='a"b\n' pass=None pattern=None at_fault='input': 'tensor.empty' op has a negative size: sizes[0] is -2, but must be at least 0{{$}}
  %r = tensor.empty(%size) : tensor<?xf32> loc("a\"b\n"("model.py":7:1))
  return %r : tensor<?xf32>
}

// -----

func.func @crash(%x: f32) -> f32 {
  // CRASH: error line=[[@LINE+1]] rule=None class='crash' op='arith.negf' node=None pass='faulty-pattern' pattern='MarkedOpPattern' at_fault='pass'
  %r = arith.negf %x {fault = "abort"} : f32
  return %r : f32
}

// -----

// PARSE: error line=[[@LINE+1]] rule=None class=None {{.*}} at_fault='input': custom op 'nonsense' is unknown
nonsense
