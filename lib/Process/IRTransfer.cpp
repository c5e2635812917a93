// How IR gets from a child process to its parent.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "IRTransfer.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/Bytecode/BytecodeWriter.h"
#include "llvm/Support/MemoryBuffer.h"

namespace mlir::guard {

static constexpr StringLiteral kReferencePrefix = "guard_parent_resource_";

void rebindResources(
    Operation *op,
    function_ref<DenseResourceElementsHandle(DenseResourceElementsHandle)>
        rebind) {
  AttrTypeReplacer replacer;
  replacer.addReplacement(
      [&](DenseResourceElementsAttr attr) -> std::optional<Attribute> {
        return DenseResourceElementsAttr::get(attr.getType(),
                                              rebind(attr.getRawHandle()));
      });
  replacer.recursivelyReplaceElementsIn(op);
}

IRTransfer::IRTransfer(Operation *root) : root(root) {
  rebindResources(root, [&](DenseResourceElementsHandle handle) {
    resources.push_back(handle);
    return handle;
  });
}

LogicalResult IRTransfer::send(raw_ostream &reply) {
  llvm::DenseMap<const void *, DenseResourceElementsHandle> references;
  auto &manager =
      DenseResourceElementsHandle::getManagerInterface(root->getContext());
  for (auto [index, handle] : llvm::enumerate(resources))
    references.try_emplace(
        handle.getResource(),
        manager.insert((kReferencePrefix + Twine(index)).str()));
  if (!resources.empty())
    rebindResources(root, [&](DenseResourceElementsHandle handle) {
      auto found = references.find(handle.getResource());
      return found == references.end() ? handle : found->second;
    });
  return writeBytecodeToFile(root, reply);
}

LogicalResult IRTransfer::receive(StringRef payload) {
  // Bytecode must lie as aligned as the resources in it.
  constexpr size_t kAlignment = 4096;
  auto buffer = llvm::WritableMemoryBuffer::getNewUninitMemBuffer(
      payload.size(), "result", llvm::Align(kAlignment));
  llvm::copy(payload, buffer->getBufferStart());
  Block block;
  ParserConfig config(root->getContext(), /*verifyAfterParse=*/false);
  if (failed(readBytecodeFile(buffer->getMemBufferRef(), &block, config)) ||
      block.empty())
    return failure();

  Operation *result = &block.front();
  if (!resources.empty())
    rebindResources(result, [&](DenseResourceElementsHandle handle) {
      StringRef key = handle.getKey();
      size_t index = 0;
      bool isReference = key.consume_front(kReferencePrefix) &&
                         !key.consumeInteger(10, index) &&
                         index < resources.size();
      return isReference ? resources[index] : handle;
    });
  root->setAttrs(result->getAttrDictionary());
  for (auto [target, source] :
       llvm::zip(root->getRegions(), result->getRegions()))
    target.takeBody(source);
  return success();
}

} // namespace mlir::guard
