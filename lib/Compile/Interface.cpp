// What joins the lowered functions to the C interface. The code is for this
// machine, so its structs are laid out as they are here.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Interface.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

#include <cstddef>

namespace mlir::guard {
namespace {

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

/// Makes the constants behind guardModel, field by field as Model.h has them.
class ModelBuilder {
public:
  explicit ModelBuilder(llvm::Module &module)
      : module(module), builder(module.getContext()) {}

  void build(ArrayRef<Entry> entries, bool hasVariables) {
    auto *flag = store(builder.getInt8(hasVariables ? 1 : 0));
    flag->setName("guardHasVariables");
    flag->setLinkage(llvm::GlobalValue::ExternalLinkage);
    flag->setVisibility(llvm::GlobalValue::HiddenVisibility);
    SmallVector<llvm::Constant *> functions;
    for (const Entry &entry : entries)
      functions.push_back(record(
          {text(entry.name), builder.getInt32(entry.type.getNumInputs()),
           builder.getInt32(entry.type.getNumResults()),
           describe(entry.type.getInputs(), entry.argumentNames,
                    entry.isSignless),
           describe(entry.type.getResults(), entry.resultNames), body(entry)}));
    auto *getter = llvm::Function::Create(
        llvm::FunctionType::get(builder.getPtrTy(), false),
        llvm::Function::ExternalLinkage, "guardModel", module);
    builder.SetInsertPoint(
        llvm::BasicBlock::Create(module.getContext(), "", getter));
    builder.CreateRet(store(
        record({builder.getInt32(GUARD_ABI_VERSION),
                builder.getInt32(entries.size()), store(record(functions))})));
  }

private:
  /// Of equal fields, it is laid out as an array.
  llvm::Constant *record(ArrayRef<llvm::Constant *> fields) {
    return llvm::ConstantStruct::getAnon(module.getContext(), fields);
  }

  llvm::GlobalVariable *store(llvm::Constant *value) {
    return new llvm::GlobalVariable(module, value->getType(),
                                    /*isConstant=*/true,
                                    llvm::GlobalValue::PrivateLinkage, value);
  }

  llvm::Constant *text(StringRef text) {
    // C could not tell a zero from the end, so it is spelled as MLIR spells it.
    return store(llvm::ConstantDataArray::getString(
        module.getContext(), llvm::join(llvm::split(text, '\0'), "\\00")));
  }

  llvm::Constant *describe(ArrayRef<Type> types, ArrayAttr names,
                           ArrayRef<bool> isSignless = {}) {
    SmallVector<llvm::Constant *> all;
    for (auto [position, type] : llvm::enumerate(types)) {
      SmallVector<int64_t> shape(shapeOf(type));
      llvm::transform(shape, shape.begin(), [](int64_t extent) {
        return ShapedType::isDynamic(extent) ? GUARD_DYNAMIC : extent;
      });
      shape.resize(GUARD_MAX_RANK);
      all.push_back(
          record({text(cast<StringAttr>(names[position])),
                  builder.getInt32(*elementOf(type)),
                  builder.getInt32(shapeOf(type).size()),
                  llvm::ConstantDataArray::get(module.getContext(), shape)}));
    }
    // For guardTakes.
    for (bool flag : isSignless)
      all.push_back(builder.getInt8(flag ? 1 : 0));
    return store(record(all));
  }

  llvm::Constant *body(const Entry &entry) {
    auto *function = llvm::Function::Create(
        llvm::FunctionType::get(builder.getVoidTy(),
                                {builder.getPtrTy(), builder.getPtrTy()},
                                false),
        llvm::Function::InternalLinkage, "body", module);
    BodyBuilder(function).build(module.getFunction(entry.symbol.getValue()),
                                entry.type);
    return function;
  }

  llvm::Module &module;
  llvm::IRBuilder<> builder;
};

} // namespace

void addInterface(llvm::Module &module, ModuleOp source) {
  ModelBuilder(module).build(entriesOf(source), hasVariables(source));
}

} // namespace mlir::guard
