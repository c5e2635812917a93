add_guard_library(GuardCheck
  Checker.cpp
  Contracts.cpp
  Facts.cpp
  OpCheck.cpp
  Operands.cpp
  Rule.cpp
  RuleSelection.cpp
  ValueArithmetic.cpp
  ValueFlow.cpp
  WellFormed.cpp
  USES GuardSemantics)
