// Takes large constants around LLVM.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Weights.h"

#include "Process/Output.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Format.h"

namespace mlir::guard {

constexpr size_t kAlignment = 64;

static AsmResourceBlob *blobOf(Attribute value) {
  auto resource = dyn_cast<DenseResourceElementsAttr>(value);
  return resource ? resource.getRawHandle().getBlob() : nullptr;
}

/// Empty unless MLIR stores the elements just as the machine does.
static ArrayRef<char> bytesOf(Attribute value) {
  ArrayRef<char> bytes;
  if (AsmResourceBlob *blob = blobOf(value))
    bytes = blob->getData();
  else if (auto dense = dyn_cast<DenseIntOrFPElementsAttr>(value))
    bytes = dense.getRawData();
  else
    return {};
  ShapedType type = cast<ElementsAttr>(value).getShapedType();
  if (!type.getElementType().isIntOrFloat())
    return {};
  unsigned width = type.getElementTypeBitWidth();
  return llvm::is_contained({8U, 16U, 32U, 64U}, width) &&
                 bytes.size() == uint64_t{width / 8} * type.getNumElements()
             ? bytes
             : ArrayRef<char>();
}

llvm::Error Weights::extract(ModuleOp module, StringRef path) {
  // Smaller ones are worth folding into the code.
  constexpr size_t kLeastBytes = 256;
  static constexpr char kPadding[kAlignment] = {};
  this->path = path;
  SmallVector<StringRef> parts;
  SmallVector<AsmResourceBlob *> blobs;
  DenseSet<AsmResourceBlob *> kept;
  uint64_t size = 0;
  for (LLVM::GlobalOp global : module.getOps<LLVM::GlobalOp>()) {
    Attribute value = global.getValueOrNull();
    if (!value)
      continue;
    ArrayRef<char> bytes = bytesOf(value);
    if (!global.getConstant() || bytes.size() < kLeastBytes) {
      kept.insert(blobOf(value));
      continue;
    }
    offsets.emplace_back(global.getSymName(), size);
    parts.emplace_back(bytes.data(), bytes.size());
    parts.emplace_back(kPadding, -bytes.size() % kAlignment);
    size += llvm::alignTo(bytes.size(), kAlignment);
    blobs.push_back(blobOf(value));
    global.removeValueAttr();
    global.setLinkage(LLVM::Linkage::External);
  }
  llvm::Error error = writeOutput(path, parts);
  for (AsmResourceBlob *blob : blobs)
    if (blob && !kept.contains(blob))
      std::exchange(*blob, AsmResourceBlob());
  return error;
}

void Weights::attach(llvm::Module &code) const {
  if (offsets.empty())
    return;
  llvm::IRBuilder<> builder(code.getContext());
  auto *start = new llvm::GlobalVariable(
      code, llvm::ArrayType::get(builder.getInt8Ty(), 0), /*isConstant=*/true,
      llvm::GlobalValue::ExternalLinkage, nullptr, "guardWeights");
  start->setVisibility(llvm::GlobalValue::HiddenVisibility);
  start->setAlignment(llvm::Align(kAlignment));
  for (auto [name, offset] : offsets) {
    llvm::GlobalVariable *global = code.getNamedGlobal(name);
    global->replaceAllUsesWith(
        builder.CreateConstGEP1_64(builder.getInt8Ty(), start, offset));
    global->eraseFromParent();
  }
  // Linkers keep this section out of the way of what must be near the code.
  std::string text;
  llvm::raw_string_ostream os(text);
  os << ".pushsection .lrodata,\"a\"\n.balign " << kAlignment
     << "\n.globl guardWeights\nguardWeights: .incbin \"";
  for (unsigned char byte : path)
    os << llvm::format("\\%03o", byte);
  code.appendModuleInlineAsm(text + "\"\n.popsection");
}

} // namespace mlir::guard
