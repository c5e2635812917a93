add_guard_library(GuardLowering LINALG
  Conversions.cpp
  Expansions.cpp
  Extremes.cpp
  LinalgBuilder.cpp
  OwnLowering.cpp
  Pipelines.cpp
  PlainElements.cpp
  Preparation.cpp
  Resize.cpp
  Shapes.cpp
  TransposeConv.cpp
  ZeroPoints.cpp
  USES GuardRules)
