// What stock mlir-opt registers, behind a light header.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_COMPAT_REGISTRATION_H
#define GUARD_LIB_COMPAT_REGISTRATION_H

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace mlir::guard {

void registerUpstreamDialects(DialectRegistry &registry);
void registerUpstreamPasses();

} // namespace mlir::guard

#endif // GUARD_LIB_COMPAT_REGISTRATION_H
