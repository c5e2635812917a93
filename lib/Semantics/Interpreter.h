// The state of one run, and what the code for an op sees of it. A function here
// that returns false or null has stopped the run and recorded why.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_SEMANTICS_INTERPRETER_H
#define GUARD_LIB_SEMANTICS_INTERPRETER_H

#include "Guard/Compat/TosaViews.h"
#include "Instruction.h"
#include "Races.h"

#include "mlir/IR/OpDefinition.h"
#include "llvm/ADT/MapVector.h"

#include <deque>

namespace mlir::guard::eval {

using Arrays = SmallVector<Array, 2>;

/// What an op on scalars costs, where a multiply-add of a dot product is 1.
constexpr int64_t kWorkPerOp = 16;

constexpr const char *kTraps = "is undefined for its operands";

class Interpreter {
public:
  Interpreter(Operation *symbols, const EvaluationOptions &options);

  /// Forgets the last run, but not the blocks that it has prepared.
  void reset(const Surroundings &around);

  /// Runs a region, and gives the operands of the terminator that leaves it.
  bool run(Region &region, ArrayRef<Array> arguments, Arrays &yielded);
  /// The same for a function, whose allocas end with it.
  bool call(Operation *function, ArrayRef<Array> arguments, Arrays &returned);
  /// Runs one op, whatever the shapes of its types say.
  bool apply(Operation *op, ArrayRef<Array> operands, Arrays &results);

  /// Null if the block cannot be run.
  Body *prepare(Block &block);
  /// Runs up to the terminator, with the arguments that the slots hold.
  bool run(Body &body);
  /// Gives `to` the values of as many last operands of the terminator.
  bool forward(Body &from, ArrayRef<Slot *> to);
  /// Gives the operands of the terminator.
  bool collect(Body &from, Arrays &yielded);
  bool bind(Slot &slot, Array array);
  Slot &slotOf(Value value);
  Array valueOf(Value value) { return slotOf(value).get(); }

  bool stop(Outcome::Kind kind, const Twine &reason);
  /// `what` follows the op's name.
  bool stop(Outcome::Kind kind, Operation *op, const Twine &what);
  bool spend(WideInt work);
  /// Whether a loop may do this much more work.
  bool allowsLoop(WideInt work) {
    return outcome.work - bulkWork + work <= options.maxLoopWork ||
           stop(Outcome::Kind::TooLong, "its loops are too long to evaluate");
  }
  uint64_t loopWork() const { return outcome.work - bulkWork; }
  std::optional<Array> allocate(const Format &format, ArrayRef<int64_t> shape);
  const Format *formatOf(Type type);
  /// Null if there is none; that does not stop the run.
  Operation *findSymbol(StringAttr name) const;

  Cell complexOf(Cell real, Cell imaginary);
  std::pair<Cell, Cell> partsOf(Cell complex) const;
  /// From and to the arrays that `FlatType` describes. A memref stays a tensor.
  bool unflatten(Array &array, Type type);
  bool flatten(Array &array);

  Operation *const symbols;
  const EvaluationOptions &options;
  Surroundings surroundings;
  Outcome outcome;
  /// A variable or a global, once the run has met it.
  struct Variable {
    Array value;
    /// Nothing for a constant.
    std::optional<Array> initial;
  };
  llvm::MapVector<StringAttr, Variable> variables;
  /// The allocas of the scopes that are running.
  SmallVector<Array, 0> stack;
  Races races;
  /// Whether a loop is running whose iterations have no order.
  bool isUnordered = false;
  /// Changes with each write to memory.
  uint64_t writes = 0;
  /// How often each external function or opaque op has been run.
  llvm::StringMap<uint64_t> calls;
  std::map<std::string, bool> opaqueOps;
  /// The index that the innermost linalg op has reached.
  ArrayRef<int64_t> loopIndex;
  /// That of the vector.mask whose op is running.
  const Array *mask = nullptr;

private:
  bool prepare(Operation *op, Instruction &instruction);
  void connect(Operation *op, Instruction &instruction);
  bool compute(Instruction &instruction, Arrays &results);
  bool runHandler(Instruction &instruction);
  bool runKernel(Instruction &instruction);
  bool branch(Body &from, Block *&next);

  std::deque<Slot> slots;
  llvm::DenseMap<Value, Slot *> slotsByValue;
  llvm::DenseMap<Block *, std::unique_ptr<Body>> bodies;
  llvm::DenseMap<Type, std::unique_ptr<Format>> formats;
  std::vector<std::pair<Cell, Cell>> complexNumbers;
  SmallVector<Operation *> activeFunctions;
  std::shared_ptr<int64_t> liveCells = std::make_shared<int64_t>(0);
  Random signs{/*seed=*/0};
  uint64_t bulkWork = 0;
  unsigned depth = 0, indexWidth;
};

/// One execution of one op.
class Step {
public:
  Step(Interpreter &interpreter, Operation *op, OpKind kind,
       Instruction *instruction = nullptr)
      : interpreter(interpreter), op(op), kind(kind), instruction(instruction) {
  }

  const Array &operator[](size_t index) const { return operands[index]; }
  const Format &format(size_t result = 0) const { return *formats[result]; }

  /// Stops the run as undefined unless `holds`. `what` follows the op's name.
  bool require(bool holds, const char *what);
  /// The same for what does no harm until it is used, so that a lenient run
  /// goes on.
  bool expect(bool holds, const char *what) {
    return require(holds || isLenient(), what);
  }
  bool isLenient() const { return interpreter.options.isLenient; }
  /// Stops the run as unsupported.
  bool refuse();
  bool requireRank(const Array &array, int64_t rank);
  bool requireAxis(const Array &array, int64_t axis);
  /// Stops the run as unsupported unless the element types make sense.
  bool requireTypes(bool holds);
  /// For an element that decides a size or a branch.
  bool requireKnown(const Cell &cell);
  /// The position of `flag` among `cases`, or their number if it is none.
  std::optional<size_t> findCase(Cell flag, const Format &format,
                                 ArrayRef<int64_t> cases);

  /// Null unless the run is for a proof.
  Path *path() const { return interpreter.options.path; }
  /// Whether an operand may.
  bool holdsTerms() const;
  bool holdsTerms(const Array &array) const;

  /// Adds a result of zeros, in the format of its type.
  Array *addResult(ArrayRef<int64_t> shape);
  bool addResult(const Array &array);
  bool addScalar(Cell cell);
  /// Adds a result in the shape of its type, which is static.
  Array *addDeclaredResult();
  /// Takes an operand away, so that if this is its last use, its cells can be
  /// written.
  Array take(size_t operand);
  /// Adds a result that starts as a copy of an operand, which is taken.
  Array *addUpdateOf(size_t operand);
  /// What `make` gave when this op was first run.
  template <typename Make>
  auto &remember(Make make) {
    using Memo = decltype(make());
    if (!instruction->memo)
      instruction->memo = std::make_shared<Memo>(make());
    return *static_cast<Memo *>(instruction->memo.get());
  }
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
  Instruction *const instruction;
  SmallVector<Array, 3> operands;
  SmallVector<const Format *, 2> formats;
  Arrays results;
};

} // namespace mlir::guard::eval

#endif // GUARD_LIB_SEMANTICS_INTERPRETER_H
