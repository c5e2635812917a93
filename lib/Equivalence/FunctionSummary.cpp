// What one walk over a function, and over what it refers to, tells the value
// check.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "FunctionSummary.h"

#include "Semantics/OpFlags.h"
#include "Semantics/Ops/Families.h"
#include "Support/Hashing.h"

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::guard::eval {

/// These only move elements, or stand for one arith op.
static bool lowersPlainly(OpKind kind) {
  constexpr OpKind kPlain[] = {
      OpKind::Add,       OpKind::ApplyScale, OpKind::Concat,
      OpKind::CondIf,    OpKind::Const,      OpKind::ConstShape,
      OpKind::Identity,  OpKind::Pad,        OpKind::Reshape,
      OpKind::Slice,     OpKind::Sub,        OpKind::Transpose,
      OpKind::WhileLoop, OpKind::Yield};
  return llvm::is_contained(kPlain, kind);
}

Operation *findSymbol(const Comparand &program, StringAttr name) {
  if (SymbolTable::getSymbolName(program.function) == name)
    return program.function;
  Operation *module = program.symbols;
  if (!module || !module->hasTrait<OpTrait::SymbolTable>())
    return nullptr;
  Operation *found =
      program.tables ? program.tables->lookupSymbolIn(module, name) : nullptr;
  return found ? found : SymbolTable::lookupSymbolIn(module, name);
}

static unsigned widthOf(Value value) {
  Type element = getElementTypeOrSelf(value);
  return element.isIntOrFloat() ? element.getIntOrFloatBitWidth() : 0;
}

static bool hasNoOrder(Operation *op) {
  StringRef name = op->getName().stripDialect();
  return name == "parallel" || name == "forall" || name == "generate" ||
         name == "pad" || op->getName().getDialectNamespace() == "linalg";
}

static bool allowsReordering(Operation *op) {
  if (FastMath flags = fastMathOf(op); flags.reassoc || flags.afn)
    return true;
  // A combining kind is the mark of a reduction.
  return op->getNumSuccessors() > 0 || op->hasAttr("kind") ||
         isa<LoopLikeOpInterface>(op) ||
         op->getName().getDialectNamespace() == "linalg";
}

static void noteNumbers(FunctionSummary &summary, Attribute attribute) {
  constexpr size_t kMaxNumbers = 24;
  constexpr int64_t kLargest = 1 << 16;
  auto note = [&](int64_t number) {
    if (number > 1 && number <= kLargest &&
        summary.numbers.size() < kMaxNumbers &&
        !llvm::is_contained(summary.numbers, number))
      summary.numbers.push_back(number);
  };
  if (auto integer = dyn_cast<IntegerAttr>(attribute))
    note(integer.getValue().trySExtValue().value_or(0));
  else if (auto list = dyn_cast<DenseI64ArrayAttr>(attribute))
    llvm::for_each(list.asArrayRef(), note);
  else if (auto map = dyn_cast<AffineMapAttr>(attribute))
    map.getValue().walkExprs([&](AffineExpr expr) {
      if (auto constant = dyn_cast<AffineConstantExpr>(expr))
        note(constant.getValue());
    });
}

static void noteType(FunctionSummary &summary, Type type) {
  constexpr size_t kMaxShapes = 8;
  auto shaped = dyn_cast<ShapedType>(type);
  if (!shaped || !shaped.hasRank())
    return;
  if (auto vector = dyn_cast<VectorType>(type))
    summary.isScalable |= vector.isScalable();
  for (int64_t extent : shaped.getShape())
    if (extent > 0 && !llvm::is_contained(summary.extents, extent))
      summary.extents.push_back(extent);
  if (Extents shape(shaped.getShape());
      shaped.hasStaticShape() && !shape.empty() &&
      summary.shapes.size() < kMaxShapes &&
      !llvm::is_contained(summary.shapes, shape))
    summary.shapes.push_back(shape);
}

static void noteOp(FunctionSummary &summary, Operation *op, OpKind kind) {
  if (llvm::is_contained({OpKind::Conv2D, OpKind::Conv3D,
                          OpKind::DepthwiseConv2D, OpKind::TransposeConv2D},
                         kind))
    summary.sumsHalvesInSingle |=
        getElementTypeOrSelf(op->getResult(0)).isF16() &&
        isa_and_present<Float32Type>(viewConv(op, kind).accumulator);
  FastMath flags = fastMathOf(op);
  unsigned freedoms = 0;
  for (bool flag :
       {flags.reassoc, flags.nsz, flags.arcp, flags.contract, flags.afn})
    freedoms = (2 * freedoms) + flag;
  summary.freedoms |= freedoms;
  summary.isScalable |= op->getName().stripDialect() == "vscale";
  summary.allowsReordering |= isTosa(kind) || allowsReordering(op);
  if (!isTosa(kind) && !summary.hasUnorderedCalls &&
      (isa<CallOpInterface>(op) || !canEvaluate(op->getName())) &&
      !op->hasTrait<OpTrait::IsTerminator>())
    for (Operation *around = op; (around = around->getParentOp());)
      summary.hasUnorderedCalls |= hasNoOrder(around);
  if (!isTosa(kind))
    return;
  summary.holdsTosa = true;
  if (!lowersPlainly(kind))
    summary.doubtfulOps += OpHash().addOp(op).get();
  auto isWide = [](Value value) { return widthOf(value) == 64; };
  if (kind == OpKind::Cast)
    summary.widthCasts +=
        widthOf(op->getOperand(0)) + widthOf(op->getResult(0)) == 32 + 64;
  else
    summary.wideOps += llvm::any_of(op->getOperands(), isWide) ||
                       llvm::any_of(op->getResults(), isWide);
}

static void noteSymbol(FunctionSummary &summary, Operation *symbol,
                       OpKind kind) {
  if (kind == OpKind::Variable) {
    VariableView view = viewVariable(symbol, kind);
    summary.declarations[view.name] = view.type;
    return;
  }
  StringRef name = SymbolTable::getSymbolName(symbol);
  auto function = dyn_cast<FunctionOpInterface>(symbol);
  auto type = symbol->getAttrOfType<TypeAttr>("type");
  if (function && function.isExternal()) {
    summary.externalFunctions.push_back(symbol);
    if (isa<FunctionType>(function.getFunctionType()))
      summary.declarations[name] = function.getFunctionType();
  } else if (type && isa<ShapedType>(type.getValue()) &&
             !symbol->hasAttr("constant")) {
    summary.declarations[name] = type.getValue();
  }
}

FunctionSummary::FunctionSummary(const Comparand &program) {
  // Else each function of a long chain of calls would walk all the others.
  constexpr size_t kMaxFunctions = 64;
  OpKindCache kinds;
  llvm::SetVector<Type> types;
  llvm::SetVector<Operation *> symbols;
  llvm::DenseSet<StringAttr> names;
  OpHash hash;
  auto follow = [&](StringAttr name, bool isVariable) {
    if (!names.insert(name).second)
      return;
    Operation *symbol = findSymbol(program, name);
    if (!symbol && isVariable && program.symbols)
      symbol = findVariableDeclaration(program.symbols, name);
    if (symbol && symbols.insert(symbol))
      noteSymbol(*this, symbol, kinds(symbol));
  };

  symbols.insert(program.function);
  size_t functions = 0;
  for (size_t i = 0; i < symbols.size() && isComplete; ++i) {
    Operation *symbol = symbols[i];
    symbol->walk<WalkOrder::PreOrder>([&](Operation *op) {
      fingerprint = hash.addWiredOp(op).get();
      types.insert(op->result_type_begin(), op->result_type_end());
      for (Region &region : op->getRegions())
        for (Block &block : region)
          for (Type type : block.getArgumentTypes())
            types.insert(type);

      OpKind kind = kinds(op);
      noteOp(*this, op, kind);
      if (kind == OpKind::VariableRead || kind == OpKind::VariableWrite)
        follow(viewVariable(op, kind).name, /*isVariable=*/true);
      for (NamedAttribute named : op->getAttrDictionary())
        if (auto reference = dyn_cast<SymbolRefAttr>(named.getValue()))
          follow(reference.getRootReference(), /*isVariable=*/false);
        else if (!isTosa(kind))
          noteNumbers(*this, named.getValue());
    });
    auto function = dyn_cast<FunctionOpInterface>(symbol);
    functions += function && !function.isExternal();
    isComplete = functions < kMaxFunctions;
  }

  for (Type type : types)
    noteType(*this, type);
}

} // namespace mlir::guard::eval
