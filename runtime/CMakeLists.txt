# What goes into each compiled model. It is built alike whatever Guard is built with.
set_property(DIRECTORY PROPERTY COMPILE_OPTIONS -Wall -Wextra -O2 -g0 -fno-lto -fno-sanitize=all
  -fno-exceptions -fvisibility=hidden -ffp-contract=off $<$<BOOL:${GUARD_WERROR}>:-Werror>)
add_library(GuardRuntime STATIC Builtins.c Call.c Contraction.cpp Run.c)
set_target_properties(GuardRuntime PROPERTIES C_STANDARD 11 INTERPROCEDURAL_OPTIMIZATION OFF)
