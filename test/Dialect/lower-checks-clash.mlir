// RUN: guard-opt %s --guard-lower-checks --verify-diagnostics

// expected-error @below {{the name @guardFail belongs to Guard's runtime}}
// expected-note @below {{rename this symbol}}
func.func @guardFail(%holds: i1) {
  guard.require %holds else "is false" rule "holds"
  return
}
