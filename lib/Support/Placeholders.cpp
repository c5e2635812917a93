// Messages in which `{0}`, `{1}` and so on stand for values.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Placeholders.h"

namespace mlir::guard {

std::string fillPlaceholders(StringRef message,
                             function_ref<std::string(uint64_t)> spell) {
  std::string text;
  while (!message.empty()) {
    StringRef rest = message;
    uint64_t number = 0;
    if (rest.consume_front("{") && !rest.consumeInteger(10, number) &&
        rest.consume_front("}")) {
      text += spell(number);
      message = rest;
    } else {
      text += message.front();
      message = message.drop_front();
    }
  }
  return text;
}

} // namespace mlir::guard
