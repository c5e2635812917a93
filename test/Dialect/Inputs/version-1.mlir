// The source of version-1.mlirbc, which MLIR 19 wrote and which never changes.
// It uses no dialect whose own encoding differs between releases.
%a, %b, %c = builtin.unrealized_conversion_cast to index, index, i1
%0 = guard.equal %a, %b : index else "{0} is not {1}" rule "equal" protects "tosa.matmul"
%1 = guard.broadcastable %a, %b : index else "m" rule "broadcastable"
%2 = guard.in_range %a from %b below %b : index else "m" rule "in-range"
%3 = guard.require %c (%a : index) else "{0}" rule "require"
%4 = guard.after %0, %1 pass %a : index
