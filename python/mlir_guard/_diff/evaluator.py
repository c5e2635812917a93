"""Compares MLIR's compiled code with Guard's evaluator.

guard-opt leads: it has the inputs, the tolerance and the reducer. This answers its requests, which
lib/Wrap/RemoteCompiler.cpp makes.
"""

import json
import subprocess
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from mlir_guard import _options as options
from mlir_guard._arrays import read_array, write_array
from mlir_guard._diff.agreement import conform
from mlir_guard._diff.compilers import Compiler, Guard, Program, Workspace
from mlir_guard._diff.failure import Failure
from mlir_guard._diff.inputs import Inputs, bind
from mlir_guard._diff.verdict import Diff, report_failure
from mlir_guard._errors import ToolError
from mlir_guard._findings import Location, printable
from mlir_guard._options import Given
from mlir_guard._tool import child_environment, find_guard_opt, input_argument, read_report
from mlir_guard._types import Array, TensorType, dtype_named

Json = dict[str, Any]


def _dtype(code: str) -> np.dtype[Any]:
    return dtype_named("bfloat16") if code == "|V2" else np.dtype(code)


def _read(path: Path) -> Array:
    array = read_array(path)
    return array.view(_dtype(array.dtype.str))


@dataclass
class _Server:
    path: Path
    inputs: Inputs | None
    compiler: Compiler
    given: Given
    folder: Path
    progress: Callable[[str], None]
    programs: int = 0
    program: Program | None = None
    results: list[Array] = field(default_factory=list)

    def answer(self, request: Json) -> Json:
        try:
            answer: Json = getattr(self, f"_answer_{request.pop('ask')}")(**request)
        except Failure as failure:
            # Guard's check says more than "no result", where the input is the user's.
            is_fatal = self.program is None or (failure.is_undefined and self.inputs is not None)
            if self.programs == 1 and is_fatal:
                raise
            said = "; ".join([f"{self.compiler.name} {failure.deed}", *failure.lines[:1]])
            return {"failure": printable(said), "checked": failure.is_undefined}
        return answer

    def _answer_task(self) -> Json:
        task = {key: self.given.get(key) for key in ("function", "atol", "rtol")}
        return task | {"name": self.compiler.name}

    def _answer_inputs(self, arguments: list[Json]) -> Json:
        if self.inputs is None:
            return {}
        names = [argument["name"] for argument in arguments]
        if not all(names) or len(set(names)) < len(names):
            names = [f"arg{position}" for position in range(len(names))]
        declared = {
            name: TensorType(_dtype(argument["dtype"]), tuple(argument["shape"]))
            for name, argument in zip(names, arguments, strict=True)
        }
        arrays = bind(self.inputs, declared, self.path.name, is_signless=True).values()
        files = [f"given{position}.npy" for position in range(len(arrays))]
        for array, file in zip(arrays, files, strict=True):
            write_array(array, self.folder / file)
        return {"files": files}

    def _answer_compile(self, program: str, function: str) -> Json:
        self.progress("compiling")
        self.programs, self.program = self.programs + 1, None
        # Guard can take the file as it is, and then names its lines.
        is_whole = self.programs == 1 and isinstance(self.compiler, Guard)
        path = self.path if is_whole else self.folder / program
        self.program = self.compiler.compile(path, function)
        return {}

    def _answer_run(self, inputs: list[str], expected: list[str]) -> Json:
        assert self.program
        self.progress("running")
        likes = [_read(self.folder / file) for file in expected]
        results = self.program([_read(self.folder / file) for file in inputs], likes)
        results = [conform(*pair) for pair in zip(results, likes, strict=True)]
        files = [f"result{position}.npy" for position in range(len(likes))]
        for result, like, file in zip(results, likes, files, strict=True):
            if result.dtype != like.dtype:
                raise Failure(f"gave a result of {result.dtype}, not {like.dtype}")
            write_array(result, self.folder / file)
        self.results = self.results or results
        return {"files": files}


def compare_with_evaluator(
    path: Path,
    inputs: Inputs | None,
    compiler: Compiler,
    workspace: Workspace,
    given: Given,
    progress: Callable[[str], None],
) -> Diff:
    folder = workspace.new_folder()
    server = _Server(path, inputs, compiler, given, folder, progress)
    report, small = folder / "report.json", folder / "reproducer.mlir"
    # An option of a pass cannot hold every path.
    robust = {**given, "values": True, "inputs": (), "reproducer": None}
    flags = options.guard_opt_flags(robust)
    flags += [f"--diff={folder}", "--diagnostics-format=json", f"--diagnostics-file={report}"]
    with small.open("wb") as reproducer, (folder / "log").open("w+b") as log:
        if given.get("reproducer"):
            flags[0] += f" reproducer=/dev/fd/{reproducer.fileno()}"
        with subprocess.Popen(
            [find_guard_opt(), *flags, input_argument(path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=log,
            env=child_environment(),
            pass_fds=[reproducer.fileno()],
            bufsize=0,
        ) as process:
            assert process.stdin and process.stdout
            try:
                for line in process.stdout:
                    process.stdin.write(
                        json.dumps(server.answer(json.loads(line))).encode() + b"\n"
                    )
                process.wait()
            except Failure as failure:
                failure.who = f"the compiler, {compiler.name},"
                place = Location(str(path), 0, 0)
                return Diff(list(failure.findings) or [report_failure(failure, place)])
            finally:
                process.kill()
    findings = read_report(report)
    if findings is None:
        raise ToolError(f"guard-opt ended with status {process.returncode} and no usable report")
    diff = Diff(findings, server.results if inputs is not None else [], small.read_bytes())
    return diff if diff.agrees else replace(diff, results=[])
