// A failed check becomes a call that does not return. That needs no way out of
// the regions around it, so it is the same in a linalg body as in a function.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "LowerChecks.h"

#include "Compat/Create.h"
#include "Guard-c/Status.h"
#include "Guard/Dialect/GuardOps.h"
#include "Guard/Rules/Rules.h"
#include "Support/Finding.h"
#include "Support/Placeholders.h"
#include "Support/Refuse.h"
#include "Support/Text.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::guard {
namespace {

/// All that is known of a failure before it happens. No text has a zero byte.
struct Site {
  explicit Site(CheckOpInterface check)
      : rule(printable(check.getRule())),
        op(printable(check.getProtectedOpName())),
        node(printable(nodeNameOf(check.getLoc()))),
        message(printable(check.getMessage(), GUARD_MAX_MESSAGE)) {
    if (const Rule *known = builtinRules().lookup(check.getRule()))
      fix = known->fixText;
    constexpr size_t kMaxPath = 4096;
    if (auto place = check.getLoc()->findInstanceOf<FileLineColLoc>()) {
      file = printable(place.getFilename(), kMaxPath);
      line = place.getLine();
      column = place.getColumn();
    }
  }

  /// As guardFail takes it.
  std::string encode() const {
    std::string bytes;
    for (const std::string &field : {rule, fix, op, node, file, message})
      bytes += field + '\0';
    return bytes;
  }

  std::string describe() const {
    std::string text;
    if (!file.empty())
      text += llvm::formatv("{0}:{1}:{2}: ", file, line, column);
    if (!op.empty())
      text += "'" + op + "' op ";
    text += fillPlaceholders(message, [](uint64_t) { return "?"; });
    return text + attribution(node, rule);
  }

  std::string rule, fix, op, node, file, message;
  unsigned line = 0, column = 0;
};

class RuntimeCalls {
public:
  /// Builds the call to the runtime for where `condition` is false.
  LogicalResult failUnless(OpBuilder &builder, Value condition,
                           CheckOpInterface check) {
    if (check.getReportedValues().size() > GUARD_MAX_VALUES)
      return refuse(check, "the check reports more values than a status holds",
                    "report at most " + Twine(GUARD_MAX_VALUES));
    SymbolTable &symbols =
        tables.getSymbolTable(SymbolTable::getNearestSymbolTable(check));
    Type i32 = builder.getI32Type(), i64 = builder.getI64Type();
    Type pointer = LLVM::LLVMPointerType::get(builder.getContext());
    func::FuncOp note = declare(symbols, kNoteFunction, {i64});
    func::FuncOp fail = declare(symbols, kFailFunction, {pointer, i32, i32});
    if (!note || !fail)
      return failure();

    Location loc = check.getLoc();
    auto constant = [&](Type type, int64_t value) -> Value {
      return create<arith::ConstantOp>(builder, loc,
                                       builder.getIntegerAttr(type, value));
    };
    Value hasFailed = create<arith::XOrIOp>(builder, loc, condition,
                                            constant(builder.getI1Type(), 1));
    auto branch =
        create<scf::IfOp>(builder, loc, hasFailed, /*withElseRegion=*/false);
    builder.setInsertionPointToStart(branch.thenBlock());
    for (Value value : check.getReportedValues())
      create<func::CallOp>(
          builder, loc, note,
          getValueOrCreateCastToIndexLike(builder, loc, i64, value));
    Site site(check);
    Value text =
        create<LLVM::AddressOfOp>(builder, loc, intern(symbols, site.encode()));
    create<func::CallOp>(
        builder, loc, fail,
        ValueRange{text, constant(i32, static_cast<int32_t>(site.line)),
                   constant(i32, static_cast<int32_t>(site.column))});
    return success();
  }

private:
  static func::FuncOp declare(SymbolTable &symbols, StringRef name,
                              ArrayRef<Type> arguments) {
    OpBuilder builder(symbols.getOp()->getContext());
    FunctionType type = builder.getFunctionType(arguments, {});
    Operation *existing = symbols.lookup(name);
    if (!existing) {
      auto function =
          create<func::FuncOp>(builder, builder.getUnknownLoc(), name, type);
      function.setPrivate();
      symbols.insert(function);
      return function;
    }
    auto function = dyn_cast<func::FuncOp>(existing);
    if (function && function.isExternal() && function.getFunctionType() == type)
      return function;
    (void)refuse(existing, "the name @" + name + " belongs to Guard's runtime",
                 "rename this symbol");
    return nullptr;
  }

  LLVM::GlobalOp intern(SymbolTable &symbols, StringRef bytes) {
    OpBuilder builder(symbols.getOp()->getContext());
    StringAttr value = builder.getStringAttr(bytes);
    LLVM::GlobalOp &global = strings[{symbols.getOp(), value}];
    if (global)
      return global;
    global = create<LLVM::GlobalOp>(
        builder, builder.getUnknownLoc(),
        LLVM::LLVMArrayType::get(builder.getI8Type(), bytes.size()),
        /*isConstant=*/true, LLVM::Linkage::Private,
        "guard.site." + std::to_string(strings.size()), value);
    symbols.insert(global);
    return global;
  }

  SymbolTableCollection tables;
  DenseMap<std::pair<Operation *, StringAttr>, LLVM::GlobalOp> strings;
};

} // namespace

LogicalResult lowerChecks(ModuleOp module, FailureMode mode) {
  SmallVector<CheckOpInterface> checks;
  module.walk([&](CheckOpInterface check) { checks.push_back(check); });
  IRRewriter rewriter(module.getContext());
  RuntimeCalls runtime;
  for (CheckOpInterface check : checks) {
    rewriter.setInsertionPoint(check);
    Value condition = check.buildCondition(rewriter);
    if (mode == FailureMode::Assert)
      create<cf::AssertOp>(rewriter, check.getLoc(), condition,
                           Site(check).describe());
    else if (failed(runtime.failUnless(rewriter, condition, check)))
      return failure();
    eraseCheck(rewriter, check);
  }
  // These wait for something other than a check's own result.
  module.walk(
      [&](AfterOp after) { rewriter.replaceOp(after, after.getValue()); });
  return success();
}

void addLoweredCheckDialects(DialectRegistry &registry) {
  registry.insert<arith::ArithDialect, cf::ControlFlowDialect,
                  func::FuncDialect, LLVM::LLVMDialect, scf::SCFDialect>();
}

} // namespace mlir::guard
