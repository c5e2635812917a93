// Parses the ops of tm_tensor, without knowing what they are.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "TmTensor.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/OpImplementation.h"

namespace mlir::guard {

namespace {

/// `%a, %b : type, type`, or nothing.
ParseResult parseTypedOperands(OpAsmParser &parser, OperationState &state) {
  SmallVector<OpAsmParser::UnresolvedOperand> operands;
  SmallVector<Type> types;
  return failure(parser.parseOperandList(operands) ||
                 (!operands.empty() && parser.parseColonTypeList(types)) ||
                 parser.resolveOperands(operands, types, parser.getNameLoc(),
                                        state.operands));
}

/// Clauses such as `dimension(1)` and `ins(...)` come first, and `outs` last.
ParseResult parseOp(OpAsmParser &parser, OperationState &state) {
  if (state.name.stripDialect() == "yield")
    return failure(parser.parseOptionalAttrDict(state.attributes) ||
                   parseTypedOperands(parser, state));
  size_t inputs = 0;
  for (StringRef clause; clause != "outs";) {
    inputs = state.operands.size();
    Attribute value;
    if (parser.parseOptionalAttrDict(state.attributes) ||
        parser.parseKeyword(&clause) || parser.parseLParen() ||
        (clause == "ins" || clause == "outs" ? parseTypedOperands(parser, state)
                                             : parser.parseAttribute(value)) ||
        parser.parseRParen())
      return failure();
    if (value)
      state.attributes.set(clause, value);
  }
  state.attributes.set(
      "operandSegmentSizes",
      parser.getBuilder().getDenseI32ArrayAttr(
          {static_cast<int32_t>(inputs),
           static_cast<int32_t>(state.operands.size() - inputs)}));
  std::unique_ptr<Region> body;
  if (OptionalParseResult parsed = parser.parseOptionalRegion(body);
      parsed.has_value()) {
    if (*parsed)
      return failure();
    state.addRegion(std::move(body));
  }
  return failure(succeeded(parser.parseOptionalArrow()) &&
                 parser.parseTypeList(state.types));
}

struct TmTensorDialect : Dialect {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(TmTensorDialect)

  explicit TmTensorDialect(MLIRContext *context)
      : Dialect(kTmTensor, context, TypeID::get<TmTensorDialect>()) {
    allowUnknownOperations();
    // What the ops become. It is too late to load these once a pass runs.
    for (StringRef dialect : {"arith", "scf", "tensor"})
      context->getOrLoadDialect(dialect);
  }

  static StringRef getDialectNamespace() { return kTmTensor; }
  std::optional<ParseOpHook> getParseOperationHook(StringRef) const override {
    return ParseOpHook(parseOp);
  }
};

} // namespace

bool addTmTensorDialect(DialectRegistry &registry, llvm::MemoryBufferRef file) {
  // On megabytes of weights, this search is many times as fast as StringRef's.
  if (registry.getDialectAllocator(kTmTensor) ||
      std::string_view(file.getBuffer()).find(StringRef(kTmTensor)) ==
          std::string_view::npos)
    return false;
  registry.insert<TmTensorDialect>();
  return true;
}

} // namespace mlir::guard
