// Constants and variables at the top of a module.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Globals.h"

#include "Compat/Create.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace mlir::guard {

/// Null unless the op is a constant global whose value has its type.
static TypedAttr constantValueOf(Operation *op) {
  if (auto buffer = dyn_cast<memref::GlobalOp>(op))
    return buffer.getConstant()
               ? dyn_cast_or_null<TypedAttr>(buffer.getInitialValueAttr())
               : nullptr;
  auto global = dyn_cast<ml_program::GlobalOp>(op);
  auto value = dyn_cast_or_null<TypedAttr>(
      global && !global.getIsMutable() ? global.getValueAttr() : nullptr);
  return value && value.getType() == global.getType() &&
                 isa<ElementsAttr, IntegerAttr, FloatAttr>(value)
             ? value
             : nullptr;
}

static bool onlyReads(Operation *user, TypedAttr value) {
  if (!isa<memref::GetGlobalOp>(user))
    return isa<ml_program::GlobalLoadOp, ml_program::GlobalLoadConstOp>(user);
  return llvm::all_of(user->getUsers(), [&](Operation *reader) {
    return isa<memref::LoadOp>(reader) ||
           (isa<bufferization::ToTensorOp>(reader) &&
            reader->getResult(0).getType() == value.getType());
  });
}

static void replaceAndErase(Operation *op, Value value) {
  op->getResult(0).replaceAllUsesWith(value);
  op->erase();
}

void inlineConstantGlobals(ModuleOp module) {
  SymbolTableCollection tables;
  SymbolUserMap users(tables, module);
  for (Operation &global : llvm::make_early_inc_range(*module.getBody())) {
    TypedAttr value = constantValueOf(&global);
    if (!value || !llvm::all_of(users.getUsers(&global), [&](Operation *user) {
          return onlyReads(user, value);
        }))
      continue;
    for (Operation *user : users.getUsers(&global)) {
      OpBuilder builder(user);
      Value constant =
          create<arith::ConstantOp>(builder, user->getLoc(), value);
      if (isa<memref::GetGlobalOp>(user))
        for (Operation *reader : llvm::to_vector(user->getUsers())) {
          builder.setInsertionPoint(reader);
          auto load = dyn_cast<memref::LoadOp>(reader);
          replaceAndErase(reader, load ? create<tensor::ExtractOp>(
                                             builder, load.getLoc(), constant,
                                             load.getIndices())
                                       : constant);
        }
      replaceAndErase(user, constant);
    }
    global.erase();
  }
}

/// A read copies the variable. Upstream's would see a later write.
static void lowerAccess(Operation *op, memref::GlobalOp variable) {
  OpBuilder builder(op);
  Location location = op->getLoc();
  Value buffer = create<memref::GetGlobalOp>(
      builder, location, variable.getType(), variable.getSymName());
  if (auto store = dyn_cast<ml_program::GlobalStoreOp>(op)) {
    create<bufferization::MaterializeInDestinationOp>(builder, location,
                                                      store.getValue(), buffer)
        .setWritable(true);
    return op->erase();
  }
  Value copy = create<memref::AllocOp>(builder, location, variable.getType());
  create<memref::CopyOp>(builder, location, buffer, copy);
  replaceAndErase(op, create<bufferization::ToTensorOp>(
                          builder, location, op->getResult(0).getType(), copy,
                          /*restrict=*/true, /*writable=*/true));
}

bool lowerVariables(ModuleOp module) {
  SymbolTableCollection tables;
  SymbolUserMap users(tables, module);
  auto globals = llvm::to_vector(module.getOps<ml_program::GlobalOp>());
  for (auto [number, global] : llvm::enumerate(globals)) {
    OpBuilder builder(global);
    auto type = cast<RankedTensorType>(global.getType());
    auto variable = create<memref::GlobalOp>(
        builder, global.getLoc(), "variable." + std::to_string(number),
        builder.getStringAttr("private"),
        MemRefType::get(type.getShape(), type.getElementType()),
        global.getValue().value_or(builder.getZeroAttr(type)),
        /*constant=*/false, IntegerAttr());
    for (Operation *user : users.getUsers(global))
      lowerAccess(user, variable);
    global.erase();
  }
  return !globals.empty();
}

} // namespace mlir::guard
