add_guard_library(GuardInput
  Chunks.cpp
  ForeignAttributes.cpp
  ForeignContainers.cpp
  GivenProperties.cpp
  Input.cpp
  Parse.cpp
  ReadFile.cpp
  Refusals.cpp
  SourceLines.cpp
  UnreadProperties.cpp
  USES GuardCompat GuardProcess)
