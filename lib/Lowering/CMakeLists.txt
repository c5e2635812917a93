add_guard_library(GuardLowering
  Conversions.cpp
  Extremes.cpp
  LinalgBuilder.cpp
  Pipelines.cpp
  Resize.cpp
  USES GuardRules)
