add_guard_library(GuardDialect
  Bytecode.cpp
  GuardDialect.cpp
  GuardOps.cpp
  LowerChecks.cpp
  Simplify.cpp
  Insertion/EmptyBroadcast.cpp
  Insertion/InsertChecks.cpp
  Insertion/Prover.cpp
  Insertion/Quantity.cpp
  Insertion/ScalarBuilder.cpp
  Insertion/Scan.cpp
  USES GuardRules)
add_dependencies(GuardDialect GuardDialectIncGen)
