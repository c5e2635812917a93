// Blocks and ops, made ready to be run many times.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_SEMANTICS_INSTRUCTION_H
#define GUARD_LIB_SEMANTICS_INSTRUCTION_H

#include "Guard/Compat/OpKind.h"
#include "Kernel.h"

#include "llvm/ADT/FunctionExtras.h"
#include "llvm/ADT/StringMap.h"

namespace mlir::guard::eval {

class Step;

/// Holds the current value of an SSA value.
struct Slot {
  Array get() const { return isScalar ? Array::scalar(*format, cell) : array; }

  /// A scalar has only this, and anything else only the array.
  Cell cell;
  Array array;

  Value value;
  const Format *format = nullptr;
  std::optional<Extents> declaredShape;
  bool isScalar = false, isMemRef = false, holdsIndex = false;
};

struct Instruction;

/// Runs any op, on arrays.
using Handler = bool (*)(Step &);
/// Runs one op on its slots, for ops that loops are made of.
using Code = llvm::unique_function<bool()>;
using CodeMaker = Code (*)(Interpreter &, Instruction &);

/// An op, with the first of these that it has: code, a handler, or for scalars
/// a kernel.
struct Instruction {
  Operation *op = nullptr;
  OpKind kind = OpKind::Other;
  Code code;
  Handler handler = nullptr;
  bool takesTerms = true;
  /// One for each result.
  SmallVector<Kernel, 1> kernels;
  SmallVector<Slot *, 3> operands;
  SmallVector<Slot *, 1> results;
  /// The tensors and vectors that nothing needs afterwards.
  SmallVector<Slot *, 0> dying;
  /// What its handler has worked out from the op alone.
  std::shared_ptr<void> memo;
};

struct Body {
  SmallVector<Slot *> arguments;
  std::vector<Instruction> instructions;
  Instruction terminator;
};

/// The meaning of each op, by its name in the newest release.
class Handlers {
public:
  struct Meaning {
    Handler handler = nullptr;
    KernelMaker makeKernel = nullptr;
    CodeMaker makeCode = nullptr;
    /// Whether the handler may be given cells that hold terms.
    bool takesTerms = false;
  };
  using Names = std::initializer_list<const char *>;

  template <typename Function>
  void add(std::initializer_list<OpKind> kinds, Function function) {
    for (OpKind kind : kinds)
      set(byName[nameOf(kind)], +function);
  }
  template <typename Function>
  void add(Names names, Function function) {
    for (const char *name : names)
      set(byName[name], +function);
  }
  void add(std::initializer_list<OpKind> kinds, Handler handler) {
    add<Handler>(kinds, handler);
  }
  void add(Names names, Handler handler) { add<Handler>(names, handler); }
  void add(Names names, KernelMaker maker) { add<KernelMaker>(names, maker); }

  /// For those that have been added: all, or some.
  void allowTerms() {
    for (auto &entry : byName)
      entry.second.takesTerms = true;
  }
  void allowTerms(Names names) {
    for (const char *name : names)
      byName[name].takesTerms = true;
  }

  /// Null if there is none.
  static const Meaning *find(StringRef name);
  static const Meaning *find(OperationName name);

private:
  static void set(Meaning &meaning, Handler to) { meaning.handler = to; }
  static void set(Meaning &meaning, KernelMaker to) { meaning.makeKernel = to; }
  static void set(Meaning &meaning, CodeMaker to) { meaning.makeCode = to; }

  llvm::StringMap<Meaning> byName;
};

} // namespace mlir::guard::eval

#endif // GUARD_LIB_SEMANTICS_INSTRUCTION_H
