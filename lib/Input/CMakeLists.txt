add_guard_library(GuardInput
  Chunks.cpp
  Conversion.cpp
  ForeignAttributes.cpp
  ForeignContainers.cpp
  GivenProperties.cpp
  Input.cpp
  OtherSpellings.cpp
  Parse.cpp
  ReadFile.cpp
  Refusals.cpp
  SourceLines.cpp
  TmTensorLoops.cpp
  TmTensorSyntax.cpp
  UnreadProperties.cpp
  USES GuardCompat GuardProcess)
