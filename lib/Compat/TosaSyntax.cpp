// Tells from the text of TOSA which releases it was written for. It is asked
// only about text that the parser has refused, so it goes by the line.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "TosaSyntax.h"

#include "Release.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Regex.h"

#include <vector>

namespace mlir::guard {
namespace {

struct Sign {
  /// The rest of the op's name after `tosa.`, and what follows it in the line.
  const char *ops, *pattern;
  /// If set, the line must not hold this.
  const char *lacks;
  const char *description;
  unsigned first, last;
};

#define CONVOLUTIONS "conv2d|conv3d|depthwise_conv2d|transpose_conv2d"
#define OPERAND "[( ] *%[^,:%]+"
#define MORE(count) "(, *%[^,:%]+){" #count "}"
#define NO_MORE "[):{]"

constexpr Sign kSigns[] = {
    {"const|const_shape", ".*[{ ]value *=", nullptr, "a constant with 'value'",
     19, 20},
    {"const|const_shape", ".*[{ ]values *=", nullptr,
     "a constant with 'values'", 21, 22},
    {"const_shape", "", nullptr, "tosa.const_shape", 20, 22},
    {"div", "", nullptr, "tosa.div", 0, 18},
    {"int_div|reduce_prod|fully_connected|variable\\.read|variable\\.write", "",
     nullptr, "the name of this op", 19, 20},
    {"intdiv|reduce_product|variable_read|variable_write", "", nullptr,
     "the name of this op", 21, 22},
    {"dim|[a-z0-9_]*block_scaled|(add|sub|mul|mod|max|min|exp2|concat|slice|[a-"
     "z0-9]*_ceil|[a-z0-9]*_floor)_shape",
     "", nullptr, "this op", 22, 22},
    {"transpose_conv2d", ".*out_shape *=", nullptr,
     "a tosa.transpose_conv2d with 'out_shape'", 19, 20},
    {CONVOLUTIONS "|matmul|avg_pool2d|negate|pad",
     ".*quantization_info *=", nullptr, "'quantization_info'", 19, 20},
    {CONVOLUTIONS, OPERAND MORE(2) NO_MORE, nullptr,
     "a convolution without zero points as operands", 19, 20},
    {CONVOLUTIONS, OPERAND MORE(4), nullptr,
     "a convolution with zero points as operands", 21, 22},
    {CONVOLUTIONS, ".*stride *=", "acc_type",
     "a convolution without 'acc_type'", 19, 19},
    {"matmul", OPERAND MORE(1) NO_MORE, nullptr,
     "a tosa.matmul of two operands", 19, 20},
    {"matmul", OPERAND MORE(3), nullptr,
     "a tosa.matmul with zero points as operands", 21, 22},
    {"avg_pool2d|negate|rescale|resize", OPERAND NO_MORE, nullptr,
     "this op with a single operand", 19, 20},
    {"avg_pool2d|negate|rescale|resize", OPERAND MORE(2), nullptr,
     "this op with parameters as operands", 21, 22},
    {"clamp", ".*m(in|ax)_(int|fp) *=", nullptr,
     "a tosa.clamp with 'min_int' and 'min_fp'", 19, 20},
    {"clamp", ".*m(in|ax)_val *=", nullptr, "a tosa.clamp with 'min_val'", 21,
     22},
    {"mul", ".*shift *=", nullptr, "a tosa.mul with 'shift' as an attribute",
     19, 19},
    {"mul", OPERAND MORE(1) NO_MORE, "shift", "a tosa.mul without a shift", 20,
     20},
    {"mul", OPERAND MORE(2), nullptr, "a tosa.mul with its shift as an operand",
     20, 22},
    {"pad", ".*x2xi(32|64)>[,)]", "tosa.shape",
     "a tosa.pad with its padding as a tensor", 19, 19},
    {"pad", OPERAND MORE(1) NO_MORE, nullptr, "a tosa.pad without a value", 19,
     20},
    {"pad|tile", ".*tosa\\.shape<", nullptr, "this op with a !tosa.shape", 20,
     22},
    {"reshape", ".*new_shape *=", nullptr, "a tosa.reshape with 'new_shape'",
     19, 20},
    {"slice", ".*start *=", nullptr,
     "a tosa.slice with 'start' as an attribute", 19, 20},
    {"reshape|slice", ".*tosa\\.shape<", nullptr, "this op with a !tosa.shape",
     21, 22},
    {"tile", ".*multiples *=", nullptr,
     "a tosa.tile with 'multiples' as an attribute", 19, 19},
    {"transpose", OPERAND MORE(1), nullptr,
     "a tosa.transpose with its perms as an operand", 19, 20},
    {"transpose", ".*perms *=", nullptr,
     "a tosa.transpose with 'perms' as an attribute", 21, 22},
    {"apply_scale", ".*double_round *=", nullptr, "'double_round'", 19, 20},
    {"rescale|apply_scale", ".*rounding_mode *= *\"", nullptr,
     "a rounding mode in quotes", 21, 21},
    {"resize", ".*[{ ]mode *= *\"", nullptr, "a resize mode in quotes", 19, 21},
    {"[a-z0-9_]+", ".*nan_mode *= *\"", nullptr, "a NaN mode in quotes", 20,
     21},
    {"[a-z0-9_]+", ".*mode *= *[A-Z#]", nullptr, "a mode without quotes", 22,
     22},
};

} // namespace

bool isOlderThanGuard(unsigned release) { return release < kMlirRelease; }

ArrayRef<unsigned> writableReleases() {
  return ArrayRef(kSupportedReleases).take_while([](unsigned release) {
    return release <= kMlirRelease;
  });
}

SmallVector<ForeignSyntax> findForeignSyntax(StringRef text) {
  // Weights make a line long, and the name of their attribute comes early. The
  // first ops of a model say all that there is to say.
  constexpr size_t kMaxLineLength = 600;
  constexpr unsigned kMaxLines = 2000;
  std::vector<std::pair<const Sign *, llvm::Regex>> unseen;
  for (const Sign &sign : kSigns)
    if (kMlirRelease < sign.first || kMlirRelease > sign.last)
      unseen.emplace_back(
          &sign,
          (Twine("^tosa\\.(") + sign.ops + ")[[:>:]]\"?" + sign.pattern).str());

  SmallVector<ForeignSyntax> found;
  for (unsigned number = 1, examined = 0; !text.empty() && examined < kMaxLines;
       ++number) {
    StringRef line;
    std::tie(line, text) = text.split('\n');
    line = line.take_front(kMaxLineLength).split("//").first;
    for (size_t at = line.find("tosa."); at != StringRef::npos;
         at = line.find("tosa.", at + 1)) {
      ++examined;
      StringRef op = line.substr(at);
      llvm::erase_if(unseen, [&](const auto &candidate) {
        const auto &[sign, regex] = candidate;
        if (!regex.match(op) || (sign->lacks && op.contains(sign->lacks)))
          return false;
        found.push_back({sign->description, sign->first, sign->last, number});
        return true;
      });
    }
  }
  return found;
}

} // namespace mlir::guard
