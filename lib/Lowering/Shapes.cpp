// Shapes that ops compute, where MLIR lowers only a tosa.const_shape.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "LinalgBuilder.h"
#include "OwnLowering.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/Iterators.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/IR/Verifier.h"

namespace mlir::guard {

namespace {

/// The entries of a shape, as indices.
using Entries = SmallVector<Value>;

bool isShape(Value value) {
  return shapeTypeLength(value.getType()).has_value();
}

bool isComputed(Value value) {
  Operation *source = value.getDefiningOp();
  return isShape(value) && source &&
         kindOf(source->getName()) != OpKind::ConstShape;
}

/// Computes ahead of one op. What is static folds as it is built.
class ShapeBuilder : LinalgBuilder {
public:
  using LinalgBuilder::LinalgBuilder;

  bool run() {
    bool isStatic = true;
    for (OpOperand &operand : op->getOpOperands()) {
      if (!isShape(operand.get()))
        continue;
      if (!compute(operand.get()))
        return false;
      if (auto known =
              getConstantIntValues(getAsOpFoldResult(shapes[operand.get()]))) {
        Entries entries = shapes[operand.get()];
        operand.set(buildConstShape(builder, *known));
        shapes[operand.get()] = std::move(entries);
      } else {
        isStatic = false;
      }
    }
    return !isStatic && lower();
  }

private:
  /// Without recursion, since a chain may be long.
  bool compute(Value shape) {
    llvm::DenseSet<Value> opened;
    for (SmallVector<Value> stack{shape}; !stack.empty();) {
      Value next = stack.back();
      Operation *source = next.getDefiningOp();
      if (!source)
        return false;
      if (!shapes.contains(next) && opened.insert(next).second) {
        llvm::copy_if(source->getOperands(), std::back_inserter(stack),
                      isShape);
        continue;
      }
      stack.pop_back();
      if (shapes.contains(next))
        continue;
      // A pad is lowered before the module can be verified.
      ScopedDiagnosticHandler quiet(op->getContext(), [](Diagnostic &) {});
      if (failed(verify(source, /*verifyRecursively=*/false)))
        return false;
      Entries entries = entriesOf(source);
      if (shapeTypeLength(next.getType()) != int64_t(entries.size()))
        return false;
      shapes[next] = std::move(entries);
    }
    return true;
  }

  /// Of the wrong length if they cannot be computed.
  Entries entriesOf(Operation *source) {
    OpKind what = kindOf(source->getName());
    Entries entries;
    if (what == OpKind::ConstShape) {
      if (shapeTypeLength(source->getResult(0).getType()) != 0)
        for (int64_t entry : valuesOf({"", source->getResult(0)})
                                 .value_or(SmallVector<int64_t>()))
          entries.push_back(index(entry));
    } else if (what == OpKind::Dim) {
      auto type = dyn_cast<RankedTensorType>(source->getOperand(0).getType());
      int64_t axis = viewAxis(source, what);
      if (type && axis >= 0 && axis < type.getRank())
        entries.push_back(extentsOf(source->getOperand(0))[axis]);
    } else if (what == OpKind::ConcatShape) {
      for (Value part : source->getOperands())
        entries.append(shapes.lookup(part));
    } else if (what == OpKind::SliceShape) {
      Entries whole = shapes.lookup(source->getOperand(0));
      auto start = valuesOf({"", source->getOperand(1)});
      if (start && start->size() == 1 &&
          uint64_t(start->front()) <= whole.size())
        llvm::append_range(entries, ArrayRef(whole)
                                        .drop_front(start->front())
                                        .take_front(*shapeTypeLength(
                                            source->getResult(0).getType())));
    } else if (what >= OpKind::AddShape && what <= OpKind::SubShape) {
      Entries lhs = shapes.lookup(source->getOperands().front()),
              rhs = shapes.lookup(source->getOperands().back());
      for (auto [a, b] : llvm::zip(lhs, rhs))
        entries.push_back(combine(what, a, b));
    }
    return entries;
  }

  Value bitLength(Value value) {
    Type i64 = builder.getI64Type();
    Value zeros =
        make<math::CountLeadingZerosOp>(make<arith::IndexCastOp>(i64, value));
    return make<arith::SubIOp>(
        index(64), make<arith::IndexCastOp>(value.getType(), zeros));
  }

  Value combine(OpKind what, Value a, Value b) {
    switch (what) {
    case OpKind::AddShape:
      return make<arith::AddIOp>(a, b);
    case OpKind::SubShape:
      return make<arith::SubIOp>(a, b);
    case OpKind::MulShape:
      return make<arith::MulIOp>(a, b);
    case OpKind::DivCeilShape:
      return make<arith::CeilDivSIOp>(a, b);
    case OpKind::DivFloorShape:
      return make<arith::DivSIOp>(a, b);
    case OpKind::ModShape:
      return make<arith::RemSIOp>(a, b);
    case OpKind::MaxShape:
      return make<arith::MaxSIOp>(a, b);
    case OpKind::MinShape:
      return make<arith::MinSIOp>(a, b);
    case OpKind::Exp2Shape:
      // One that is too large comes out negative, which no extent may be.
      return make<arith::ShLIOp>(index(1), make<arith::MinUIOp>(a, index(63)));
    case OpKind::Log2CeilShape:
      return bitLength(make<arith::SubIOp>(a, index(1)));
    default:
      return make<arith::SubIOp>(bitLength(a), index(1));
    }
  }

  bool lower() {
    Value input = op->getOperand(0);
    auto type = dyn_cast<RankedTensorType>(input.getType());
    if (!type || op->getNumOperands() < 2 || op->getNumResults() != 1)
      return false;
    Entries extents = extentsOf(input),
            first = shapes.lookup(op->getOperand(1));
    size_t rank = extents.size();
    if (kind == OpKind::Reshape)
      return finish(reshape(input, extents, first));
    if (kind == OpKind::Tile && first.size() == rank)
      return finish(tile(input, extents, first));
    if (op->getNumOperands() != 3)
      return false;
    Value last = op->getOperand(2);
    if (kind == OpKind::Pad && first.size() == 2 * rank &&
        last.getType() == type.clone({1}))
      return finish(pad(input, first, last));
    Entries sizes = shapes.lookup(last);
    if (kind != OpKind::Slice || first.size() != rank || sizes.size() != rank)
      return false;
    for (auto [size, start, extent] : llvm::zip(sizes, first, extents))
      if (isConstantIntValue(size, -1))
        size = make<arith::SubIOp>(extent, start);
    return finish(create<tensor::ExtractSliceOp>(
        builder, op->getLoc(), input, first, sizes, Entries(rank, index(1))));
  }

  Value reshape(Value input, ValueRange extents, Entries target) {
    auto productOf = [&](ValueRange factors) {
      Value product = index(1);
      for (Value factor : factors)
        if (!isConstantIntValue(factor, -1))
          product = make<arith::MulIOp>(product, factor);
      return product;
    };
    Value others = productOf(target);
    for (Value &extent : target)
      if (isConstantIntValue(extent, -1))
        extent = make<arith::DivSIOp>(productOf(extents), others);
    Type type =
        cast<ShapedType>(input.getType())
            .clone(SmallVector<int64_t>(target.size(), ShapedType::kDynamic));
    return make<tensor::ReshapeOp>(type, input,
                                   make<tensor::FromElementsOp>(target));
  }

  Value tile(Value input, ValueRange extents, Entries sizes) {
    for (auto [size, extent] : llvm::zip(sizes, extents))
      size = make<arith::MulIOp>(size, extent);
    return loops({}, empty(sizes, getElementTypeOrSelf(input)),
                 builder.getMultiDimIdentityMap(sizes.size()),
                 [&](ValueRange) -> SmallVector<Value> {
                   Entries place;
                   for (Value extent : extents)
                     place.push_back(make<arith::RemUIOp>(
                         loopIndex(int64_t(place.size())), extent));
                   return {make<tensor::ExtractOp>(input, place)};
                 })[0];
  }

  Value pad(Value input, ValueRange padding, Value value) {
    std::array<SmallVector<OpFoldResult>, 2> sides;
    for (auto [position, amount] : llvm::enumerate(padding))
      sides[position % 2].push_back(amount);
    return create<tensor::PadOp>(builder, op->getLoc(), Type(), input, sides[0],
                                 sides[1],
                                 make<tensor::ExtractOp>(value, index(0)));
  }

  DenseMap<Value, Entries> shapes;
};

} // namespace

bool hasComputedShape(Operation *op) {
  return llvm::any_of(op->getOperands(), isComputed) &&
         llvm::none_of(op->getResults(), isShape);
}

bool lowerComputedShapes(Operation *op) {
  return hasComputedShape(op) && ShapeBuilder(op).run();
}

void eraseUnusedShapes(Operation *root) {
  root->walk<WalkOrder::PostOrder, ReverseIterator>([](Operation *op) {
    if (op->getNumResults() == 1 && isComputed(op->getResult(0)) &&
        isTosa(kindOf(op->getName())) && op->use_empty())
      op->erase();
  });
}

} // namespace mlir::guard
