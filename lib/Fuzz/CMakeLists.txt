add_guard_library(GuardFuzz
  Campaign.cpp
  Cases.cpp
  Damage.cpp
  Judge.cpp
  Loosen.cpp
  ProgramBuilder.cpp
  Recipes/Elementwise.cpp
  Recipes/Layout.cpp
  Recipes/Products.cpp
  Recipes/Structure.cpp
  Recipes/Tensor.cpp
  Sites.cpp
  Subject.cpp
  Summary.cpp
  Triage.cpp
  USES GuardRobust)
