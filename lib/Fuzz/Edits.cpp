// Mutations of IR of any dialect: the reducer's edits, their inverses, and
// splicing. Numbers stay small where they may be a size or a trip count, since
// a pass may rightly take for ever on a large one.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Edits.h"

#include "Reduce/Slice.h"
#include "Reduce/Structure.h"
#include "Support/Lexing.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::guard::fuzz {

static constexpr size_t kMaxOps = 96;
/// Of edits that may find nothing to change.
static constexpr int kMaxTries = 30;

std::vector<Excerpt> findExcerpts(ModuleOp module) {
  std::vector<Excerpt> excerpts;
  if (countOps(module) > kMaxOps)
    for (Operation &op : *module.getBody())
      if (isFunction(&op) && !op.getRegion(0).empty() &&
          op.getName().getDialectNamespace() != "transform")
        excerpts.push_back({module, &op});
  if (excerpts.empty())
    excerpts.push_back({module, nullptr});
  return excerpts;
}

OwningOpRef<ModuleOp> Excerpt::build(Dice &dice) const {
  constexpr size_t kWindow = 32;
  Slice slice;
  if (!function)
    return buildSlice(module, slice).module;
  for (Operation *op : childrenOf(module))
    if (op != function && op->getName() == function->getName())
      slice.dropped.insert(op);
  if (std::vector<Operation *> ops = childrenOf(function);
      ops.size() > kWindow && countOps(function) > kMaxOps)
    slice.keepOnly(withParameters(ArrayRef(ops).slice(
                       dice.below(ops.size() - kWindow + 1), kWindow)),
                   function);
  return buildSlice(module, slice).module;
}

namespace {

StringRef anyElement(Dice &dice) {
  return dice.oneOf<StringRef>(
      {"i1",  "i1",   "i4",  "i8",    "i8",     "i16",     "i32",
       "i64", "i128", "ui8", "index", "index",  "f16",     "bf16",
       "f32", "f64",  "f80", "f128",  "f8E5M2", "f4E2M1FN"});
}

int64_t anyExtent(Dice &dice) {
  return dice.oneOf<int64_t>({0, 0, 1, 1, 2, 3, 5, 7, 16});
}

int64_t near(int64_t value, Dice &dice) {
  return dice.chance(50) ? static_cast<int64_t>(static_cast<uint64_t>(value) +
                                                dice.oneOf({-1, 1, 2}))
                         : dice.oneOf({0, 0, 1, 1, -1, -2, 2, 3, 7});
}

/// The ops that a mutation may change: those of a transform script aside.
std::vector<Operation *> findOps(ModuleOp module) {
  std::vector<Operation *> ops;
  module->walk([&](Operation *op) {
    if (!isClosed(op) && !hasImpliedBody(op->getParentOp()) &&
        op->getName().getDialectNamespace() != "transform")
      ops.push_back(op);
  });
  return ops;
}

/// Those of `type` that `op` could use.
SmallVector<Value> valuesAt(Operation *op, Type type) {
  SmallVector<Value> values;
  for (; op && !isClosed(op); op = op->getParentOp()) {
    llvm::append_range(values, op->getBlock()->getArguments());
    for (Operation *earlier = op; (earlier = earlier->getPrevNode());)
      llvm::append_range(values, earlier->getResults());
  }
  llvm::erase_if(values, [&](Value value) { return value.getType() != type; });
  return values;
}

/// Each edit returns whether it has found something to change.
class Editor {
public:
  Editor(OwningOpRef<ModuleOp> &module, ModuleOp donor, Dice &dice)
      : module(module), donor(donor), dice(dice), builder(donor.getContext()) {}

  /// The edits of types come first, and have this share in a hundred.
  static constexpr int kShareOfTypes = 31, kAllShares = 100;

  /// Makes types mostly those that a compiler's authors are least likely to
  /// have thought of.
  bool favoursEdges = false;

  bool editOnce(int shares) {
    using Edit = bool (Editor::*)(Operation *);
    static constexpr std::pair<Edit, int> kShares[] = {
        {&Editor::changeExtent, 13}, {&Editor::changeElement, 13},
        {&Editor::changeRank, 5},    {&Editor::changeAttribute, 20},
        {&Editor::rewire, 12},       {&Editor::makeConstant, 10},
        {&Editor::cut, 6},           {&Editor::repeat, 5},
        {&Editor::moveUp, 4},        {&Editor::swapForKin, 7},
        {&Editor::splice, 5}};
    std::vector<Operation *> ops = findOps(*module);
    if (ops.empty())
      return false;
    Operation *op = dice.among(ops);
    int64_t roll = dice.below(shares);
    for (auto [edit, share] : kShares) {
      if (roll < share)
        return (this->*edit)(op);
      roll -= share;
    }
    return false;
  }

private:
  /// Of an operand or a result; null if there is none.
  Type anyTypeOf(Operation *op) {
    SmallVector<Type> types(op->getOperandTypes());
    llvm::append_range(types, op->getResultTypes());
    return types.empty() ? Type() : dice.among(types);
  }

  SmallVector<int64_t> anyShapeOf(Operation *op) {
    auto type = dyn_cast_or_null<ShapedType>(anyTypeOf(op));
    return llvm::to_vector(type && type.hasRank() ? type.getShape()
                                                  : ArrayRef<int64_t>());
  }

  bool changeExtent(Operation *op) {
    SmallVector<int64_t> shape = anyShapeOf(op);
    if (shape.empty())
      return false;
    int64_t from = dice.among(shape);
    int64_t to = dice.chance(15) ? ShapedType::kDynamic : anyExtent(dice);
    if (favoursEdges && dice.chance(60))
      to = 0;
    retype(*module, NewExtent{from, to});
    return from != to;
  }

  bool changeRank(Operation *op) {
    NewShape change{anyShapeOf(op), {}};
    if (change.from.empty())
      return false;
    if (dice.chance(50)) {
      change.to = change.from;
      if (dice.chance(50))
        change.to.pop_back();
      else
        change.to.insert(change.to.begin(), dice.between(1, 2));
    }
    retype(*module, change);
    return true;
  }

  bool changeElement(Operation *op) {
    Type from = anyTypeOf(op);
    if (!from || !getElementTypeOrSelf(from).isIntOrIndexOrFloat())
      return false;
    from = getElementTypeOrSelf(from);
    // An op is mostly for integers, or for floats.
    bool keepsKind = dice.chance(75);
    Type to;
    do {
      ScopedDiagnosticHandler quiet(op->getContext(), [](Diagnostic &) {});
      to = parseType(favoursEdges && dice.chance(50)
                         ? dice.oneOf<StringRef>({"f4E2M1FN", "index", "i1"})
                         : anyElement(dice),
                     op->getContext());
    } while (!to || to == from ||
             (keepsKind && isa<FloatType>(to) != isa<FloatType>(from)));
    // A type of another tool's dialect is held as an integer, so this swaps
    // those.
    if (dice.chance(20))
      to = anyTypeOf(dice.among(findOps(*module)));
    if (!to || !to.isIntOrIndexOrFloat())
      return false;
    retype(*module, NewElement{from, to});
    return true;
  }

  /// `isData` if it is sure to be no size.
  Attribute anyNumber(Type type, int64_t old, bool isData) {
    if (auto real = dyn_cast<FloatType>(type)) {
      constexpr unsigned kHasSpecials = 16;
      return FloatAttr::get(
          type, real.getWidth() >= kHasSpecials && dice.chance(30)
                    ? dice.oneOf<double>({-0.0, INFINITY, -INFINITY, NAN})
                    : dice.oneOf({0.0, 1.0, -1.0, 0.5, -0.5, 2.0, 3.0}));
    }
    unsigned width = type.isIndex() ? IndexType::kInternalStorageBitWidth
                                    : type.getIntOrFloatBitWidth();
    APInt bits =
        APInt(64, near(old, dice), /*isSigned=*/true).sextOrTrunc(width);
    if (isData && !type.isIndex() && width > 0 && dice.chance(25))
      bits = dice.chance(50) ? APInt::getSignedMinValue(width)
                             : APInt::getSignedMaxValue(width);
    return IntegerAttr::get(type, bits);
  }

  AffineExpr disturb(AffineExpr expr) {
    auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
    if (auto constant = dyn_cast<AffineConstantExpr>(expr))
      return builder.getAffineConstantExpr(near(constant.getValue(), dice));
    if (binary && dice.chance(60)) {
      // The right side of any other must stay a positive number.
      bool isSum = binary.getKind() == AffineExprKind::Add;
      AffineExpr left = binary.getLHS(), right = binary.getRHS();
      if (dice.chance(50))
        left = disturb(left);
      else
        right = isSum ? disturb(right)
                      : builder.getAffineConstantExpr(dice.between(1, 5));
      return getAffineBinaryOpExpr(binary.getKind(), left, right);
    }
    int64_t number = dice.between(1, 3);
    return dice.oneOf({expr + number, expr - number, expr * (number + 1),
                       number - expr, expr % (number + 1),
                       expr.floorDiv(number + 1), expr.ceilDiv(number + 1)});
  }

  template <typename T>
  void disturb(SmallVectorImpl<T> &list, function_ref<T(T)> other) {
    T &entry = list[dice.below(list.size())];
    if (list.size() > 1 && dice.chance(30))
      std::swap(entry, list[dice.below(list.size())]);
    else
      entry = other(entry);
  }

  /// Null if it holds no number.
  Attribute disturb(Attribute attr, bool isData) {
    constexpr int64_t kMaxElements = 1024;
    auto other = [&](Attribute part) {
      Attribute changed = disturb(part, isData);
      return changed ? changed : part;
    };
    if (auto integer = dyn_cast<IntegerAttr>(attr))
      return anyNumber(integer.getType(),
                       integer.getValue().sextOrTrunc(64).getSExtValue(),
                       isData);
    if (auto real = dyn_cast<FloatAttr>(attr))
      return anyNumber(real.getType(), 0, isData);
    if (auto array = dyn_cast<DenseI64ArrayAttr>(attr);
        array && !array.empty()) {
      SmallVector<int64_t> list(array.asArrayRef());
      disturb<int64_t>(list, [&](int64_t old) {
        return ShapedType::isDynamic(old) ? old : near(old, dice);
      });
      return builder.getDenseI64ArrayAttr(list);
    }
    if (auto array = dyn_cast<ArrayAttr>(attr); array && !array.empty()) {
      SmallVector<Attribute> list(array.getValue());
      disturb<Attribute>(list, other);
      return builder.getArrayAttr(list);
    }
    if (auto data = dyn_cast<DenseElementsAttr>(attr);
        data && !data.empty() && data.getElementType().isIntOrIndexOrFloat()) {
      if (data.size() > kMaxElements || dice.chance(40))
        return DenseElementsAttr::get(data.getType(),
                                      other(*data.value_begin<Attribute>()));
      SmallVector<Attribute> list(data.getValues<Attribute>());
      disturb<Attribute>(list, other);
      return DenseElementsAttr::get(data.getType(), list);
    }
    if (auto map = dyn_cast<AffineMapAttr>(attr);
        map && map.getValue().getNumResults() != 0) {
      SmallVector<AffineExpr> list(map.getValue().getResults());
      disturb<AffineExpr>(list, [&](AffineExpr old) { return disturb(old); });
      return AffineMapAttr::get(AffineMap::get(map.getValue().getNumDims(),
                                               map.getValue().getNumSymbols(),
                                               list, attr.getContext()));
    }
    return nullptr;
  }

  bool changeAttribute(Operation *op) {
    DictionaryAttr attributes = op->getAttrDictionary();
    if (attributes.empty())
      return false;
    NamedAttribute named = dice.among(attributes.getValue());
    Attribute changed = disturb(named.getValue(), isConstant(op));
    if (!changed || changed == named.getValue())
      return false;
    op->setAttr(named.getName(), changed);
    return true;
  }

  OpOperand *anyOperandOf(Operation *op) {
    return op->getNumOperands() == 0
               ? nullptr
               : &op->getOpOperand(dice.below(op->getNumOperands()));
  }

  bool rewire(Operation *op) {
    OpOperand *operand = anyOperandOf(op);
    if (!operand)
      return false;
    SmallVector<Value> others = valuesAt(op, operand->get().getType());
    llvm::erase(others, operand->get());
    if (!others.empty())
      operand->set(dice.among(others));
    return !others.empty();
  }

  /// The inverse of turning a value into an argument.
  bool makeConstant(Operation *op) {
    OpOperand *operand = anyOperandOf(op);
    Type type = operand ? operand->get().getType() : Type();
    if (!type || !getElementTypeOrSelf(type).isSignlessIntOrIndexOrFloat())
      return false;
    Attribute value = anyNumber(getElementTypeOrSelf(type), 2, /*isData=*/true);
    if (auto shaped = dyn_cast<ShapedType>(type)) {
      if (isa<BaseMemRefType>(type) || !shaped.hasStaticShape())
        return false;
      value = DenseElementsAttr::get(shaped, value);
    }
    OperationState constant(op->getLoc(), "arith.constant", {}, type);
    constant.addAttribute("value", value);
    builder.setInsertionPoint(op);
    operand->set(builder.create(constant)->getResult(0));
    return true;
  }

  bool cut(Operation *op) {
    Slice slice;
    if (op->getNumSuccessors() > 1)
      slice.decided[op] = dice.below(op->getNumSuccessors());
    else if (endsBlock(op))
      return false;
    else if (op->getNumRegions() != 0 && !hasImpliedBody(op) && dice.chance(50))
      slice.inlined.insert(op);
    else
      slice.dropped.insert(op);
    module = buildSlice(*module, slice).module;
    return true;
  }

  /// Has the users of each result of `op` use one of `added`, if the types
  /// allow.
  static void takeOver(Operation *op, Operation *added) {
    for (auto [old, now] : llvm::zip(op->getResults(), added->getResults()))
      if (old.getType() == now.getType())
        old.replaceUsesWithIf(now, [&](OpOperand &use) {
          return !added->isAncestor(use.getOwner());
        });
  }

  /// Puts a copy of `model` after `op`, on the results of `op` where they fit.
  /// Null if there is no value for an operand.
  Operation *copyAfter(Operation *op, Operation *model) {
    Operation *next = op->getNextNode();
    IRMapping mapping;
    auto feed = [&](Operation *user) {
      for (Value old : user->getOperands()) {
        if (mapping.contains(old) ||
            model->isAncestor(old.getParentRegion()->getParentOp()))
          continue;
        SmallVector<Value> values = valuesAt(next, old.getType());
        if (values.empty())
          return WalkResult::interrupt();
        auto own = llvm::find(op->getResultTypes(), old.getType());
        mapping.map(old, own != op->result_type_end() && dice.chance(70)
                             ? op->getResult(own - op->result_type_begin())
                             : dice.among(values));
      }
      return WalkResult::advance();
    };
    if (!next || endsBlock(model) || model->walk(feed).wasInterrupted())
      return nullptr;
    builder.setInsertionPointAfter(op);
    Operation *added = builder.clone(*model, mapping);
    added->walk([&](Operation *nested) { nested->setLoc(op->getLoc()); });
    takeOver(op, added);
    return added;
  }

  bool repeat(Operation *op) { return copyAfter(op, op); }

  bool splice(Operation *op) {
    std::vector<Operation *> models =
        findOps(dice.chance(50) ? donor : *module);
    return !models.empty() && copyAfter(op, dice.among(models));
  }

  bool moveUp(Operation *op) {
    Operation *earlier = op->getPrevNode();
    if (!earlier || endsBlock(op) ||
        llvm::any_of(earlier->getUsers(),
                     [&](Operation *user) { return op->isAncestor(user); }))
      return false;
    op->moveBefore(earlier);
    return true;
  }

  /// For another op that takes and gives as much.
  bool swapForKin(Operation *op) {
    std::vector<Operation *> kin = findOps(donor);
    llvm::append_range(kin, findOps(*module));
    llvm::erase_if(kin, [&](Operation *other) {
      return other->getName() == op->getName() || other->getNumRegions() != 0 ||
             other->getNumOperands() != op->getNumOperands() ||
             other->getNumResults() != op->getNumResults() || endsBlock(other);
    });
    if (kin.empty() || endsBlock(op) || op->getNumRegions() != 0)
      return false;
    Operation *model = dice.among(kin);
    builder.setInsertionPoint(op);
    Operation *added = builder.clone(*model);
    added->setLoc(op->getLoc());
    added->setOperands(op->getOperands());
    for (auto [old, now] : llvm::zip(op->getResults(), added->getResults()))
      now.setType(old.getType());
    op->replaceAllUsesWith(added);
    op->erase();
    return true;
  }

  OwningOpRef<ModuleOp> &module;
  ModuleOp donor;
  Dice &dice;
  OpBuilder builder;
};

} // namespace

bool edit(OwningOpRef<ModuleOp> &module, ModuleOp donor, Dice &dice) {
  Editor editor(module, donor, dice);
  int wanted = dice.oneOf({1, 1, 1, 2, 2, 3}), made = 0;
  for (int tries = 0; made < wanted && tries < kMaxTries; ++tries)
    made += editor.editOnce(Editor::kAllShares);
  return made > 0;
}

bool editTypes(OwningOpRef<ModuleOp> &module, Dice &dice) {
  Editor editor(module, *module, dice);
  editor.favoursEdges = true;
  return llvm::any_of(llvm::seq(kMaxTries), [&](int) {
    return editor.editOnce(Editor::kShareOfTypes);
  });
}

/// The extents and the element types in `text`: `3` and `f32` of `3xf32`.
static SmallVector<StringRef> findParts(StringRef text) {
  SmallVector<StringRef> parts;
  for (StringRef rest = text; !rest.empty();) {
    StringRef word = rest.take_while(llvm::isAlnum);
    rest = rest.drop_front(std::max<size_t>(word.size(), 1));
    for (StringRef part : llvm::split(word, 'x'))
      if (StringRef digits = part.ltrim("fisu");
          !digits.empty() && part.size() - digits.size() <= 2 &&
          llvm::all_of(digits, llvm::isDigit))
        parts.push_back(part);
  }
  return parts;
}

std::string editTypesOfDialects(StringRef text, Dice &dice) {
  SmallVector<StringRef> parts;
  for (size_t start = 0; (start = text.find('!', start)) != StringRef::npos;) {
    size_t open = text.find_first_of("<,) \n", start);
    start = open < text.size() && text[open] == '<' ? endOfBrackets(text, open)
                                                    : open;
    llvm::append_range(parts, findParts(text.slice(open, start)));
  }
  if (parts.empty())
    return text.str();
  StringRef from = dice.among(parts);
  bool isExtent = llvm::isDigit(from.front());
  std::string to =
      isExtent ? std::to_string(anyExtent(dice)) : anyElement(dice).str();
  std::string result;
  const char *done = text.begin();
  for (StringRef part : isExtent ? parts : findParts(text))
    if (part == from) {
      result.append(done, part.begin()).append(to);
      done = part.end();
    }
  return result.append(done, text.end());
}

} // namespace mlir::guard::fuzz
