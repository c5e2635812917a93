// The pipelines that test the passes after TOSA.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "LaterPasses.h"

#include "Lowering/Pipelines.h"
#include "Support/PassAccess.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"

namespace mlir::guard::fuzz {
namespace {

constexpr StringRef kOnTensors[] = {"canonicalize",
                                    "convert-tensor-to-linalg",
                                    "eliminate-empty-tensors",
                                    "fold-tensor-subset-ops",
                                    "linalg-fold-into-elementwise",
                                    "linalg-fold-unit-extent-dims",
                                    "linalg-fuse-elementwise-ops",
                                    "linalg-generalize-named-ops",
                                    "linalg-inline-scalar-operands",
                                    "linalg-specialize-generic-ops",
                                    "resolve-shaped-type-result-dims"};
constexpr StringRef kOnBuffers[] = {"buffer-hoisting",
                                    "buffer-loop-hoisting",
                                    "canonicalize",
                                    "expand-strided-metadata",
                                    "ownership-based-buffer-deallocation",
                                    "promote-buffers-to-stack"};
constexpr StringRef kOnLoops[] = {"canonicalize",
                                  "fold-memref-alias-ops",
                                  "int-range-optimizations",
                                  "loop-invariant-code-motion",
                                  "scf-for-loop-canonicalization",
                                  "scf-for-loop-peeling",
                                  "scf-for-loop-range-folding",
                                  "scf-for-to-while"};
constexpr StringRef kOnParallelLoops[] = {
    "scf-parallel-loop-fusion",
    "scf-parallel-loop-tiling{parallel-loop-tile-sizes=2,2}"};
constexpr StringRef kOnAffineLoops[] = {
    "affine-loop-coalescing",
    "affine-loop-fusion",
    "affine-loop-invariant-code-motion",
    "affine-loop-normalize",
    "affine-loop-tile{tile-size=2}",
    "affine-loop-unroll{unroll-factor=2}",
    "affine-loop-unroll-jam{unroll-jam-factor=2}",
    "affine-parallelize",
    "affine-scalrep",
    "affine-simplify-structures",
    "affine-super-vectorize{virtual-vector-size=4}",
    "lower-affine"};

/// Nests the pass in a function unless it can run on a module. Nothing if this
/// tool has no such pass or option.
std::optional<PassCall> lookupPass(MLIRContext &context, StringRef text) {
  PassCall call = PassCall::parse(text);
  OpPassManager manager;
  if (!PassInfo::lookup(call.name) ||
      failed(parsePassPipeline(text, manager, llvm::nulls())))
    return std::nullopt;
  if (!PassAccess::runsOn(*manager.begin(),
                          *RegisteredOperationName::lookup(
                              ModuleOp::getOperationName(), &context)))
    call.anchors.emplace_back("func.func");
  return call;
}

} // namespace

std::vector<LaterPipeline> findLaterPipelines(MLIRContext &context) {
  // The shapes that the lowering leaves unused would stop bufferization.
  std::optional<std::vector<PassCall>> toLinalg =
      llvm::expectedToOptional(flatten(lowering::fromTosa() + ",cse"));
  std::vector<LaterPipeline> pipelines;
  auto add = [&](ArrayRef<StringRef> preparation, ArrayRef<StringRef> passes) {
    for (StringRef pass : passes) {
      SmallVector<StringRef> texts(preparation);
      texts.push_back(pass);
      std::vector<PassCall> calls;
      for (StringRef text : texts)
        if (std::optional<PassCall> call = lookupPass(context, text))
          calls.push_back(std::move(*call));
      if (toLinalg && calls.size() == texts.size())
        pipelines.push_back({*toLinalg, std::move(calls)});
    }
  };
  std::string toBuffers = lowering::bufferize();
  add({}, kOnTensors);
  add({toBuffers}, kOnBuffers);
  add({toBuffers, "convert-linalg-to-loops"}, kOnLoops);
  add({toBuffers, "convert-linalg-to-parallel-loops"}, kOnParallelLoops);
  add({toBuffers, "convert-linalg-to-affine-loops"}, kOnAffineLoops);
  return pipelines;
}

} // namespace mlir::guard::fuzz
