add_guard_library(GuardWrap
  Bisection.cpp
  ForeignModule.cpp
  Harness.cpp
  LiveLog.cpp
  Reader.cpp
  Recovery.cpp
  Tool.cpp
  ToolRunner.cpp
  Triage.cpp
  Validator.cpp
  USES GuardRobust GuardUpgrade)
