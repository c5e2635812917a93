add_guard_library(GuardInput
  ForeignAttributes.cpp
  GivenProperties.cpp
  Input.cpp
  ReadFile.cpp
  Refusals.cpp
  SourceLines.cpp
  UnreadProperties.cpp
  USES GuardCompat GuardProcess)
