add_guard_library(GuardUpgrade
  Argmax.cpp
  Data.cpp
  DialectName.cpp
  Downgrade.cpp
  Draft.cpp
  Elementwise.cpp
  Expansion.cpp
  Layout.cpp
  OldDialect.cpp
  OldSyntax.cpp
  Upgrade.cpp
  Upgrader.cpp
  Windows.cpp
  USES GuardCheck GuardInput)
