add_guard_library(GuardReduce
  Redaction.cpp
  Reducer.cpp
  Retyping.cpp
  Slice.cpp
  Structure.cpp
  USES GuardCompat GuardProcess)
