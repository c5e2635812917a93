add_guard_library(GuardDriver
  Chunk.cpp
  Comparison.cpp
  Compiler.cpp
  Coverage.cpp
  Diagnostics.cpp
  Driver.cpp
  EscapingPrinter.cpp
  Observe.cpp
  OptMain.cpp
  OptRun.cpp
  Wrapper.cpp
  USES GuardPasses GuardReport GuardSharedObject GuardWrap)
