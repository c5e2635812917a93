// Spells this release's TOSA as an older one does.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Downgrade.h"

#include "Guard/Compat/TosaViews.h"
#include "OldDialect.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::guard::upgrade {
namespace {

using Integers = SmallVector<int64_t>;

/// Each step looks at the form that the op has, which is any later one.
class Respelling {
public:
  Respelling(Operation *op, unsigned release)
      : op(op), release(release), builder(op),
        name(op->getName().stripDialect()), operands(op->getOperands()),
        attributes(op->getAttrDictionary()) {}

  /// Null if the op has no such form.
  Operation *build() {
    if (release < 22)
      dropEnumerations();
    if (release < 21)
      leaveTosa1();
    if (release < 20)
      dropShapes();
    if (!hasForm)
      return nullptr;
    OperationState state(op->getLoc(), (kOldDialect + "." + name).str(),
                         operands, op->getResultTypes(), attributes);
    for (Region &region : op->getRegions())
      state.addRegion()->takeBody(region);
    return builder.create(state);
  }

private:
  bool is(StringRef names) const {
    return llvm::is_contained(llvm::split(names, ' '), name);
  }
  void rename(StringRef from, StringRef to) {
    if (Attribute value = attributes.erase(from))
      attributes.set(to, value);
  }

  /// Users come before what they use, so constants are still this release's.
  static DenseElementsAttr payloadOf(Value value) {
    Operation *constant = value.getDefiningOp();
    OpKind kind = constant ? kindOf(constant->getName()) : OpKind::Other;
    return kind == OpKind::Const || kind == OpKind::ConstShape
               ? dyn_cast<DenseElementsAttr>(viewConstPayload(constant, kind))
               : nullptr;
  }
  Integers take(size_t position) {
    DenseElementsAttr payload = payloadOf(operands[position]);
    operands.erase(operands.begin() + position);
    hasForm &= payload && payload.size() <= INT16_MAX;
    if (!hasForm || !isa<DenseIntElementsAttr>(payload))
      return {0};
    bool isUnsigned = payload.getElementType().isUnsignedInteger();
    return llvm::map_to_vector(
        payload.getValues<APInt>(), [&](const APInt &bits) {
          return isUnsigned ? static_cast<int64_t>(bits.getZExtValue())
                            : bits.getSExtValue();
        });
  }
  Integers takeLast() { return take(operands.size() - 1); }
  /// The last operands, in order, become lists of these names.
  void makeLists(ArrayRef<StringRef> lists) {
    if (operands.size() == lists.size() + 1)
      for (StringRef list : llvm::reverse(lists))
        attributes.set(list, builder.getDenseI64ArrayAttr(takeLast()));
  }
  Value addConstant(DenseElementsAttr payload, Type type) {
    OperationState state(op->getLoc(), (kOldDialect + ".const").str());
    state.addTypes(type);
    state.addAttribute("value", payload);
    return builder.create(state)->getResult(0);
  }
  Value addIntegers(ArrayRef<int32_t> values, ArrayRef<int64_t> shape) {
    auto type = RankedTensorType::get(shape, builder.getI32Type());
    return addConstant(DenseElementsAttr::get(type, values), type);
  }

  void dropEnumerations() {
    for (StringRef mode : {"mode", "nan_mode", "rounding_mode"})
      if (Attribute value = attributes.get(mode);
          value && !isa<StringAttr>(value)) {
        std::string text = llvm::formatv("{0}", value);
        attributes.set(mode,
                       builder.getStringAttr(
                           StringRef(text).split('<').second.drop_back()));
      }
    if (is("variable"))
      rename("sym_name", "name");
  }

  void makeQuantizationInfo(const char *format) {
    int64_t second = takeLast().front(), first = takeLast().front();
    if (!isa<FloatType>(getElementTypeOrSelf(operands.front())))
      attributes.set("quantization_info",
                     parseAttribute(llvm::formatv(format, first, second).str(),
                                    op->getContext()));
  }

  void leaveRescale() {
    for (StringRef zero : {"output_zp", "input_zp"})
      attributes.set(zero, builder.getI32IntegerAttr(
                               static_cast<int32_t>(takeLast().front())));
    Integers shift = takeLast(), multiplier = takeLast();
    attributes.set("shift", builder.getDenseI8ArrayAttr(SmallVector<int8_t>(
                                shift.begin(), shift.end())));
    attributes.set("multiplier",
                   builder.getDenseI32ArrayAttr(SmallVector<int32_t>(
                       multiplier.begin(), multiplier.end())));
  }

  void leaveClamp(const std::string &side) {
    Attribute bound = attributes.erase(side + "_val");
    if (!bound)
      return;
    auto whole = dyn_cast<IntegerAttr>(bound);
    attributes.set(
        side + "_int",
        builder.getI64IntegerAttr(whole ? whole.getValue().getSExtValue() : 0));
    attributes.set(side + "_fp", whole ? builder.getF32FloatAttr(0) : bound);
  }

  void leaveTosa1() {
    hasForm &= !name.starts_with("variable") && !name.contains("block_scaled");
    name = is("intdiv")           ? "int_div"
           : is("reduce_product") ? "reduce_prod"
                                  : name;
    rename("values", "value");
    leaveClamp("min");
    leaveClamp("max");
    if (auto rounding =
            dyn_cast_or_null<StringAttr>(attributes.erase("rounding_mode")))
      attributes.set("double_round",
                     builder.getBoolAttr(rounding == "DOUBLE_ROUND"));
    if (auto perms =
            dyn_cast_or_null<DenseI32ArrayAttr>(attributes.erase("perms")))
      operands.push_back(addIntegers(perms, perms.getSize()));
    if (is("transpose_conv2d") && !attributes.get("out_shape"))
      attributes.set("out_shape",
                     builder.getDenseI64ArrayAttr({-1, -1, -1, -1}));

    size_t count = operands.size();
    if (is("conv2d conv3d depthwise_conv2d transpose_conv2d") && count == 5)
      makeQuantizationInfo("#tosa.conv_quant<input_zp = {0}, weight_zp = {1}>");
    else if (is("matmul") && count == 4)
      makeQuantizationInfo("#tosa.matmul_quant<a_zp = {0}, b_zp = {1}>");
    else if (is("avg_pool2d negate") && count == 3)
      makeQuantizationInfo(
          "#tosa.unary_quant<input_zp = {0}, output_zp = {1}>");
    else if (is("rescale") && count == 5)
      leaveRescale();
    else if (is("reshape"))
      makeLists({"new_shape"});
    else if (is("slice"))
      makeLists({"start", "size"});
    else if (is("resize"))
      makeLists({"scale", "offset", "border"});
    else if (is("pad") && count == 3)
      leavePadValue();
  }

  void leavePadValue() {
    Value value = operands.pop_back_val();
    if (DenseElementsAttr payload = payloadOf(value);
        payload && payload.size() == 1)
      operands.push_back(addConstant(
          payload.reshape(payload.getType().clone(ArrayRef<int64_t>())),
          RankedTensorType::get({}, getElementTypeOrSelf(value))));
  }

  void dropShapes() {
    for (StringRef added : {"input_unsigned", "nan_mode", "output_unsigned"})
      attributes.erase(added);
    if (!is("avg_pool2d"))
      attributes.erase("acc_type");
    if (is("tile"))
      makeLists({"multiples"});
    if (is("mul") && operands.size() == 3)
      attributes.set("shift", builder.getI8IntegerAttr(
                                  static_cast<int8_t>(takeLast().front())));
    if (is("pad") && shapeTypeLength(operands[1].getType())) {
      Integers amounts = take(1);
      amounts.resize(amounts.size() / 2 * 2);
      operands.insert(
          operands.begin() + 1,
          addIntegers(SmallVector<int32_t>(amounts.begin(), amounts.end()),
                      {static_cast<int64_t>(amounts.size() / 2), 2}));
    }
    hasForm &= !name.ends_with("_shape") && !is("dim");
  }

  Operation *op;
  unsigned release;
  OpBuilder builder;
  StringRef name;
  SmallVector<Value> operands;
  NamedAttrList attributes;
  bool hasForm = true;
};

} // namespace

std::optional<std::string> printForRelease(ModuleOp module, unsigned release) {
  std::vector<Operation *> ops;
  llvm::DenseSet<Operation *> used;
  module.walk([&](Operation *op) {
    if (op->getName().getDialectNamespace() == "tosa")
      ops.push_back(op);
    if (!op->use_empty())
      used.insert(op);
  });
  for (Operation *op : llvm::reverse(ops)) {
    // A parameter may have become an attribute.
    if (!op->use_empty() || !used.contains(op)) {
      Operation *old = Respelling(op, release).build();
      if (!old)
        return std::nullopt;
      op->replaceAllUsesWith(old);
    }
    op->erase();
  }
  std::string text;
  llvm::raw_string_ostream os(text);
  module->print(os, OpPrintingFlags().assumeVerified());
  std::string disguised = "\"" + kOldDialect.str() + ".";
  return llvm::join(llvm::to_vector(llvm::split(text, disguised)), "\"tosa.");
}

} // namespace mlir::guard::upgrade
