add_guard_library(GuardWrap
  ForeignModule.cpp
  Inquiry.cpp
  LiveLog.cpp
  Reader.cpp
  Tool.cpp
  ToolRunner.cpp
  USES GuardRobust GuardUpgrade)
