// Takes a function the rest of the way to the LLVM dialect.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Lowering.h"

#include "Guard/Eval/LoweringSteps.h"
#include "Guard/Eval/Seeded.h"

#include "mlir/IR/AttrTypeSubElements.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"

namespace mlir::guard::eval {

namespace {

constexpr StringLiteral kBoundsChecks = "generate-runtime-verification";

/// A plain loop is slower than the evaluator's dot products.
constexpr double kWorkPerIteration = 4;

constexpr StringLiteral kRuntimeFunctions[] = {
    "abort", "aligned_alloc", "free", "malloc", "memrefCopy", "puts"};
constexpr StringLiteral kMathFunctions[] = {
    "acos", "acosh", "asin", "asinh", "atan",  "atan2", "atanh", "cbrt",
    "cosh", "erf",   "erfc", "expm1", "log1p", "sinh",  "tan",   "tanh"};

bool isHarmless(StringRef name) {
  return llvm::is_contained(kRuntimeFunctions, name) ||
         llvm::is_contained(kMathFunctions, name) ||
         (name.consume_back("f") && llvm::is_contained(kMathFunctions, name));
}

/// Copies the function and, transitively, the symbols that it names.
OwningOpRef<ModuleOp> extract(const ExecutionRequest &request) {
  OwningOpRef<ModuleOp> module = ModuleOp::create(request.function->getLoc());
  Operation *entry = request.function->clone();
  SymbolTable::setSymbolName(entry, kEntryName);
  SymbolTable::setSymbolVisibility(entry, SymbolTable::Visibility::Public);
  module->push_back(entry);
  if (!request.symbols || !request.symbols->hasTrait<OpTrait::SymbolTable>())
    return module;

  llvm::DenseSet<Operation *> copied;
  // The list grows while it is walked.
  for (Operation &user : *module->getBody())
    user.walk([&](Operation *op) {
      op->getAttrDictionary().walk([&](SymbolRefAttr name) {
        Operation *symbol = SymbolTable::lookupSymbolIn(
            request.symbols, name.getRootReference());
        if (symbol && copied.insert(symbol).second)
          module->push_back(symbol->clone());
      });
    });
  return module;
}

/// Gives each resource, elided or not, the values that the evaluator reads.
void inlineResources(ModuleOp module, uint64_t seed) {
  AttrTypeReplacer replacer;
  replacer.addReplacement([&](DenseResourceElementsAttr resource) -> Attribute {
    ShapedType type = resource.getType();
    std::optional<Format> format = Format::of(type.getElementType());
    if (!format || !type.getElementType().isIntOrIndexOrFloat() ||
        !boundedCount(type.getShape(), INT32_MAX))
      return resource;
    Array array = Array::make(*format, type.getShape());
    if (!readPayload(resource, seed, array))
      return resource;
    std::vector<APInt> bits;
    for (const Cell &cell : array.cells())
      bits.emplace_back(format->width, format->toBits(cell));
    if (!format->isFloat())
      return DenseElementsAttr::get(type, bits);
    Type integer = IntegerType::get(module.getContext(), format->width);
    return DenseElementsAttr::get(type.clone(integer), bits)
        .bitcast(type.getElementType());
  });
  module.walk([&](Operation *op) {
    DictionaryAttr attributes = op->getAttrDictionary();
    if (Attribute replaced = replacer.replace(attributes);
        replaced != attributes)
      op->setAttrs(cast<DictionaryAttr>(replaced));
  });
}

bool runPipeline(ModuleOp module, StringRef pipeline) {
  PassManager passes(module.getContext());
  return succeeded(parsePassPipeline(pipeline, passes)) &&
         succeeded(passes.run(module));
}

Operation *findOp(ModuleOp module, function_ref<bool(Operation *)> matches) {
  Operation *found = nullptr;
  module.walk([&](Operation *op) {
    if (!found && op != module && matches(op))
      found = op;
  });
  return found;
}

StringRef dialectOf(Operation *op) {
  return op->getName().getDialectNamespace();
}

bool usesTensors(Operation *op) {
  auto isTensor = llvm::IsaPred<TensorType>;
  return llvm::any_of(op->getOperandTypes(), isTensor) ||
         llvm::any_of(op->getResultTypes(), isTensor);
}

/// IR from a file must not get to call whatever this process has loaded.
bool reachesOutside(Operation *op) {
  StringRef name = op->getName().getStringRef();
  if (name == "llvm.inline_asm" || name == "llvm.call_intrinsic")
    return true;
  auto function = dyn_cast<FunctionOpInterface>(op);
  return function && function.isExternal() && !isHarmless(function.getName());
}

/// How often the innermost loops run, as far as constant bounds tell.
double countIterations(Operation *op) {
  double inner = 0;
  for (Region &region : op->getRegions())
    for (Operation &nested : region.getOps())
      inner += countIterations(&nested);
  APInt low, high, step;
  if (op->getName().getStringRef() != "scf.for" ||
      !matchPattern(op->getOperand(0), m_ConstantInt(&low)) ||
      !matchPattern(op->getOperand(1), m_ConstantInt(&high)) ||
      !matchPattern(op->getOperand(2), m_ConstantInt(&step)) ||
      !step.isStrictlyPositive())
    return inner;
  double span = high.signedRoundToDouble() - low.signedRoundToDouble();
  return std::max(span, 0.0) / step.signedRoundToDouble() *
         std::max(inner, 1.0);
}

} // namespace

llvm::Expected<OwningOpRef<ModuleOp>>
lowerToLLVM(const ExecutionRequest &request) {
  OwningOpRef<ModuleOp> module = extract(request);
  if (failed(verify(*module)))
    return cannotRun("it uses a symbol that is gone or changed");
  if (findOp(*module, reachesOutside))
    return cannotRun("it calls an external function");
  inlineResources(*module, request.seed);

  auto isTosaOp = [](Operation *op) { return dialectOf(op) == "tosa"; };
  auto isNotLLVM = [](Operation *op) { return dialectOf(op) != "llvm"; };
  if ((findOp(*module, isTosaOp) && !runPipeline(*module, kFromTosa)) ||
      (findOp(*module, usesTensors) && !runPipeline(*module, toBuffers())) ||
      (request.checksBounds && !runPipeline(*module, kBoundsChecks)) ||
      !runPipeline(*module, kToLoops))
    return cannotRun("it cannot be lowered to LLVM");
  if (kWorkPerIteration * countIterations(*module) >
      static_cast<double>(request.maxWork))
    return cannotRun("it needs more work than allowed");
  if (!runPipeline(*module, kToLLVM) || findOp(*module, isNotLLVM))
    return cannotRun("it cannot be lowered to LLVM");
  if (findOp(*module, reachesOutside))
    return cannotRun("it calls an external function");
  return module;
}

} // namespace mlir::guard::eval
