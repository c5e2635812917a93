add_guard_library(GuardLowering
  Conversions.cpp
  Extremes.cpp
  LinalgBuilder.cpp
  OwnLowering.cpp
  Pipelines.cpp
  PlainElements.cpp
  Preparation.cpp
  Resize.cpp
  TransposeConv.cpp
  USES GuardRules)
