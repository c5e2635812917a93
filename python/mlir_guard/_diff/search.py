"""Compares a framework's model with its compiled code, and finds the first node that is wrong.

Rounding errors grow on the way through a model, and a comparison or a quantization can make a
step of them. So a node is wrong only if it differs from what the reference makes of the operands
that it really got.
"""

import bisect
import math
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from mlir_guard._diff.agreement import Judge, flushed, largest
from mlir_guard._diff.compilers import Compiler, Guard
from mlir_guard._diff.evaluator import compare_with_evaluator
from mlir_guard._diff.failure import Failure
from mlir_guard._diff.graph import Lowered, Node, Values
from mlir_guard._diff.subject import Subject
from mlir_guard._diff.verdict import Diff, report_failure
from mlir_guard._findings import Finding, Location, Note
from mlir_guard._options import Given
from mlir_guard._tolerance import RTOL, Tolerance, errors_of
from mlir_guard._types import Array

DISTURBED_RUNS = 3
#: In nodes. Each stretch costs a start of the frontend and of the compiler.
STRETCH = 64
#: For the evaluator to say whose fault a node is. That is a few tenths of a second.
BLAME_WORK = 2_000_000_000


class _Dropped(Exception):
    """The model is undefined for an input that Guard has made up."""


@dataclass(frozen=True)
class _Wrong:
    node: Node
    name: str
    difference: str
    #: Of the nodes before it, as the compiled code had them.
    values: Values


class Search:
    def __init__(
        self, subject: Subject, compiler: Compiler, guard: Guard, place: Location, given: Given
    ) -> None:
        self.subject, self.compiler, self.guard = subject, compiler, guard
        self.graph, self.place, self.given = subject.graph, place, given
        self.tolerance = Tolerance(given["rtol"], given["atol"])
        self._is_given = False
        self._changes: set[str] = set()

    def compare(self, samples: Iterable[Values], is_given: bool) -> Diff:
        self._is_given = is_given
        reasons: Counter[str] = Counter()
        warnings: list[Finding] = []
        got: Values = {}
        same = 0
        for feeds in samples:
            try:
                got, diff = self._compare_on(feeds)
            except _Dropped as reason:
                reasons[str(reason)] += 1
                continue
            if any(finding.is_error for finding in diff.findings):
                return diff if is_given else self._with_inputs(diff, feeds)
            same, warnings = same + 1, warnings or diff.findings
        if not same:
            message = "nothing is checked: the model is undefined for every input that was tried"
            notes = [reasons.most_common(1)[0][0], "give an input of your own"]
            return Diff([self._finding("error", message, "not-checked", notes)])
        count = len(self.graph.results)
        message = f"{count} result{' agrees' if count == 1 else 's agree'} with "
        message += self.subject.form.reference
        if not is_given:
            message += f" on {same} made-up input{'s' * (same != 1)}"
            message += f"; it is undefined for {reasons.total()} more" * bool(reasons)
        notes = [f"to get it through, {change}" for change in sorted(self._changes)]
        summary = self._finding("remark", message, "summary", notes)
        return Diff([*warnings, summary], [got[name] for name in self.graph.results] * is_given)

    def _finding(
        self,
        severity: Literal["error", "warning", "remark"],
        message: str,
        kind: str,
        notes: Iterable[str] = (),
        node: Node | None = None,
    ) -> Finding:
        place = node.location or self.place if node else self.place
        noted = tuple(Note(note, place) for note in notes)
        op = node.op if node else None
        return Finding(severity, message, kind=kind, location=place, op=op, notes=noted)

    def _with_inputs(self, diff: Diff, feeds: Values) -> Diff:
        first = diff.findings[0]
        notes = [
            Note(f'the made-up input "{name}" is {_show(array)}', first.location)
            for name, array in feeds.items()
        ]
        shown = notes * (first.kind == "wrong-value")
        return replace(diff, findings=[replace(first, notes=(*first.notes, *shown))])

    def _reference(self, feeds: Values, outputs: Iterable[str]) -> Values:
        try:
            return self.subject.evaluate(feeds, outputs)
        except Failure:
            if self._is_given:
                with suppress(Failure):
                    return self.subject.evaluate(feeds, outputs, second=True)
            raise

    def _run(self, feeds: Values, expected: Values) -> Values:
        return self.subject.build_and_run(self.compiler, feeds, expected)[1]

    def _compare_on(self, feeds: Values) -> tuple[Values, Diff]:
        try:
            expected = self._reference(feeds, self.graph.results)
        except Failure as failure:
            if not self._is_given:
                reason = "; ".join([f"{failure.who} {failure.deed}", *failure.lines[:1]])
                raise _Dropped(reason) from None
            finding = replace(report_failure(failure, self.place), kind="not-checked")
            return {}, Diff([finding])
        if missing := [name for name in self.graph.results if name not in expected]:
            message = f'nothing is checked: the result "{missing[0]}" is no tensor of real numbers'
            return {}, Diff([self._finding("error", message, "not-checked")])
        try:
            built, got = self.subject.build_and_run(self.compiler, feeds, expected)
        except Failure as failure:
            if failure.is_undefined and not self._is_given:
                raise _Dropped("; ".join(failure.lines[:1])) from None
            self._drop_if_undefined(failure.lowered, feeds, expected)
            return {}, Diff([self._explain_failure(failure, feeds)])
        self._changes.update(built.lowered.changes)
        # Edge values reach tails, as of softplus, where all of a result is rounding.
        scale = 0 if self._is_given else largest(feeds.values())
        judge = Judge(self.tolerance, len(self.graph.nodes), scale)
        differences = self._differences(judge, got, expected)
        if not differences:
            return got, Diff([])
        self._drop_if_undefined(built.lowered, feeds, expected)
        return got, self._explain_difference(differences, feeds, got, judge)

    def _drop_if_undefined(self, lowered: Lowered | None, feeds: Values, expected: Values) -> None:
        """Another compiler's code has no checks, so Guard's is asked."""
        if self._is_given or not lowered or self.compiler is self.guard:
            return
        try:
            self.subject.run_with(self.guard, lowered, feeds, expected)
        except Failure as failure:
            if failure.is_undefined:
                raise _Dropped("; ".join(failure.lines[:1])) from None

    def _differences(self, judge: Judge, got: Values, expected: Values) -> dict[str, str]:
        quantized = self.graph.quantized if self.tolerance.atol is None else ()
        found = {
            name: judge.difference(got[name], like, name in quantized and "int" in like.dtype.name)
            for name, like in expected.items()
        }
        return {name: difference for name, difference in found.items() if difference}

    def _nodes_to(self, outputs: Iterable[str]) -> list[Node]:
        """Each with only those of its outputs that are of use."""
        nodes = [self.graph.nodes[i] for i in self.graph.needed(outputs, self.graph.inputs)]
        used = {name for node in nodes for name in node.inputs}.union(outputs)
        return [replace(n, outputs=tuple(filter(used.__contains__, n.outputs))) for n in nodes]

    def _explain_failure(self, failure: Failure, feeds: Values) -> Finding:
        """Finds the shortest start of the model that fails."""
        nodes = self._nodes_to(self.graph.results)
        failures = {len(nodes) - 1: failure}

        def fails(last: int) -> bool:
            start = nodes[: last + 1]
            used = {name for node in start for name in node.inputs}
            ends = [name for node in start for name in node.outputs if name not in used]
            try:
                # A sequence cannot be a result, and says nothing of the node that gives it.
                if expected := self.subject.evaluate(feeds, ends):
                    self._run(feeds, expected)
            except Failure as other:
                if (other.who, other.kind) == (failure.who, failure.kind):
                    failures[last] = other
            return last in failures

        if not nodes:
            return report_failure(failure, self.place)
        # The search would take long, and the locations of ops often spare it.
        if node := next((node for node in nodes if failure.tensor in node.outputs), None):
            return report_failure(failure, self.place, node)
        first = bisect.bisect_left(range(len(nodes) - 1), True, key=fails)
        return report_failure(failures[first], self.place, nodes[first])

    def _explain_difference(
        self, differences: dict[str, str], feeds: Values, got: Values, judge: Judge
    ) -> Diff:
        nodes = self._nodes_to(differences)
        computed = {name for node in nodes for name in node.outputs}
        # An input or a weight that is a result too has no rounding to excuse it.
        name = min(differences, key=computed.__contains__)
        headline = f'the result "{name}" differs: {differences[name]}'
        if name not in computed:
            return Diff([self._finding("error", headline, "wrong-value")])
        if node := next((node for node in nodes if node.is_random), None):
            message = f'nothing is checked: "{node.outputs[0]}" is drawn at random'
            return Diff([self._finding("error", message, "not-checked", [headline], node)])
        try:
            names = [*differences, *(name for node in nodes for name in node.outputs)]
            expected = self._reference(feeds, names)
            if wrong := self._search_stretches(nodes, feeds, expected):
                return self._blame(wrong, feeds)
            exposed = got if set(expected) <= set(got) else self._run(feeds, expected)
            wrong = next(self._wrong_nodes(nodes, feeds, exposed, expected), None)
        except Failure as failure:
            reason = f"its nodes cannot be compared, since {failure.who} {failure.deed} on them"
            return Diff([self._finding("error", headline, "wrong-value", [reason, *failure.lines])])
        if wrong:
            return self._blame(wrong, feeds)
        again = {name: exposed[name] for name in differences}
        if self._differences(judge, got, again):
            reason = "no node differs once all are results, so the fault is in how some are merged"
            return Diff([self._finding("error", headline, "wrong-value", [reason])])
        reason = "each node is right for the operands that it got, so rounding is the cause"
        return Diff([self._finding("warning", headline, "rounding", [reason])])

    def _search_stretches(
        self, nodes: list[Node], feeds: Values, expected: Values
    ) -> _Wrong | None:
        """In a large model, a stretch at a time, from the reference's values, to stop early."""
        if len(nodes) <= STRETCH:
            return None
        known = dict(feeds)
        for start in range(0, len(nodes), STRETCH):
            stretch = nodes[start : start + STRETCH]
            own = {n: expected[n] for node in stretch for n in node.outputs if n in expected}
            operands = self._operands(own, known)
            with suppress(Failure):
                got = self._run(operands, own)
                if wrong := next(self._wrong_nodes(stretch, operands, got, own), None):
                    return wrong
            known |= self._cuttable(own)
        return None

    def _cuttable(self, values: Values) -> Values:
        """Not constants, nor what may be a shape, since a frontend needs to know those."""
        varying = self.graph.varying()
        return {
            name: x
            for name, x in values.items()
            if name in self.graph.inputs
            or (name in varying and (x.dtype.kind != "i" or x.ndim > 1))
        }

    def _wrong_nodes(
        self, nodes: list[Node], feeds: Values, got: Values, expected: Values
    ) -> Iterator[_Wrong]:
        judge = Judge(self.tolerance)
        known = dict(feeds)
        for node in nodes:
            own = {name: expected[name] for name in node.outputs if name in expected}
            if names := list(self._differences(judge, got, own)):
                operands = self._operands(names, known)
                for name, difference in self._own_differences(judge, operands, names, got).items():
                    yield _Wrong(node, name, difference, known)
            known |= {name: got[name] for name in own}

    def _operands(self, outputs: Iterable[str], known: Values) -> Values:
        nodes = (self.graph.nodes[i] for i in self.graph.needed(outputs, known))
        return {name: known[name] for node in nodes for name in node.inputs if name in known}

    def _own_differences(
        self, judge: Judge, operands: Values, names: list[str], got: Values
    ) -> dict[str, str]:
        expected = self._reference(operands, names)
        differences = self._differences(judge, got, expected)
        if not differences:
            return {}
        floats = [x for x in operands.values() if x.dtype.name in RTOL]
        if not self._is_given and not all(np.isfinite(x).all() for x in floats):
            raise _Dropped("an infinity or a NaN reaches a node that may make anything of it")
        without_denormals = {name: flushed(x) for name, x in operands.items()}
        for feeds, second in (operands, True), (without_denormals, False):
            if second or any(feeds[name] is not operands[name] for name in feeds):
                with suppress(Failure):
                    other = self.subject.evaluate(feeds, names, second)
                    if other.keys() == expected.keys() and not self._differences(judge, got, other):
                        return {}
                    if second and not self._is_given and self._differences(judge, other, expected):
                        raise _Dropped("the format's two references disagree")
        sways = self._sways(operands, expected) if floats else {}
        return {
            name: difference
            for name, difference in differences.items()
            if name not in sways or judge.difference(got[name], expected[name], sways[name])
        }

    @np.errstate(all="ignore")
    def _sways(self, operands: Values, expected: Values) -> Values:
        """How far each element moves if the operands are a little off: far, where a sum cancels."""
        sways = {name: np.zeros(x.shape) for name, x in expected.items() if x.dtype.name in RTOL}
        random = np.random.default_rng(0)
        for _ in range(DISTURBED_RUNS if sways else 0):
            feeds = {name: self.tolerance.disturb(x, random) for name, x in operands.items()}
            with suppress(Failure):
                for name, moved in self.subject.evaluate(feeds, sways).items():
                    if moved.shape == sways[name].shape:
                        errors = np.nan_to_num(errors_of(moved, expected[name]), posinf=0)
                        sways[name] = np.maximum(sways[name], errors)
        # A step, as of floor, is no such sum, and is never excused whole. No term is beyond this.
        term = math.prod(max(largest([x]), 1) for x in operands.values())
        return {n: np.minimum(x / 2, RTOL[expected[n].dtype.name] * term) for n, x in sways.items()}

    def _blame(self, wrong: _Wrong, feeds: Values) -> Diff:
        frontend, compiler = self.subject.form.frontend, self.compiler.name
        notes = [f"it is a '{wrong.node.op}'"]
        culprit, reproducer = None, b""
        if self.subject.route == "none":
            culprit = compiler
        else:
            # Alone, the node is quick to run. But it may need what the frontend knows of the rest.
            for operands in self._operands([wrong.name], self._cuttable(wrong.values)), feeds:
                with suppress(Failure):
                    if verdict := self._ask_for_second_opinion(operands, wrong.name):
                        culprit, reason, reproducer = verdict
                        notes.append(reason)
                        break
        if culprit is None:
            notes.append(f"it is not known whether {frontend} or {compiler} is at fault")
        elif len(notes) == 1:
            notes.append(f"the compiler, {compiler}, is at fault")
        message = f'"{wrong.name}" is the first node that differs: {wrong.difference}'
        finding = self._finding("error", message, "wrong-value", notes, wrong.node)
        blamed = replace(finding, node=wrong.name, pass_name=culprit)
        return Diff([replace(blamed, at_fault="pass") if culprit else blamed], [], reproducer)

    def _ask_for_second_opinion(self, feeds: Values, name: str) -> tuple[str, str, bytes] | None:
        """Whose fault it is, why, and any reproducer. None if this part shows no difference."""
        subject, compiler, judge = self.subject, self.compiler, Judge(self.tolerance)
        expected = self._reference(feeds, [name])
        built, got = subject.build_and_run(compiler, feeds, expected)
        if not self._differences(judge, got, expected):
            return None
        frontend = subject.form.frontend
        by_frontend = f"the frontend, {frontend}, is at fault"
        by_compiler = f"the compiler, {compiler.name}, is at fault"
        given = {**self.given, "function": "main", "max_work": self.given["max_work"] or BLAME_WORK}
        arguments = built.arguments(feeds)
        diff = compare_with_evaluator(
            built.lowered.path, arguments, compiler, subject.workspace, given, subject.progress
        )
        if diff.agrees:
            return frontend, f"{by_frontend}: its MLIR means just that, by Guard's evaluator", b""
        if op := next((f.op for f in diff.findings if f.kind == "wrong-value"), None):
            return compiler.name, f"{by_compiler}: it gets '{op}' wrong", diff.reproducer
        if compiler is self.guard:
            reason = "unless Guard's compiler is; the evaluator cannot run its MLIR to confirm that"
            return frontend, f"{by_frontend}, {reason}", b""
        try:
            other = subject.run_with(self.guard, built.lowered, feeds, expected)
        except Failure as failure:
            reason = f"{by_frontend}: its MLIR is undefined for these operands"
            return (frontend, reason, b"") if failure.is_undefined else None
        if not self._differences(judge, other, expected):
            return compiler.name, f"{by_compiler}: Guard's gets the same MLIR right", b""
        if not self._differences(judge, got, other):
            return frontend, f"{by_frontend}: Guard's compiler makes the same of its MLIR", b""
        return None


def _show(array: Array) -> str:
    text = np.array2string(array, separator=", ", threshold=16, edgeitems=2, floatmode="unique")
    return " ".join(text.split())
