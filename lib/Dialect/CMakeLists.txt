add_guard_library(GuardDialect
  Bytecode.cpp
  GuardDialect.cpp
  GuardOps.cpp
  Simplify.cpp
  USES GuardRules)
add_dependencies(GuardDialect GuardDialectIncGen)
