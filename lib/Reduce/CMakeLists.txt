add_guard_library(GuardReduce
  Redaction.cpp
  Slice.cpp
  USES GuardSupport)
