// Time spent suspended, as after Ctrl-Z, does not count towards the limit.
// RUN: %python %S/Inputs/suspend.py %s %faulty --pass-pipeline='builtin.module(faulty-walk)'

func.func @main() attributes {fault = "nap"} {
  return
}
