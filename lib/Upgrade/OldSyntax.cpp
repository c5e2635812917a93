// The custom syntax of TOSA's ops, in all releases.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "OldDialect.h"

#include "mlir/IR/Builders.h"

namespace mlir::guard::upgrade {

using Operands = SmallVector<OpAsmParser::UnresolvedOperand, 4>;

/// A dictionary in which a mode may be a bare word.
static ParseResult parseAttributes(OpAsmParser &parser, OperationState &state) {
  auto parseEntry = [&]() -> ParseResult {
    std::string name;
    StringRef word;
    Attribute value = parser.getBuilder().getUnitAttr();
    if (parser.parseKeywordOrString(&name))
      return failure();
    if (name.empty() || state.attributes.get(name))
      return parser.emitError(parser.getCurrentLocation(),
                              "has an empty or repeated attribute name");
    if (succeeded(parser.parseOptionalEqual())) {
      if (succeeded(parser.parseOptionalKeyword(
              &word, {"BILINEAR", "BLOCK_SIZE_32", "DOUBLE_ROUND", "IGNORE",
                      "INEXACT_ROUND", "NEAREST_NEIGHBOR", "PROPAGATE",
                      "SINGLE_ROUND"})))
        value = parser.getBuilder().getStringAttr(word);
      else if (parser.parseAttribute(value))
        return failure();
    }
    state.addAttribute(name, value);
    return success();
  };
  return parser.parseCommaSeparatedList(AsmParser::Delimiter::OptionalBraces,
                                        parseEntry);
}

static ParseResult parseSignature(OpAsmParser &parser, const Operands &operands,
                                  OperationState &state) {
  FunctionType type;
  if (parser.parseType(type) ||
      parser.resolveOperands(operands, type.getInputs(), parser.getNameLoc(),
                             state.operands))
    return failure();
  state.addTypes(type.getResults());
  return success();
}

static ParseResult parseYield(OpAsmParser &parser, OperationState &state) {
  Operands operands;
  SmallVector<Type> types;
  return failure(parser.parseOperandList(operands) ||
                 parseAttributes(parser, state) ||
                 (!operands.empty() && parser.parseColonTypeList(types)) ||
                 parser.resolveOperands(operands, types, parser.getNameLoc(),
                                        state.operands));
}

static ParseResult parseBranch(OpAsmParser &parser, OperationState &state) {
  OpAsmParser::UnresolvedOperand flag;
  SmallVector<OpAsmParser::Argument> arguments;
  Operands inputs;
  Type flagType = RankedTensorType::get({}, parser.getBuilder().getI1Type());
  if (parser.parseOperand(flag))
    return failure();
  OptionalParseResult list =
      parser.parseOptionalAssignmentList(arguments, inputs);
  if ((list.has_value() && *list) ||
      (succeeded(parser.parseOptionalColon()) && parser.parseType(flagType)) ||
      parser.resolveOperand(flag, flagType, state.operands) ||
      (list.has_value() ? parseSignature(parser, inputs, state)
                        : parser.parseOptionalArrowTypeList(state.types)) ||
      parser.parseRegion(*state.addRegion()))
    return failure();
  Region &otherwise = *state.addRegion();
  return failure((succeeded(parser.parseOptionalKeyword("else")) &&
                  parser.parseRegion(otherwise)) ||
                 parseAttributes(parser, state));
}

static ParseResult parseLoop(OpAsmParser &parser, OperationState &state) {
  SmallVector<OpAsmParser::Argument> arguments;
  Operands inputs;
  OptionalParseResult list =
      parser.parseOptionalAssignmentList(arguments, inputs);
  if ((list.has_value() && *list) || parser.parseColon() ||
      parseSignature(parser, inputs, state))
    return failure();
  for (auto [argument, input] : llvm::zip(arguments, state.operands))
    argument.type = input.getType();
  return failure(parser.parseRegion(*state.addRegion(), arguments) ||
                 parser.parseKeyword("do") ||
                 parser.parseRegion(*state.addRegion()) ||
                 parser.parseOptionalAttrDictWithKeyword(state.attributes));
}

static ParseResult parseVariableOp(StringRef name, OpAsmParser &parser,
                                   OperationState &state) {
  StringAttr symbol;
  Type type;
  if (parser.parseSymbolName(symbol, "name", state.attributes) ||
      parseAttributes(parser, state))
    return failure();
  if (name.ends_with("read"))
    return parser.parseColonTypeList(state.types);
  if (OpAsmParser::UnresolvedOperand value; name.ends_with("write"))
    return failure(parser.parseComma() || parser.parseOperand(value) ||
                   parser.parseColonType(type) ||
                   parser.resolveOperand(value, type, state.operands));
  if (TypedAttr initial; succeeded(parser.parseOptionalEqual())) {
    if (parser.parseAttribute(initial, "initial_value", state.attributes))
      return failure();
    type = initial.getType();
  } else if (parser.parseColonType(type)) {
    return failure();
  }
  state.addAttribute("type", TypeAttr::get(type));
  return success();
}

static ParseResult parseExpansion(OpAsmParser &parser, OperationState &state) {
  OpAsmParser::UnresolvedOperand source;
  ArrayAttr groups;
  Type type;
  return failure(
      parser.parseOperand(source) ||
      parser.parseAttribute(groups, "reassociation", state.attributes) ||
      parseAttributes(parser, state) || parser.parseColonType(type) ||
      parser.resolveOperand(source, type, state.operands) ||
      parser.parseKeywordType("into", state.types.emplace_back()));
}

ParseResult parseOldOp(OpAsmParser &parser, OperationState &state) {
  StringRef name = state.name.stripDialect();
  if (name == kOldExpansion)
    return parseExpansion(parser, state);
  if (name == "yield")
    return parseYield(parser, state);
  if (name == "cond_if")
    return parseBranch(parser, state);
  if (name == "while_loop")
    return parseLoop(parser, state);
  if (name.starts_with("variable"))
    return parseVariableOp(name, parser, state);
  Operands operands;
  return failure(parser.parseOperandList(operands) ||
                 parseAttributes(parser, state) || parser.parseColon() ||
                 parseSignature(parser, operands, state));
}

} // namespace mlir::guard::upgrade
