// The guard dialect, without its ops: enough to register it.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_DIALECT_GUARDDIALECT_H
#define GUARD_DIALECT_GUARDDIALECT_H

#include "mlir/IR/Dialect.h"

#include "Guard/Dialect/GuardDialect.h.inc"

#endif // GUARD_DIALECT_GUARDDIALECT_H
