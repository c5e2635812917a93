// The compiler that mlir-guard diff holds, as guard-opt sees it.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "RemoteCompiler.h"

#include "Compat/Create.h"
#include "Equivalence/Npy.h"
#include "Process/Output.h"
#include "Support/Finding.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

#include <iostream>

namespace mlir::guard::wrap {

namespace json = llvm::json;
using eval::Array;
using eval::Outcome;

json::Object RemoteCompiler::ask(json::Object request) {
  llvm::outs() << json::Value(std::move(request)) << '\n';
  llvm::outs().flush();
  std::string line;
  std::getline(std::cin, line);
  std::optional<json::Value> answer =
      llvm::expectedToStdOptional(json::parse(line));
  if (!answer || !answer->getAsObject())
    llvm::report_fatal_error("mlir-guard diff gave no answer", false);
  return *answer->getAsObject();
}

std::string RemoteCompiler::write(const Twine &name, StringRef content) {
  if (llvm::Error error = writeOutput((folder + "/" + name).str(), content))
    llvm::report_fatal_error(std::move(error), false);
  return name.str();
}

RemoteCompiler::Task RemoteCompiler::askForTask() {
  json::Object task = ask(json::Object{{"ask", "task"}});
  return {task.getString("function").value_or("").str(),
          task.getString("name").value_or("").str(),
          task.getNumber("atol").value_or(0),
          task.getNumber("rtol").value_or(0)};
}

std::vector<std::string> RemoteCompiler::askForInputs(func::FuncOp function) {
  json::Array arguments;
  for (BlockArgument argument : function.getArguments()) {
    eval::FlatType type(argument.getType());
    json::Array shape;
    for (int64_t extent : *type.shape)
      shape.push_back(ShapedType::isDynamic(extent) ? json::Value(nullptr)
                                                    : json::Value(extent));
    arguments.push_back(
        json::Object{{"name", json::fixUTF8(nodeNameOf(argument.getLoc()))},
                     {"dtype", eval::dtypeOf(type.format)},
                     {"shape", std::move(shape)}});
  }
  json::Object answer =
      ask(json::Object{{"ask", "inputs"}, {"arguments", std::move(arguments)}});
  std::vector<std::string> paths;
  if (const json::Array *names = answer.getArray("files"))
    for (const json::Value &name : *names)
      paths.push_back((folder + "/" + name.getAsString().value_or("")).str());
  return paths;
}

bool RemoteCompiler::canPass(Type type) {
  std::optional<eval::Format> format = eval::elementFormatOf(type);
  return (isa<RankedTensorType>(type) || type.isIntOrIndexOrFloat()) &&
         format && !eval::dtypeOf(*format).empty();
}

/// A file holds a tensor, so scalars enter and leave as tensors of rank 0.
static void boxScalars(func::FuncOp function) {
  OpBuilder builder(function.getBody());
  Type word = builder.getI64Type();
  for (BlockArgument argument : function.getArguments()) {
    Type type = argument.getType();
    if (isa<TensorType>(type))
      continue;
    argument.setType(RankedTensorType::get({}, type.isIndex() ? word : type));
    auto extract = create<tensor::ExtractOp>(builder, argument.getLoc(),
                                             argument, ValueRange());
    Value scalar = extract;
    if (type.isIndex())
      scalar =
          create<arith::IndexCastOp>(builder, scalar.getLoc(), type, scalar);
    argument.replaceAllUsesExcept(scalar, extract);
  }
  SmallVector<Type> results(function.getResultTypes());
  function.walk([&](func::ReturnOp exit) {
    builder.setInsertionPoint(exit);
    for (auto [operand, type] : llvm::zip(exit->getOpOperands(), results)) {
      Value value = operand.get();
      if (value.getType().isIndex())
        value = create<arith::IndexCastOp>(builder, exit.getLoc(), word, value);
      if (!isa<TensorType>(value.getType()))
        value = create<tensor::FromElementsOp>(
            builder, exit.getLoc(), RankedTensorType::get({}, value.getType()),
            value);
      operand.set(value);
      type = value.getType();
    }
  });
  function.setType(
      builder.getFunctionType(function.front().getArgumentTypes(), results));
}

bool RemoteCompiler::compile(func::FuncOp function) {
  function.getContext()
      ->loadDialect<arith::ArithDialect, tensor::TensorDialect>();
  OwningOpRef<ModuleOp> module = function->getParentOfType<ModuleOp>().clone();
  boxScalars(module->lookupSymbol<func::FuncOp>(function.getName()));
  std::string text;
  llvm::raw_string_ostream os(text);
  // Of all forms, this is the one that other releases read.
  module->print(os, OpPrintingFlags().printGenericOpForm().enableDebugInfo());
  return !ask(json::Object{{"ask", "compile"},
                           {"program", write("program.mlir", text)},
                           {"function", json::fixUTF8(function.getName())}})
              .get("failure");
}

Outcome RemoteCompiler::run(ArrayRef<Array> inputs, ArrayRef<Array> expected) {
  auto writeAll = [&](StringRef stem, ArrayRef<Array> arrays) {
    json::Array names;
    for (auto [number, array] : llvm::enumerate(arrays))
      names.push_back(write(stem + Twine(number) + ".npy", printNpy(array)));
    return names;
  };
  json::Object answer =
      ask(json::Object{{"ask", "run"},
                       {"inputs", writeAll("input", inputs)},
                       {"expected", writeAll("expected", expected)}});
  const json::Array *files = answer.getArray("files");
  if (!files)
    return Outcome::stopped(answer.getBoolean("checked").value_or(false)
                                ? Outcome::Kind::Refused
                                : Outcome::Kind::Undefined,
                            answer.getString("failure").value_or(""));
  Outcome outcome;
  for (auto [name, like] : llvm::zip(*files, expected)) {
    llvm::Expected<Array> stored = eval::readNpyFile(
        (folder + "/" + name.getAsString().value_or("")).str());
    if (!stored)
      llvm::report_fatal_error(stored.takeError(), false);
    Array &result =
        outcome.results.emplace_back(Array::make(like.format, stored->shape));
    for (auto [out, in] : llvm::zip(result.cells(), stored->cells()))
      out = like.format.fromBits(stored->format.toBits(in));
  }
  return outcome;
}

} // namespace mlir::guard::wrap
