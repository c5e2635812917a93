// What other releases have written, and what their attributes mean.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "OtherReleases.h"

#include "Release.h"
#include "TosaSyntax.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

namespace mlir::guard {
namespace {

struct Meaning {
  /// Each has spaces between its names.
  StringLiteral ops, attributes;
  /// The first release that has it or reads it with --tosa-upgrade; 0 if it is
  /// newer than any that Guard has a build for.
  unsigned readBy;
  /// What does the same without it.
  StringLiteral substitute;
};

constexpr StringLiteral kSubtract = "subtract the zero point with tosa.sub";

/// An attribute that only allows or promises something is not here: a program
/// stays right without it.
constexpr Meaning kMeanings[] = {
    {"arith.addf arith.divf arith.mulf arith.subf math.fma", "roundingmode", 0,
     "use the constrained intrinsics of the llvm dialect"},
    {"linalg.batch_matmul linalg.batch_reduce_matmul", "cast indexing_maps", 21,
     "write it as linalg.generic"},
    {"linalg.matmul", "indexing_maps", 20, "write it as linalg.generic"},
    {"scf.for", "unsignedCmp", 22, "give it wider bounds with arith.extui"},
    {"scf.parallel", "unsignedCmp", 0, "write it as a loop of scf.while"},
    {"tosa.argmax tosa.clamp tosa.max_pool2d tosa.maximum tosa.minimum "
     "tosa.reduce_max tosa.reduce_min",
     "nan_mode", 21, "replace the NaNs first, with tosa.select"},
    {"tosa.avg_pool2d tosa.conv2d tosa.conv3d tosa.depthwise_conv2d "
     "tosa.fully_connected tosa.matmul tosa.negate tosa.pad "
     "tosa.transpose_conv2d",
     "a_zp b_zp input1_zp input_zp output_zp quantization_info weight_zp", 21,
     kSubtract},
    {"tosa.cast", "input_unsigned", 0,
     "cast to a wider integer, and clear its high bits with tosa.bitwise_and"},
    {"tosa.conv2d tosa.conv3d tosa.depthwise_conv2d tosa.transpose_conv2d",
     "acc_type", 21, "give the result that type, and cast it"},
    {"tosa.mul", "shift", 20, "pass the shift as a third operand"},
    {"tosa.rescale", "input_unsigned output_unsigned", 21,
     "give the tensor an unsigned type"},
};

bool isAmong(StringRef names, StringRef name) {
  return llvm::is_contained(llvm::split(names, ' '), name);
}

const Meaning *findMeaning(const ForeignAttribute &attribute) {
  const Meaning *found = llvm::find_if(kMeanings, [&](const Meaning &meaning) {
    return isAmong(meaning.attributes, attribute.name) &&
           isAmong(meaning.ops, attribute.op);
  });
  return found == std::end(kMeanings) ? nullptr : found;
}

/// `none` of `#arith.fastmath<none>`, `0` of `0 : i32`, and so on.
StringRef wordOf(StringRef value) {
  if (value.starts_with("#") && value.consume_back(">"))
    value = value.rsplit('<').second.rtrim('>');
  return value.split(':').first.trim().trim('"');
}

StringRef plainMapsOf(StringRef op) {
  if (op == "linalg.matmul")
    return "[affine_map<(d0, d1, d2) -> (d0, d2)>, "
           "affine_map<(d0, d1, d2) -> (d2, d1)>, "
           "affine_map<(d0, d1, d2) -> (d0, d1)>]";
  if (op == "linalg.batch_matmul")
    return "[affine_map<(d0, d1, d2, d3) -> (d0, d1, d3)>, "
           "affine_map<(d0, d1, d2, d3) -> (d0, d3, d2)>, "
           "affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>]";
  return "[affine_map<(d0, d1, d2, d3) -> (d0, d1, d3)>, "
         "affine_map<(d0, d1, d2, d3) -> (d0, d3, d2)>, "
         "affine_map<(d0, d1, d2, d3) -> (d1, d2)>]";
}

} // namespace

std::optional<Producer> Producer::of(StringRef file) {
  // It follows the magic number and the version: `MLIR19.1.7`.
  StringRef name = file.substr(5, 32).split('\0').first;
  Producer producer;
  if (!file.starts_with("ML\xEFR") || !name.consume_front("MLIR") ||
      name.consumeInteger(10, producer.release))
    return std::nullopt;
  producer.isBetween = name.ends_with("git");
  return producer;
}

bool Producer::isNewerThanGuard() const { return release > kMlirRelease; }

std::optional<unsigned> Producer::otherReader() const {
  if (release == kMlirRelease && !isBetween)
    return std::nullopt;
  return isBetween && !isNewerThanGuard() ? release - 1 : release;
}

bool isNewerOp(StringRef name) {
  return isAmong(
      "arith.convertf arith.flush_denormals arith.maximumnumf "
      "arith.minimumnumf arith.subui_extended linalg.scaled_contract "
      "tosa.argmin tosa.assert_equal_shape tosa.avg_pool2d_adaptive "
      "tosa.conv2d_block_scaled tosa.matmul_t tosa.max_pool2d_adaptive "
      "tosa.reshape_block_scaled tosa.row_gather tosa.row_gather_block_scaled",
      name);
}

bool hasNewerSyntax(StringRef op) {
  // TOSA's attributes stand as `axis(1)` or `nan_mode<IGNORE>`.
  static const llvm::Regex signs(
      "^(tosa\\.[a-z0-9_]+( +[%@][^ ]+)* +[a-z_0-9]+[(<]|linalg\\.elementwise "
      "+<|"
      "(arith|math)\\.[a-z_]+( +%[^ ]+)+ "
      "+(nneg|to_nearest_[a-z]+|upward|downward|toward_zero) )");
  return signs.match(op.split(" : ").first.split(" loc(").first.str() + " ");
}

bool ForeignAttribute::changesResultElsewhere() const {
  return findMeaning(*this) != nullptr;
}

bool ForeignAttribute::isHarmless() const {
  StringRef word = wordOf(value);
  if (name == "acc_type")
    return word == elementType ||
           (word.starts_with("i") && elementType.starts_with("i"));
  if (name == "indexing_maps")
    return value == plainMapsOf(op);
  if (name == "nan_mode" && word == "IGNORE")
    return op == "tosa.argmax" ? !kFollowsTosa1
                               : elementType.starts_with("i") ||
                                     elementType.starts_with("ui") ||
                                     elementType.starts_with("!quant");
  if (name == "quantization_info")
    return value.starts_with("#tosa.") &&
           llvm::all_of(llvm::split(word, ','), [](StringRef entry) {
             return entry.split('=').second.trim() == "0";
           });
  if (name == "output_unsigned" && elementType.starts_with("ui"))
    return true;
  if (value.starts_with("array<"))
    return !value.contains(':');
  return value == "\"\"" ||
         isAmong("0 [] {} false none None PROPAGATE "
                 "cast_signed public to_nearest_even",
                 word) ||
         (op == "gpu.barrier" && word == "workgroup");
}

std::string ForeignAttribute::advise() const {
  const Meaning *meaning = findMeaning(*this);
  if (meaning && meaning->readBy > kMlirRelease)
    return llvm::formatv("use Guard for MLIR {0} or later{1}, or {2}",
                         meaning->readBy,
                         op.starts_with("tosa.") ? " with --tosa-upgrade" : "",
                         meaning->substitute);
  if (meaning && meaning->readBy == 0)
    return llvm::formatv("it is newer than MLIR {0}; export the model without "
                         "it, or {1}",
                         std::end(kSupportedReleases)[-1], meaning->substitute);
  if (meaning)
    return "this release takes it as an operand; put its value there alone";
  if (isAmong("alignment fastmath invariant nonNeg", name))
    return "it only promises or allows something, so the op stays right if you "
           "remove it";
  return "use Guard for the release that wrote the file; if no release gives "
         "it a meaning, put it in {...} with a prefix such as 'my.'";
}

} // namespace mlir::guard
