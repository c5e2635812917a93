add_guard_library(GuardWrap
  Bisection.cpp
  ForeignModule.cpp
  Harness.cpp
  LiveLog.cpp
  Reader.cpp
  Reading.cpp
  Recovery.cpp
  Tool.cpp
  ToolRunner.cpp
  Trace.cpp
  TraceCheck.cpp
  TrackedModule.cpp
  Triage.cpp
  Validator.cpp
  USES GuardRobust GuardUpgrade)
