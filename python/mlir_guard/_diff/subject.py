"""A framework's model with its reference, its frontend and a compiler, for any part of it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from operator import attrgetter, itemgetter, methodcaller
from pathlib import Path

import numpy as np

from mlir_guard._diff.agreement import conform
from mlir_guard._diff.compilers import Compiler, Guard, Program, Workspace
from mlir_guard._diff.failure import Failure
from mlir_guard._diff.formats import Format
from mlir_guard._diff.graph import Graph, Lowered, Request, Values
from mlir_guard._diff.processes import Worker
from mlir_guard._errors import FileError
from mlir_guard._findings import printable
from mlir_guard._tool import run_guard_opt
from mlir_guard._types import Array

MAX_ATTEMPTS = 3


@contextmanager
def _by(who: str, stage: int = 0) -> Iterator[None]:
    try:
        yield
    except Failure as failure:
        failure.who, failure.stage = who, stage
        raise


@dataclass(frozen=True)
class Built:
    lowered: Lowered
    program: Program

    def arguments(self, feeds: Values) -> list[Array]:
        return [feeds[name] for name in self.lowered.arguments]


class Subject:
    """Each method raises Failure."""

    def __init__(
        self,
        path: Path,
        form: Format,
        route: str,
        workspace: Workspace,
        progress: Callable[[str], None],
    ) -> None:
        self.form, self.route, self.workspace, self.progress = form, route, workspace, progress
        self._worker = Worker.of(form.extra)
        self._built: dict[object, tuple[Built, Values]] = {}
        progress("reading")
        try:
            self._worker.hold(
                workspace.limits, form.module, path.absolute(), workspace.new_folder()
            )
        except Failure as failure:
            reason = "; ".join(failure.lines[:1]) or f"reading it {failure.deed}"
            raise FileError(
                printable(f"'{path}' is no usable {form.name} model: {reason}")
            ) from None
        self.graph: Graph = self._worker.ask(workspace.limits, attrgetter("graph"))

    def close(self) -> None:
        self._worker.release()

    def evaluate(self, feeds: Values, outputs: Iterable[str], second: bool = False) -> Values:
        """Without those that are no tensors of numbers."""
        self.progress("running the reference")
        call = methodcaller("evaluate", feeds, tuple(dict.fromkeys(outputs)), second)
        with _by(f"the reference, {self.form.reference},"):
            values: Values | None = self._worker.ask(self.workspace.limits, call)
            if values is None:
                raise Failure("has no second")
        return values

    def lower(
        self, feeds: Values, outputs: Mapping[str, Array | None], attempt: int
    ) -> Lowered | None:
        self.progress("lowering")
        request = Request(
            feeds, outputs, self.route, attempt, self.workspace.new_folder() / "model"
        )
        with _by(f"the frontend, {self.form.frontend},"):
            lowered: Lowered | None
            lowered = self._worker.ask(self.workspace.limits, methodcaller("lower", request))
        return lowered

    def _build(
        self, compiler: Compiler, feeds: Values, expected: Values, attempt: int
    ) -> Built | None:
        """An earlier one again, if it holds nothing of the inputs that has changed."""
        shapes = (tuple((name, x.shape) for name, x in each.items()) for each in (feeds, expected))
        key = (compiler.name, attempt, *shapes)
        built, frozen = self._built.get(key, (None, {}))
        if built and all(np.array_equal(x, feeds[name]) for name, x in frozen.items()):
            return built
        if not (lowered := self.lower(feeds, expected, attempt)):
            return None
        built = Built(lowered, self.compile(compiler, lowered))
        self._built[key] = built, {n: x for n, x in feeds.items() if n not in lowered.arguments}
        return built

    def build_and_run(
        self, compiler: Compiler, feeds: Values, expected: Values
    ) -> tuple[Built, Values]:
        """By the first attempt that gets through. Or else the one that got furthest fails."""
        failures: list[tuple[tuple[int, int], Failure]] = []
        for attempt in range(MAX_ATTEMPTS):
            built = None
            try:
                if built := self._build(compiler, feeds, expected, attempt):
                    return built, self.run(built, compiler, feeds, expected)
            except Failure as failure:
                failure.lowered = built.lowered if built else None
                # Of equals, the last has the fewest excuses, if it is still about the user's node.
                is_known = any(failure.tensor in node.outputs for node in self.graph.nodes)
                failures.append(((failure.stage, attempt * is_known), failure))
                if failure.kind == "timeout":
                    break
        raise max(failures, key=itemgetter(0))[1]

    def compile(self, compiler: Compiler, lowered: Lowered) -> Program:
        self.progress("compiling")
        path = lowered.path
        if not lowered.is_generic and not isinstance(compiler, Guard):
            outcome = run_guard_opt(path, ["--tosa-upgrade", "--mlir-print-op-generic"])
            if outcome.output:
                (path := path.with_name("generic.mlir")).write_bytes(outcome.output)
        with _by(f"the compiler, {compiler.name},", stage=1):
            return compiler.compile(path, "main")

    def run(self, built: Built, compiler: Compiler, feeds: Values, expected: Values) -> Values:
        self.progress("running")
        with _by("the compiled code", stage=2):
            results = built.program(built.arguments(feeds), list(expected.values()))
            if len(results) != len(expected):
                raise Failure(f"gave {len(results)} results, not {len(expected)}")
        pairs = zip(expected.items(), results, strict=True)
        return {name: conform(result, like) for (name, like), result in pairs}

    def run_with(
        self, compiler: Compiler, lowered: Lowered, feeds: Values, expected: Values
    ) -> Values:
        return self.run(Built(lowered, self.compile(compiler, lowered)), compiler, feeds, expected)
