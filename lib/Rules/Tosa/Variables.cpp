// variable, variable_read and variable_write.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Variables.h"

#include "Rules/Families.h"
#include "Support/Text.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::guard {

VariableTable::VariableTable(OpCheck &c) : isComplete(!c.root->getParentOp()) {
  auto add = [&](Operation *op) {
    OpKind kind = c.facts.kindOf(op);
    if (kind == OpKind::Variable)
      entries[viewVariable(op, kind).name].declarations.push_back(op);
    else if (kind == OpKind::VariableWrite)
      entries[viewVariable(op, kind).name].isWritten = true;
  };
  // Other threads may be rewriting sibling functions, so those stay unread.
  if (auto module = c.root->getParentOfType<ModuleOp>())
    for (Operation &sibling : *module.getBody())
      add(&sibling);
  c.root->walk<WalkOrder::PreOrder>(add);
}

Operation *VariableTable::Entry::findDeclaration(Operation *op) const {
  for (Operation *declaration : declarations)
    if (declaration->getParentRegion()->isAncestor(op->getParentRegion()))
      return declaration;
  return declarations.size() == 1 ? declarations.front() : nullptr;
}

namespace {

bool areCompatible(Type actual, Type declared) {
  return getElementTypeOrSelf(actual) == getElementTypeOrSelf(declared) &&
         succeeded(verifyCompatibleShape(actual, declared));
}

void checkDeclaration(OpCheck &c) {
  VariableView view = viewVariable(c.op, c.kind);
  auto &table = c.shared<VariableTable>();
  const VariableTable::Entry &entry = table[view.name];
  if (table.isComplete && entry.declarations.empty())
    return c.fail("uses the variable @{0}, which is never declared",
                  printable(view.name));
  Operation *first = entry.findDeclaration(c.op);
  if (c.kind == OpKind::Variable && first != c.op) {
    c.fail("declares the variable @{0} again", printable(view.name));
    c.noteAt(first, "first declared here");
  }
}

void checkType(OpCheck &c) {
  VariableView view = viewVariable(c.op, c.kind);
  if (c.kind == OpKind::Variable) {
    auto initial = dyn_cast_or_null<TypedAttr>(view.initialValue);
    if (initial && !areCompatible(initial.getType(), view.type))
      c.fail("declares {0}, but its initial value is {1}", view.type,
             initial.getType());
    return;
  }
  Operation *declaration =
      c.shared<VariableTable>()[view.name].findDeclaration(c.op);
  if (!declaration)
    return;
  Type declared = viewVariable(declaration, OpKind::Variable).type;
  Type used =
      c.kind == OpKind::VariableWrite ? c.operand(0, "").type() : view.type;
  if (!areCompatible(used, declared)) {
    c.fail("uses the variable @{0} as {1}, but it is {2}", printable(view.name),
           used, declared);
    c.noteAt(declaration, "declared here");
  } else if (c.kind == OpKind::VariableWrite && c.isForRunTime()) {
    c.requireSameShape(c.operand(0, "input"),
                       {{}, {}, declaredShapeOf(declared), {}},
                       "writes another shape than its variable has");
  }
}

void checkInitialized(OpCheck &c) {
  StringAttr name = viewVariable(c.op, c.kind).name;
  auto &table = c.shared<VariableTable>();
  const VariableTable::Entry &entry = table[name];
  Operation *declaration = entry.findDeclaration(c.op);
  if (!table.isComplete || entry.isWritten || !declaration)
    return;
  Attribute initial = viewVariable(declaration, OpKind::Variable).initialValue;
  if (!initial || isa<UnitAttr>(initial))
    c.fail("reads the variable @{0}, which has no initial value and is never "
           "written",
           printable(name));
}

constexpr OpKind kAll[] = {OpKind::Variable, OpKind::VariableRead,
                           OpKind::VariableWrite};

} // namespace

void addVariableRules(RuleRegistry &rules) {
  rules.addInvalid("tosa-variable-declaration", Aspect::Form)
      .on(kAll)
      .summary("A variable is used but not declared, or declared twice.")
      .fix("declare each variable exactly once, with tosa.variable")
      .check(checkDeclaration);
  rules.addInvalid("tosa-variable-type", Aspect::Extent)
      .on(kAll)
      .summary("A variable is initialised, read or written as another type.")
      .fix("use the declared type; convert with tosa.cast or tosa.reshape")
      .check(checkType);
  rules.addUndefined("tosa-variable-uninitialized")
      .on(OpKind::VariableRead)
      .summary("A variable is read, but nothing ever gives it a value.")
      .fix("give the variable an initial value")
      .check(checkInitialized);
}

} // namespace mlir::guard
