// Programs of one op, for each op and type. Which types an op takes is found by
// asking its verifier.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Sweep.h"

#include "Cases.h"
#include "Semantics/Evaluator.h"
#include "Support/Text.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/IR/Verifier.h"
#include "llvm/Support/GlobPattern.h"

#include <set>

namespace mlir::guard::fuzz {

namespace {

/// A prime above the length of any vector, so that a loop has a rest.
constexpr int64_t kLength = 67;

class Sweep {
public:
  Sweep(MLIRContext &context, uint64_t seed, raw_ostream &os)
      : context(context), seed(seed), os(os) {
    for (StringRef name : {"i1", "i8", "i32", "i64", "f16", "bf16", "f32"})
      elements.push_back(parseType(name, &context));
  }

  /// An op of arith or math, on tensors.
  void addElementwise(RegisteredOperationName name) {
    for (Type from : elements)
      for (Type to : elements)
        for (const SmallVector<Type> &operands : operandsLike(from))
          if (addSignature(name, operands, to))
            break;
  }

  /// The first program of the recipe for each type.
  void addRecipe(const Recipe &recipe) {
    constexpr unsigned kDraws = 60;
    for (unsigned draw = 0; draw < kDraws; ++draw) {
      Dice dice(seed, draw);
      ProgramBuilder program(&context, dice);
      recipe.build(program, recipe.kind);
      OwningOpRef<ModuleOp> module = program.finish();
      Operation *op = nullptr;
      module->walk([&](Operation *each) {
        op = kindOf(each->getName()) == recipe.kind ? each : op;
      });
      // An op on constants is folded, and never gets to a backend.
      if (!op || op->use_empty() || op->getNumOperands() == 0 ||
          !isa<BlockArgument>(op->getOperand(0)))
        continue;
      Type from = getElementTypeOrSelf(op->getOperand(0));
      if (llvm::is_contained(elements, from))
        print(*module, op, from);
    }
    if (recipe.kind == OpKind::TensorExtractSlice ||
        recipe.kind == OpKind::TensorInsertSlice)
      for (Type element : elements)
        addBackwardSlices(recipe.kind, element);
  }

private:
  /// Of one to three operands, where a condition or an exponent has its own
  /// type.
  SmallVector<SmallVector<Type>> operandsLike(Type type) const {
    Type truth = elements[0], exponent = elements[2];
    return {{type},
            {type, type},
            {type, type, type},
            {type, exponent},
            {truth, type, type}};
  }

  /// With a copy of the op for each predicate that it has.
  bool addSignature(RegisteredOperationName name, ArrayRef<Type> operands,
                    Type to) {
    constexpr int64_t kMaxPredicates = 16;
    Dice dice(seed);
    ProgramBuilder program(&context, dice);
    SmallVector<Value> values;
    for (Type type : operands)
      values.push_back(program.argument(tensorOf(kLength, type)));
    bool compares = llvm::is_contained(name.getAttributeNames(), "predicate");
    Operation *first = nullptr;
    SmallVector<Value> results;
    for (int64_t number = 0; number < (compares ? kMaxPredicates : 1);
         ++number) {
      OperationState state(program.builder.getUnknownLoc(), name, values,
                           tensorOf(kLength, to));
      if (compares)
        state.addAttribute("predicate",
                           program.builder.getI64IntegerAttr(number));
      Operation *op = program.builder.create(state);
      if (failed(verify(op))) {
        op->erase();
        break;
      }
      first = first ? first : op;
      results.push_back(op->getResult(0));
    }
    if (!first)
      return false;
    OwningOpRef<ModuleOp> module = finish(program, results);
    Type from = operands.size() == 3 ? operands.back() : operands.front();
    // Arithmetic on one bit is of little use, and is mostly undefined.
    if (from != elements[0] || to != from)
      print(*module, first, from,
            from == to || compares ? "" : " to " + spell(to));
    return true;
  }

  /// The recipes have no negative stride. These take every row, and every
  /// other.
  void addBackwardSlices(OpKind kind, Type element) {
    constexpr int64_t kRows = 5, kColumns = 3;
    Dice dice(seed);
    ProgramBuilder program(&context, dice);
    auto list = [&](StringRef name, ArrayRef<int64_t> values) {
      return program.named(name, program.builder.getDenseI64ArrayAttr(values));
    };
    Value whole = program.argument(tensorOf({kRows, kColumns}, element));
    SmallVector<Value> results;
    for (int64_t step : {1, 2}) {
      Dims sizes{(kRows + step - 1) / step, kColumns};
      Type part = tensorOf(sizes, element);
      SmallVector<Value> operands{whole};
      if (kind == OpKind::TensorInsertSlice)
        operands.insert(operands.begin(), program.argument(part));
      SmallVector<int32_t> counts(operands.size(), 1);
      counts.append(3, 0);
      Operation *op = program.add(
          nameOf(kind), operands, operands.size() == 1 ? part : whole.getType(),
          {list("static_offsets", {kRows - 1, 0}), list("static_sizes", sizes),
           list("static_strides", {-step, 1}),
           program.named("operandSegmentSizes",
                         program.builder.getDenseI32ArrayAttr(counts))});
      results.push_back(op->getResult(0));
    }
    print(*finish(program, results), results.front().getDefiningOp(), element,
          " backwards");
  }

  static OwningOpRef<ModuleOp> finish(ProgramBuilder &program,
                                      ValueRange results) {
    OwningOpRef<ModuleOp> module = program.finish();
    Block *body = results.front().getParentBlock();
    body->back().setOperands(results);
    fitSignature(body->getParentOp());
    return module;
  }

  static std::string spell(Type type) {
    std::string text;
    llvm::raw_string_ostream(text) << type;
    return text;
  }

  void print(ModuleOp module, Operation *op, Type element,
             const Twine &variant = "") {
    std::string title =
        (op->getName().getStringRef() + " " + spell(element) + variant).str();
    if (succeeded(verify(module)) && titles.insert(title).second)
      os << "// ----- " << title << '\n' << module << '\n';
  }

  MLIRContext &context;
  uint64_t seed;
  raw_ostream &os;
  SmallVector<Type> elements;
  std::set<std::string> titles;
};

} // namespace

llvm::Error printSweep(MLIRContext &context, ArrayRef<std::string> globs,
                       uint64_t seed, raw_ostream &os) {
  for (StringRef dialect : {"arith", "func", "math", "quant", "tensor", "tosa"})
    context.getOrLoadDialect(dialect);
  std::map<StringRef, std::function<void()>> ops;
  Sweep sweep(context, seed, os);
  for (StringRef dialect : {"arith", "math"})
    for (RegisteredOperationName name : context.getRegisteredOperations())
      if (name.getDialectNamespace() == dialect &&
          name.hasTrait<OpTrait::Elementwise>() && eval::canEvaluate(name))
        ops[name.getStringRef()] = [&sweep, name] {
          sweep.addElementwise(name);
        };
  const RecipeRegistry registry = recipesFor(context);
  for (const Recipe &recipe : registry.recipes)
    ops[lookupOp(&context, recipe.kind)->getStringRef()] = [&sweep, recipe] {
      sweep.addRecipe(recipe);
    };

  std::set<StringRef> chosen;
  for (StringRef text : globs) {
    llvm::Expected<llvm::GlobPattern> glob = llvm::GlobPattern::create(text);
    if (!glob)
      return glob.takeError();
    auto matches = llvm::make_filter_range(
        llvm::make_first_range(ops),
        [&](StringRef name) { return glob->match(name); });
    if (matches.empty())
      return makeError("'" + printable(text) +
                       "' matches no op of the sweep; those have names such as "
                       "'arith.addi' and 'tosa.add'");
    chosen.insert(matches.begin(), matches.end());
  }
  ScopedDiagnosticHandler muted(&context, [](Diagnostic &) {});
  for (const auto &[name, add] : ops)
    if (globs.empty() || chosen.count(name) != 0)
      add();
  return llvm::Error::success();
}

} // namespace mlir::guard::fuzz
