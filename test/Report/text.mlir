// A name in a message cannot forge a line of the report, or steer a terminal.
// RUN: not guard-opt %s --diagnostics-file=%t 2> /dev/null
// RUN: FileCheck %s < %t

func.func @main() {
  // CHECK: error: 'func.call' op 'é\0Ab\1B[2J\C2\9B\E2\80\AEc' does not reference a valid function
  call @"é\0Ab\1B[2J\C2\9B\E2\80\AEc"() : () -> ()
  return
}
