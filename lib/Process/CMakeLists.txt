add_guard_library(GuardProcess
  ErrorRelay.cpp
  FileUses.cpp
  IRTransfer.cpp
  Isolation.cpp
  Launcher.cpp
  Output.cpp
  Processes.cpp
  Reply.cpp
  ScratchFolder.cpp
  Workers.cpp
  USES GuardSupport)
