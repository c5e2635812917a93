add_guard_library(GuardReduce
  Redaction.cpp
  Reducer.cpp
  Slice.cpp
  USES GuardCompat)
