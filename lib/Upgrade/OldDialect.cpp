// Bytecode holds an op's properties as a bare list, in the order of their
// names. Which release's list it is shows in its length and in the op's
// operands.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "OldDialect.h"

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Builders.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SourceMgr.h"

namespace mlir::guard::upgrade {
namespace {

struct Layout {
  StringLiteral ops;
  /// Negative for any number.
  int operands;
  /// `?` marks one that is optional.
  StringLiteral properties;
};

/// The ops of the func dialect whose lists have grown.
constexpr StringLiteral kFuncOps[] = {"func.call", "func.func"};

constexpr StringLiteral kConvolutions = "conv2d conv3d depthwise_conv2d";

constexpr Layout kLayouts[] = {
    {"apply_scale", 3, "stored_rounding"},
    {"argmax concat dim reduce_all reduce_any reduce_max reduce_min "
     "reduce_prod "
     "reduce_product reduce_sum reverse",
     -1, "axis"},
    {"argmax reduce_max reduce_min", 1, "axis ?nan_mode"},
    {"arithmetic_right_shift", 2, "round"},
    {"avg_pool2d", 1, "acc_type kernel pad ?quantization_info stride"},
    {"avg_pool2d", 1, "acc_type ?input_zp kernel ?output_zp pad stride"},
    {"avg_pool2d", 3, "acc_type kernel pad stride"},
    {"call", -1, "callee"},
    {"call", -1, "callee ?no_inline"},
    {"call", -1, "?arg_attrs callee ?no_inline ?res_attrs"},
    {"cast_from_block_scaled cast_to_block_scaled matmul_t_block_scaled", -1,
     "block_size"},
    {"clamp", 1, "max_fp max_int min_fp min_int"},
    {"clamp", 1, "max_fp max_int min_fp min_int ?nan_mode"},
    {"clamp", 1, "max_val min_val ?nan_mode"},
    {"const const_shape", 0, "stored_value"},
    {kConvolutions, 3, "dilation pad ?quantization_info stride"},
    {kConvolutions, 3, "dilation ?local_bound pad ?quantization_info stride"},
    {kConvolutions, 3,
     "acc_type dilation ?local_bound pad ?quantization_info stride"},
    {kConvolutions, 5, "acc_type dilation ?local_bound pad stride"},
    {"custom", -1, "domain_name implementation_attrs operator_name"},
    {"fft2d", 2, "inverse ?local_bound"},
    {"fully_connected matmul negate pad", -1, "?quantization_info"},
    {"fully_connected", 3, "?input_zp ?weight_zp"},
    {"func", 0, "?arg_attrs function_type ?res_attrs sym_name ?sym_visibility"},
    {"func", 0,
     "?arg_attrs function_type ?no_inline ?res_attrs sym_name ?sym_visibility"},
    {"matmul", 2, "?a_zp ?b_zp"},
    {"max_pool2d", 1, "kernel pad stride"},
    {"max_pool2d", 1, "kernel ?nan_mode pad stride"},
    {"maximum minimum", 2, "?nan_mode"},
    {"mul", 2, "shift"},
    {"negate", 1, "?input1_zp ?output_zp"},
    {"rescale", 1,
     "double_round input_zp multiplier output_zp per_channel scale32 shift"},
    {"rescale", 1,
     "double_round ?input_unsigned input_zp multiplier ?output_unsigned "
     "output_zp per_channel scale32 shift"},
    {"rescale", 5,
     "input_unsigned output_unsigned per_channel rounding_mode scale32"},
    {"reshape", 1, "new_shape"},
    {"resize", 1, "border mode offset scale"},
    {"resize", 4, "mode"},
    {"rfft2d", 1, "?local_bound"},
    {"slice", 1, "size start"},
    {"tile", 1, "multiples"},
    {"transpose", 1, "perms"},
    {"transpose_conv2d", 3,
     "?local_bound out_pad out_shape ?quantization_info stride"},
    {"transpose_conv2d", 3,
     "acc_type ?local_bound out_pad out_shape ?quantization_info stride"},
    {"transpose_conv2d", 5, "acc_type ?local_bound out_pad out_shape stride"},
    {"transpose_conv2d", 5, "acc_type ?local_bound out_pad stride"},
    {"variable", 0, "?initial_value name type"},
    {"variable", 0, "?initial_value name type var_shape"},
    {"variable.read variable.write variable_read variable_write", -1, "name"},
};

/// By the op's name. Null during the first reading, which only counts.
using Layouts = std::shared_ptr<llvm::StringMap<StringRef>>;

class OldDialect : public Dialect {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(OldDialect)
  OldDialect(MLIRContext *context, Layouts layouts);

  std::optional<ParseOpHook> getParseOperationHook(StringRef) const override {
    return ParseOpHook(parseOldOp);
  }

  const Layouts layouts;
};

const Layouts &layoutsOf(MLIRContext *context) {
  return static_cast<OldDialect *>(context->getOrLoadDialect(kOldDialect))
      ->layouts;
}

/// Of the attribute in which the first reading notes the length of a list.
constexpr StringLiteral kCountName = "guard.count";

struct OldProperties : BytecodeOpInterface::FallbackModel<OldProperties> {
  static LogicalResult readProperties(DialectBytecodeReader &reader,
                                      OperationState &state) {
    Builder builder(state.getContext());
    const Layouts &layouts = layoutsOf(state.getContext());
    if (!layouts) {
      int64_t count = 0;
      for (uint64_t entry = 0; succeeded(reader.readVarInt(entry));)
        ++count;
      state.attributes.set(kCountName, builder.getIndexAttr(count));
      return success();
    }
    auto layout = layouts->find(state.name.stripDialect());
    if (layout == layouts->end())
      return reader.emitError("'")
             << state.name.getStringRef().lower()
             << "' has attributes that no known release gave it";
    for (StringRef name : llvm::split(layout->second, ' ')) {
      Attribute value;
      if (failed(name.consume_front("?") ? reader.readOptionalAttribute(value)
                                         : reader.readAttribute(value)))
        return failure();
      if (value)
        state.attributes.set(name, value);
    }
    return success();
  }

  void writeProperties(Operation *, DialectBytecodeWriter &) const {}
};

OldDialect::OldDialect(MLIRContext *context, Layouts layouts)
    : Dialect(kOldDialect, context, TypeID::get<OldDialect>()),
      layouts(std::move(layouts)) {
  allowUnknownOperations();
}

Dialect *loadDialect(MLIRContext *context, const Layouts &layouts) {
  Dialect *old =
      context->getOrLoadDialect(kOldDialect, TypeID::get<OldDialect>(), [&] {
        return std::make_unique<OldDialect>(context, layouts);
      });
  // What the ops become. It is too late to load these once a pass runs.
  for (StringRef dialect : {"tosa", "tensor", "arith"})
    context->getOrLoadDialect(dialect);
  for (const Layout &layout : kLayouts)
    for (StringRef op : llvm::split(layout.ops, ' '))
      OperationName((kOldDialect + "." + op).str(), context)
          .attachInterface<OldProperties>();
  return old;
}

void insertDialect(DialectRegistry &registry, const Layouts &layouts) {
  registry.insert(TypeID::get<OldDialect>(), kOldDialect,
                  [layouts](MLIRContext *context) {
                    return loadDialect(context, layouts);
                  });
  // Each context has its own copy of an op's interfaces.
  registry.addExtension(+[](MLIRContext *context, func::FuncDialect *) {
    const Layouts &known = layoutsOf(context);
    for (StringRef op : kFuncOps)
      if (OperationName name(op, context);
          !known || known->contains(name.stripDialect()))
        name.getInterface<BytecodeOpInterface>()->readProperties =
            OldProperties::readProperties;
  });
}

/// This reading makes none of TOSA's attributes, and so copies no weights.
void findLayouts(llvm::MemoryBufferRef file, const DialectRegistry &others,
                 llvm::StringMap<StringRef> &layouts) {
  DialectRegistry registry;
  others.appendTo(registry);
  insertDialect(registry, nullptr);
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  context.allowUnregisteredDialects();
  ScopedDiagnosticHandler quiet(&context, [](Diagnostic &) {});
  auto sources = std::make_shared<llvm::SourceMgr>();
  sources->AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(file, false),
                              SMLoc());
  Block block;
  FallbackAsmResourceMap otherResources;
  if (failed(readBytecodeFile(
          sources, &block, ParserConfig(&context, false, &otherResources)))) {
    // The oldest layouts are the shortest, and get as far as the real error.
    for (const Layout &layout : kLayouts)
      for (StringRef op : llvm::split(layout.ops, ' '))
        layouts.try_emplace(op, layout.properties);
    return;
  }
  block.walk([&](Operation *op) {
    StringRef name = op->getName().stripDialect();
    auto count =
        dyn_cast_or_null<IntegerAttr>(op->getDiscardableAttr(kCountName));
    if (!count || layouts.contains(name))
      return;
    for (const Layout &layout : kLayouts)
      if (llvm::is_contained(llvm::split(layout.ops, ' '), name) &&
          count.getValue() == layout.properties.count(' ') + 1 &&
          (layout.operands < 0 ||
           layout.operands == static_cast<int>(op->getNumOperands())))
        layouts[name] = layout.properties;
  });
}

} // namespace

void addOldDialect(DialectRegistry &registry, llvm::MemoryBufferRef file) {
  auto layouts = std::make_shared<llvm::StringMap<StringRef>>();
  if (isBytecode(file))
    findLayouts(file, registry, *layouts);
  insertDialect(registry, layouts);
}

} // namespace mlir::guard::upgrade
