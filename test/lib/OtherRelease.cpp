// Preloaded into mlir-opt, makes it report a release that Guard is not built
// for.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" void LLVMGetVersion(unsigned *major, unsigned *, unsigned *) {
  *major = 7;
}
