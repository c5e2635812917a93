// The state of one run, and what the code for an op sees of it. A function here
// that returns false or null has stopped the run and recorded why.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_SEMANTICS_INTERPRETER_H
#define GUARD_LIB_SEMANTICS_INTERPRETER_H

#include "Evaluator.h"
#include "Guard/Compat/TosaViews.h"
#include "Seeded.h"

#include "mlir/IR/OpDefinition.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringMap.h"

namespace mlir::guard::eval {

class Step;
using Handler = bool (*)(Step &);
using Arrays = SmallVector<Array, 2>;

class Interpreter {
public:
  Interpreter(Operation *symbols, const EvaluationOptions &options)
      : symbols(symbols), options(options) {}

  /// Runs a region, and gives the operands of the terminator that leaves it.
  bool run(Region &region, ArrayRef<Array> arguments, Arrays &yielded);
  /// The same for a function, which does not see its caller's values.
  bool call(Operation *function, ArrayRef<Array> arguments, Arrays &returned);

  /// Runs one op, whatever the shapes of its types say.
  bool apply(Operation *op, ArrayRef<Array> operands, Arrays &results);

  bool stop(Outcome::Kind kind, const Twine &reason);
  bool spend(WideInt work);
  /// Whether this many more ops may run inside loops. Scalar loops are for a
  /// compiler.
  bool allowsSteps(WideInt steps);
  std::optional<Array> allocate(const Format &format, ArrayRef<int64_t> shape);
  const Format *formatOf(Type type);
  /// Null if there is none; that does not stop the run.
  Operation *findSymbol(StringAttr name) const;
  /// Runs one op of the region that is running.
  bool execute(Operation *op);
  const Array &valueOf(Value value) const {
    return values.find(value)->second.array;
  }

  Operation *const symbols;
  const EvaluationOptions &options;
  Outcome outcome;
  /// A variable or a global, once the run has met it.
  struct Variable {
    Array value;
    /// Nothing for a constant.
    std::optional<Array> initial;
  };
  llvm::MapVector<StringAttr, Variable> variables;
  /// The buffers that end with the function that is running.
  SmallVector<Array, 0> stack;
  /// The index that the innermost linalg op has reached.
  Extents loopIndex;

private:
  struct Binding {
    Array array;
    /// Counted for large arrays only, which are freed after their last use.
    size_t usesLeft = 0;
  };
  struct Dispatch {
    Handler handler;
    OpKind kind;
  };

  bool runBlock(Block &block, ArrayRef<Array> arguments);
  bool branch(Operation *terminator, Block *&next, Arrays &arguments);
  void applyChoices(OpKind kind, MutableArrayRef<Array> arrays) const;
  void addNoise(const Array &array);
  bool compute(Operation *op, Arrays &results);
  bool bind(Value value, const Array &array);
  bool collect(Operation *op, SmallVectorImpl<Array> &operands);

  llvm::DenseMap<Value, Binding> values;
  llvm::DenseMap<OperationName, Dispatch> dispatch;
  llvm::DenseMap<Type, std::unique_ptr<Format>> formats;
  std::shared_ptr<int64_t> liveCells = std::make_shared<int64_t>(0);
  Random signs{/*seed=*/0};
  unsigned depth = 0;
};

/// One execution of one op.
class Step {
public:
  Step(Interpreter &interpreter, Operation *op, OpKind kind)
      : interpreter(interpreter), op(op), kind(kind) {}

  const Array &operator[](size_t index) const { return operands[index]; }
  const Format &format(size_t result = 0) const { return *formats[result]; }

  /// Stops the run as undefined unless `holds`. `what` follows the op's name.
  bool require(bool holds, const char *what);
  bool requireRank(const Array &array, int64_t rank);
  bool requireAxis(const Array &array, int64_t axis);
  /// Stops the run as unsupported unless the element types make sense.
  bool requireTypes(bool holds);
  /// For an element that decides a size or a branch.
  bool requireKnown(const Cell &cell);

  /// Adds a result of zeros, in the format of its type.
  Array *addResult(ArrayRef<int64_t> shape);
  bool addResult(const Array &array);
  bool addScalar(Cell cell);
  /// Records that compiled code may crash on what this op was given.
  void mayFault() { interpreter.outcome.mayFault = true; }

  bool readIntegers(const Array &array, Extents &list);
  bool read(const Param &param, Extents &list);
  bool read(ArrayRef<OpFoldResult> entries, Extents &list);
  /// One integer from each of these scalars.
  bool readIndex(ArrayRef<Array> scalars, Extents &index);
  bool read(const Param &param, size_t length, Extents &list);
  /// Both zero points of the op; 0 where it has none.
  bool readZeroPoints(int64_t &first, int64_t &second);
  std::optional<bool> readCondition(const Array &array);

  Interpreter &interpreter;
  Operation *const op;
  const OpKind kind;
  SmallVector<Array, 3> operands;
  SmallVector<const Format *, 2> formats;
  Arrays results;
};

/// The code for each op, by its name in the newest release.
class Handlers {
public:
  void add(std::initializer_list<OpKind> kinds, Handler handler) {
    for (OpKind kind : kinds)
      byName[nameOf(kind)] = handler;
  }
  void add(std::initializer_list<const char *> names, Handler handler) {
    for (const char *name : names)
      byName[name] = handler;
  }
  Handler lookup(StringRef name) const { return byName.lookup(name); }

private:
  llvm::StringMap<Handler> byName;
};

} // namespace mlir::guard::eval

#endif // GUARD_LIB_SEMANTICS_INTERPRETER_H
