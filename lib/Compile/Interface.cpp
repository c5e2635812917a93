// What joins the lowered functions to the C interface. The code is for this
// machine, so its structs are laid out as they are here.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Interface.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

#include <cstddef>

namespace mlir::guard {
namespace {

std::string bodyName(size_t index) {
  return "guardBody" + std::to_string(index);
}

/// Translates between GuardTensors and MLIR's convention, in which an argument
/// is the fields of a memref descriptor and a result is such a struct.
class BodyBuilder {
public:
  explicit BodyBuilder(llvm::Function *body)
      : body(body),
        builder(llvm::BasicBlock::Create(body->getContext(), "", body)) {}

  void build(llvm::Function *lowered, FunctionType type) {
    for (auto [position, input] : llvm::enumerate(type.getInputs()))
      passArgument(lowered, tensorAt(body->getArg(0), position), input);
    llvm::Value *returned = builder.CreateCall(lowered, arguments);
    for (auto [position, result] : llvm::enumerate(type.getResults()))
      storeResult(type.getNumResults() == 1
                      ? returned
                      : builder.CreateExtractValue(returned, position),
                  tensorAt(body->getArg(1), position), result);
    builder.CreateRetVoid();
  }

private:
  enum DescriptorField : uint8_t { Allocated, Aligned, Offset, Sizes };

  llvm::Value *at(llvm::Value *base, size_t offset) {
    return builder.CreateConstGEP1_64(builder.getInt8Ty(), base, offset);
  }
  llvm::Value *tensorAt(llvm::Value *tensors, size_t position) {
    return at(tensors, position * sizeof(GuardTensor));
  }
  llvm::Value *extentAt(llvm::Value *tensor, size_t axis) {
    return at(tensor, offsetof(GuardTensor, shape) + (axis * sizeof(int64_t)));
  }

  void passArgument(llvm::Function *lowered, llvm::Value *tensor, Type type) {
    llvm::Value *data = builder.CreateLoad(
        builder.getPtrTy(), at(tensor, offsetof(GuardTensor, data)));
    if (!isa<TensorType>(type)) {
      arguments.push_back(builder.CreateLoad(
          lowered->getArg(arguments.size())->getType(), data));
      return;
    }
    // Null stands for memory that is not the run's to free or to hand out.
    arguments.append({llvm::ConstantPointerNull::get(builder.getPtrTy()), data,
                      builder.getInt64(0)});
    size_t rank = shapeOf(type).size();
    SmallVector<llvm::Value *> sizes(rank), strides(rank);
    llvm::Value *stride = builder.getInt64(1);
    for (size_t axis : llvm::reverse(llvm::seq(rank))) {
      sizes[axis] =
          builder.CreateLoad(builder.getInt64Ty(), extentAt(tensor, axis));
      strides[axis] = stride;
      stride = builder.CreateMul(stride, sizes[axis]);
    }
    arguments.append(sizes);
    arguments.append(strides);
  }

  void storeResult(llvm::Value *value, llvm::Value *tensor, Type type) {
    llvm::Value *allocation = nullptr, *data = nullptr;
    if (isa<TensorType>(type)) {
      // With an identity layout, the offset is 0.
      allocation = builder.CreateExtractValue(value, Allocated);
      data = builder.CreateExtractValue(value, Aligned);
      for (unsigned axis : llvm::seq<unsigned>(shapeOf(type).size()))
        builder.CreateStore(builder.CreateExtractValue(value, {Sizes, axis}),
                            extentAt(tensor, axis));
    } else {
      allocation = data = builder.CreateCall(
          body->getParent()->getOrInsertFunction("malloc", builder.getPtrTy(),
                                                 builder.getInt64Ty()),
          builder.getInt64(sizeof(int64_t)));
      builder.CreateStore(type.isInteger(1)
                              ? builder.CreateZExt(value, builder.getInt8Ty())
                              : value,
                          data);
    }
    builder.CreateStore(data, at(tensor, offsetof(GuardTensor, data)));
    builder.CreateStore(allocation,
                        at(tensor, offsetof(GuardTensor, allocation)));
  }

  llvm::Function *body;
  llvm::IRBuilder<> builder;
  SmallVector<llvm::Value *> arguments;
};

/// Every byte is escaped, so that no name can be anything but text.
std::string quote(StringRef text) {
  std::string literal;
  llvm::raw_string_ostream os(literal);
  for (char byte : text) {
    // C could not tell this from the end, so it is spelled as MLIR spells it.
    if (byte == '\0')
      os << R"(\13400)";
    else
      os << llvm::format("\\%03o", static_cast<unsigned char>(byte));
  }
  return '"' + literal + '"';
}

std::string describeTypes(ArrayRef<Type> types, ArrayAttr names) {
  if (types.empty())
    return "NULL";
  std::string text = "(const GuardType[]){";
  for (auto [position, type] : llvm::enumerate(types)) {
    SmallVector<std::string> extents;
    for (int64_t extent : shapeOf(type))
      extents.push_back(std::to_string(
          ShapedType::isDynamic(extent) ? GUARD_DYNAMIC : extent));
    text += "{" +
            quote(names ? cast<StringAttr>(names[position]).strref() : "") +
            ", " + std::to_string(*elementOf(type)) + ", " +
            std::to_string(extents.size()) + ", {" +
            (extents.empty() ? "0" : llvm::join(extents, ", ")) + "}},\n";
  }
  return text + "}";
}

} // namespace

void addBodies(llvm::Module &module, ArrayRef<Entry> entries) {
  llvm::IRBuilder<> types(module.getContext());
  auto *type = llvm::FunctionType::get(
      types.getVoidTy(), {types.getPtrTy(), types.getPtrTy()}, false);
  for (auto [index, entry] : llvm::enumerate(entries)) {
    auto *body = llvm::Function::Create(type, llvm::Function::ExternalLinkage,
                                        bodyName(index), module);
    body->setVisibility(llvm::Function::HiddenVisibility);
    BodyBuilder(body).build(module.getFunction(entry.symbol.getValue()),
                            entry.type);
  }
}

std::string describeInC(ArrayRef<Entry> entries) {
  std::string declarations, functions;
  for (auto [index, entry] : llvm::enumerate(entries)) {
    declarations +=
        "void " + bodyName(index) + "(const GuardTensor *, GuardTensor *);\n";
    std::string fields = llvm::formatv(
        "{0}, {1}, {2}, {3}, {4}, {5}", quote(entry.name.getValue()),
        entry.type.getNumInputs(), entry.type.getNumResults(),
        describeTypes(entry.type.getInputs(), entry.argumentNames),
        describeTypes(entry.type.getResults(), entry.resultNames),
        bodyName(index));
    functions += "{" + fields + "},\n";
  }
  return declarations + "static const GuardFunction functions[] = {\n" +
         functions + "};\n" + R"(
static const GuardModel model = {
    GUARD_ABI_VERSION, sizeof functions / sizeof *functions, functions};
const GuardModel *guardModel(void) { return &model; }
)";
}

} // namespace mlir::guard
