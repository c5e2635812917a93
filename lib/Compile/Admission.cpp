// What may be compiled.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Admission.h"

#include "Entries.h"
#include "Support/OpQueries.h"
#include "Support/Refuse.h"
#include "Support/Text.h"

#include "mlir/Analysis/CallGraph.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::guard {
namespace {

constexpr StringLiteral kDialects[] = {
    "affine", "arith", "bufferization", "cf",   "complex", "func",
    "guard",  "index", "linalg",        "math", "scf",     "tensor"};
constexpr StringLiteral kOtherOps[] = {"builtin.unrealized_conversion_cast",
                                       "ml_program.global_load",
                                       "ml_program.global_store", "ub.poison"};
constexpr StringLiteral kRankFix =
    "give it a rank; its extents may stay dynamic";
constexpr StringLiteral kUnloweredFix =
    "express it with other ops, or with other element types";

std::string spell(Type type) {
  return printable(llvm::formatv("{0}", type).str());
}

std::string titleOf(func::FuncOp function) {
  return "function @" + printable(function.getName());
}

bool isPlainValue(Type type) {
  if (auto tensor = dyn_cast<RankedTensorType>(type);
      tensor && !tensor.getEncoding())
    type = tensor.getElementType();
  // LLVM has no narrow floats, and Guard stands in for two.
  if (auto real = dyn_cast<FloatType>(type))
    return real.getWidth() >= 16 || isFloat8(type);
  return type.isIntOrIndex() || isa<ComplexType>(type);
}

LogicalResult admitBoundary(func::FuncOp function, StringRef role,
                            TypeRange types) {
  for (auto [position, type] : llvm::enumerate(types)) {
    std::string fix;
    if (isa<UnrankedTensorType>(type))
      fix = kRankFix;
    else if (!isPlainValue(type) || !elementOf(type))
      fix = "use a tensor or scalar of i1, 8- to 64-bit integers, index, f16, "
            "bf16, f32, f64, f8E4M3FN or f8E5M2";
    else if (shapeOf(type).size() > GUARD_MAX_RANK)
      fix = "reshape it to a rank of at most " + std::to_string(GUARD_MAX_RANK);
    if (!fix.empty())
      return refuse(function,
                    llvm::formatv("{0} cannot be called: {1} #{2} is {3}",
                                  titleOf(function), role, position,
                                  spell(type)),
                    fix);
  }
  return success();
}

LogicalResult admitFunction(func::FuncOp function) {
  if (function.isExternal())
    return refuse(function, titleOf(function) + " has no body to compile",
                  "define it, or remove the calls to it");
  return success(!function.isPublic() ||
                 (succeeded(admitBoundary(function, "argument",
                                          function.getArgumentTypes())) &&
                  succeeded(admitBoundary(function, "result",
                                          function.getResultTypes()))));
}

bool lacksData(NamedAttribute named) {
  auto resource = dyn_cast<DenseResourceElementsAttr>(named.getValue());
  return resource && !resource.getRawHandle().getBlob();
}

LogicalResult admitVariable(ml_program::GlobalOp global) {
  std::string title = "variable @" + printable(global.getSymName());
  auto type = dyn_cast<RankedTensorType>(global.getType());
  if (!type || !type.hasStaticShape() || !isPlainValue(type) ||
      !elementOf(type))
    return refuse(
        global, title + " cannot be compiled: it is " + spell(global.getType()),
        "give it a static shape, and elements that an argument could have");
  auto value = dyn_cast_or_null<ElementsAttr>(global.getValueAttr());
  if (global.getValue() &&
      (!value || value.getType() != type ||
       llvm::any_of(global->getAttrDictionary(), lacksData)))
    return refuse(global, title + " has no initial value of its type",
                  "export the model with its weights");
  return success();
}

std::string describeUnlowered(Operation *op) {
  return "'" + printable(op->getName().getStringRef()) +
         "' op cannot be compiled: MLIR has no lowering for it with these "
         "types";
}

LogicalResult refuseUnlowered(Operation *op) {
  return refuse(op, describeUnlowered(op), kUnloweredFix);
}

LogicalResult requireRanksOf(Operation *op, StringRef role, ValueRange values) {
  for (auto [position, type] : llvm::enumerate(values.getTypes()))
    if (isa<UnrankedTensorType>(type))
      return refuse(op,
                    llvm::formatv("'{0}' op cannot be lowered: {1} #{2} is {3}",
                                  printable(op->getName().getStringRef()), role,
                                  position, spell(type)),
                    kRankFix);
  return success();
}

LogicalResult admitOp(Operation *op) {
  StringRef name = op->getName().getStringRef();
  std::string title = "'" + printable(name) + "' op cannot be compiled";
  StringRef dialect = op->getName().getDialectNamespace();
  if (dialect == "tosa")
    return refuseUnlowered(op);
  if (!llvm::is_contained(kDialects, dialect) &&
      !llvm::is_contained(kOtherOps, name))
    return refuse(op, title,
                  "a model is one module of functions in the dialects tosa, " +
                      llvm::join(ArrayRef(kDialects), ", "));
  SmallVector<Type> types(op->getOperandTypes());
  llvm::append_range(types, op->getResultTypes());
  for (Type type : types)
    if (!isPlainValue(type))
      return refuse(op, title + ": it uses " + spell(type),
                    "use scalars, and ranked tensors without an encoding, of "
                    "integers, f8E4M3FN, f8E5M2 or wider floats");
  // guard-restate-rounding has taken those that it can.
  if (name == "arith.truncf" && op->hasAttr("roundingmode"))
    return refuse(op, title + ": its rounding mode would be lost",
                  "remove the rounding mode, or truncate to 16 bits or more");
  if (llvm::any_of(op->getAttrDictionary(), lacksData))
    return refuse(op, title + ": its data has been elided",
                  "export the model with its weights");
  return success();
}

/// A depth that depends on the input could overflow the caller's stack.
LogicalResult refuseRecursion(ModuleOp module) {
  const CallGraph graph(module);
  for (auto cycle = llvm::scc_begin(&graph); !cycle.isAtEnd(); ++cycle) {
    if (!cycle.hasCycle() || cycle->front()->isExternal())
      continue;
    auto function =
        cast<func::FuncOp>(cycle->front()->getCallableRegion()->getParentOp());
    return refuse(function, titleOf(function) + " is recursive", "use a loop");
  }
  return success();
}

} // namespace

void explainUnlowered(Finding &finding, Operation *root) {
  StringRef name = finding.message;
  if (!name.consume_front("failed to legalize"))
    return;
  name = name.split('\'').second.split('\'').first;
  root->walk([&](Operation *op) {
    if (op->getLoc() != finding.location ||
        op->getName().getStringRef() != name)
      return WalkResult::advance();
    finding.message = describeUnlowered(op);
    for (const std::string &line : describeTypes(op))
      finding.note(line);
    return WalkResult::interrupt();
  });
  finding.note(kUnloweredFix);
}

LogicalResult requireRanks(ModuleOp module) {
  WalkResult walk = module.walk([](Operation *op) -> WalkResult {
    return success(
        op->getName().getDialectNamespace() != "tosa" ||
        (succeeded(requireRanksOf(op, "operand", op->getOperands())) &&
         succeeded(requireRanksOf(op, "result", op->getResults()))));
  });
  return failure(walk.wasInterrupted());
}

LogicalResult requireLowered(ModuleOp module) {
  WalkResult walk = module.walk([](Operation *op) -> WalkResult {
    // A cast is left only beside some other op, which is the cause.
    if (isa<ModuleOp, UnrealizedConversionCastOp>(op) ||
        op->getName().getDialectNamespace() == "llvm")
      return success();
    return refuseUnlowered(op);
  });
  return failure(walk.wasInterrupted());
}

LogicalResult admit(ModuleOp module) {
  WalkResult walk = module.walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (op == module)
      return WalkResult::advance();
    if (auto global = dyn_cast<ml_program::GlobalOp>(op))
      return WalkResult(admitVariable(global));
    auto function = dyn_cast<func::FuncOp>(op);
    return WalkResult(function ? admitFunction(function) : admitOp(op));
  });
  if (walk.wasInterrupted())
    return failure();
  if (llvm::none_of(module.getOps<func::FuncOp>(),
                    [](func::FuncOp function) { return function.isPublic(); }))
    return refuse(module, "the module has no public function to compile",
                  "add a func.func, or remove 'private' from one");
  return refuseRecursion(module);
}

} // namespace mlir::guard
