set(LLVM_TARGET_DEFINITIONS Passes.td)
mlir_tablegen(Passes.h.inc -gen-pass-decls -name Guard)
add_public_tablegen_target(GuardPassesIncGen)
