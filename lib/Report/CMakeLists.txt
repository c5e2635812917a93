add_guard_library(GuardReport
  Catalogue.cpp
  Json.cpp
  Record.cpp
  Sarif.cpp
  SourceText.cpp
  USES GuardCheck)
