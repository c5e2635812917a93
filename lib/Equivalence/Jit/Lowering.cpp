// Takes a function the rest of the way to the LLVM dialect.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Lowering.h"

#include "Lowering/Pipelines.h"
#include "Lowering/Preparation.h"
#include "Semantics/Seeded.h"

#include "mlir/IR/AttrTypeSubElements.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"

namespace mlir::guard::eval {

namespace {

/// A plain loop is slower than the evaluator's dot products.
constexpr double kWorkPerIteration = 4;

/// Some of upstream's passes make ops of dialects that they do not ask for.
constexpr StringLiteral kDialects[] = {
    "affine", "arith", "bufferization", "cf",     "func", "index", "linalg",
    "llvm",   "math",  "memref",        "tensor", "scf",  "ub",    "vector"};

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
  SymbolTable table(request.symbols);
  // The list grows while it is walked.
  for (Operation &user : *module->getBody())
    user.walk([&](Operation *op) {
      op->getAttrDictionary().walk([&](SymbolRefAttr name) {
        Operation *symbol = table.lookup(name.getRootReference());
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

/// IR from a file must not get to run any instruction that it likes.
bool reachesOutside(Operation *op) {
  StringRef name = op->getName().getStringRef();
  return name == "llvm.inline_asm" || name == "llvm.call_intrinsic";
}

bool lowerToLoops(ModuleOp module) {
  auto isTosaOp = [](Operation *op) { return dialectOf(op) == "tosa"; };
  if (findOp(module, isTosaOp) && !(runPipeline(module, "tosa-to-mlprogram") &&
                                    runPipeline(module, lowering::fromTosa())))
    return false;
  branchOnScalarSelects(module);
  if (findOp(module, usesTensors) &&
      !runPipeline(module, lowering::toBuffers()))
    return false;
  // Where one fails, its ops stay, and a later step says so.
  for (StringRef pass : lowering::kExpansions)
    runPipeline(module, pass);
  return runPipeline(module, lowering::kToLoops);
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

llvm::Expected<Lowered> lowerToLLVM(const ExecutionRequest &request,
                                    const void *&obstacle) {
  MLIRContext *context = request.function->getContext();
  for (StringRef dialect : kDialects)
    context->getOrLoadDialect(dialect);
  ScopedDiagnosticHandler handler(context, [&](Diagnostic &diagnostic) {
    if (!obstacle && diagnostic.getSeverity() == DiagnosticSeverity::Error)
      obstacle = diagnostic.getLocation().getAsOpaquePointer();
  });
  auto cannotLower = [&](Operation *op) {
    if (op)
      obstacle = op->getLoc().getAsOpaquePointer();
    return cannotRun("it cannot be lowered to LLVM");
  };

  OwningOpRef<ModuleOp> module = extract(request);
  if (failed(verify(*module)))
    return cannotRun("it uses a symbol that is gone or changed");
  if (Operation *op = findOp(*module, reachesOutside))
    return cannotLower(op);
  inlineResources(*module, request.seed);
  if (!lowerToLoops(*module))
    return cannotLower(nullptr);
  double iterations = countIterations(*module);
  if (kWorkPerIteration * iterations > static_cast<double>(request.maxWork))
    return cannotRun("it needs more work than allowed");
  if (failed(lowerDelicateArithmetic(*module)) ||
      !runPipeline(*module, lowering::kToLLVM))
    return cannotLower(nullptr);
  if (Operation *op = findOp(*module, [](Operation *left) {
        return dialectOf(left) != "llvm" &&
               !isa<UnrealizedConversionCastOp>(left);
      }))
    return cannotLower(op);
  return Lowered{std::move(module), iterations};
}

} // namespace mlir::guard::eval
