"""The compilers that can be tested: Guard's own, IREE, and any command."""

import importlib.util
import os
import shlex
import shutil
import sysconfig
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, Protocol

import numpy as np

from mlir_guard._arrays import read_array, restore_dtype, write_array
from mlir_guard._diff.failure import Failure
from mlir_guard._diff.processes import Limits, Worker, run_program
from mlir_guard._errors import ArgumentValueError, CheckError, FileError, GuardError, ToolError
from mlir_guard._findings import printable
from mlir_guard._model import Model
from mlir_guard._options import Given
from mlir_guard._passes import run_compiler
from mlir_guard._trace import choose, results_of
from mlir_guard._types import Array

#: Takes the inputs, and arrays of the types that are expected of its results.
Program = Callable[[Sequence[Array], Sequence[Array]], list[Array]]


class Compiler(Protocol):
    @property
    def name(self) -> str: ...

    def compile(self, ir: Path, function: str) -> Program:
        """Both this and the program raise Failure."""


@dataclass(frozen=True)
class Workspace:
    """Where, and within which limits, a compiler works."""

    folder: Path
    limits: Limits

    def new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.folder))

    def apart(
        self, run: Callable[[Sequence[Array], Sequence[Array], Path], list[Array]]
    ) -> Program:
        """Each run gets a folder of its own, so that no file passes for a later one's result."""

        def program(inputs: Sequence[Array], expected: Sequence[Array]) -> list[Array]:
            with tempfile.TemporaryDirectory(dir=self.folder) as folder:
                return run(inputs, expected, Path(folder))

        return program


def _is_bfloat16(array: Array) -> bool:
    return array.dtype.kind == "V" and array.dtype.itemsize == 2


def _save_all(arrays: Sequence[Array], folder: Path) -> list[Path]:
    paths = [folder / f"input{number}.npy" for number in range(len(arrays))]
    for array, path in zip(arrays, paths, strict=True):
        write_array(array, path)
    return paths


def _call(_held: object, code: Path, name: str, inputs: Sequence[Array]) -> list[Array]:
    function = choose(Model(code.read_bytes()), name)
    wanted = (argument.dtype for argument in function.arguments)
    try:
        arrays = [restore_dtype(*pair) for pair in zip(inputs, wanted, strict=True)]
        return [result.copy() for result in results_of(function, arrays)]
    except CheckError as error:
        # Its place is in a file that is about to be removed.
        said = str(error).removeprefix(f"{error.location}: ").replace("\nnote: ", "\n")
        said = said.replace(f' (node "{error.node}")', "")
        raise Failure("stopped at a run-time check", said, "undefined", tensor=error.node) from None
    except GuardError as error:
        raise Failure("failed", str(error)) from None


@dataclass(frozen=True)
class Guard:
    workspace: Workspace
    given: Given
    #: The purpose of the worker to run in. One that is there already spares a start.
    worker: str = "guard"
    name: str = "guard"

    def compile(self, ir: Path, function: str) -> Program:
        limits = self.workspace.limits
        own = {"ir": ir, "repair": False, "warnings_as_errors": False}
        options = {key: self.given.get(key) for key in ("upgrade", "argmax_skips_nan")}
        outcome = run_compiler(
            own | options | {"timeout": limits.seconds, "memory": limits.megabytes}
        )
        if errors := [finding for finding in outcome.findings if finding.is_error]:
            notes = errors[0].notes[-1:] if errors[0].rule else ()
            said = "\n".join([errors[0].message, *(note.message for note in notes)])
            raise Failure("failed", said, findings=errors, tensor=errors[0].node)
        code = self.workspace.new_folder() / "model.so"
        code.write_bytes(outcome.output)
        return lambda inputs, _: Worker.of(self.worker).ask(limits, _call, code, function, inputs)


def _find_iree(tool: str, package: str, folder: str) -> Path:
    """The one on PATH. Python's launcher would take far longer than a run, so it is passed by."""
    found = shutil.which(tool)
    if found and Path(found).parent != Path(sysconfig.get_path("scripts")):
        return Path(found)
    spec = importlib.util.find_spec("iree")
    for root in (spec.submodule_search_locations or ()) if spec else ():
        if os.access(bundled := Path(root, folder, tool), os.X_OK):
            return bundled
    if not found:
        raise ToolError(f"{tool} is missing: pip install {package}")
    return Path(found)


class Iree:
    _known: ClassVar[set[str]] = set()

    def __init__(self, workspace: Workspace, backend: str, flags: Sequence[str]) -> None:
        self.workspace, self.name = workspace, f"iree:{backend}"
        self._run = _find_iree("iree-run-module", "iree-base-runtime", "_runtime_libs")
        self._compile: list[str | Path] = [
            _find_iree("iree-compile", "iree-base-compiler", "compiler/_mlir_libs"),
            *flags,
        ]
        defaults = {
            "--iree-hal-target-device": "local",
            "--iree-hal-local-target-device-backends": backend,
            "--iree-llvmcpu-target-cpu": "generic",
            # Or it would change the function's signature.
            "--iree-input-demote-f64-to-f32": "false",
        }
        chosen = {flag.partition("=")[0] for flag in flags}
        self._compile += [f"{key}={value}" for key, value in defaults.items() if key not in chosen]

    def _check_backend(self) -> None:
        """IREE crashes on a name that it does not know."""
        if self.name in self._known:
            return
        listing = run_program(
            [self._compile[0], "--iree-hal-list-target-backends"], self.workspace.limits
        )
        self._known.update(f"iree:{name}" for name in listing.rpartition(":")[2].split())
        if self.name not in self._known:
            message = f"this IREE has {', '.join(sorted(self._known))}, but no {self.name!r}"
            raise ArgumentValueError(message, argument="compiler")

    def compile(self, ir: Path, function: str) -> Program:
        module, limits = self.workspace.new_folder() / "model.vmfb", self.workspace.limits
        try:
            run_program([*self._compile, ir, "-o", module], limits)
        except Failure:
            self._check_backend()
            raise

        def run(inputs: Sequence[Array], expected: Sequence[Array], folder: Path) -> list[Array]:
            # IREE has no bf16 in .npy files, so that goes as bare bytes.
            flags = []
            for array, path in zip(inputs, _save_all(inputs, folder), strict=True):
                if _is_bfloat16(array):
                    array.tofile(path := path.with_suffix(".bin"))
                prefix = "x".join([*map(str, array.shape), "bf16="]) * _is_bfloat16(array)
                flags.append(f"--input={prefix}@{path}")
            outputs = [
                folder / f"output{number}.{'bin' if _is_bfloat16(like) else 'npy'}"
                for number, like in enumerate(expected)
            ]
            flags += [f"--output=@{path}" for path in outputs]
            start = [f"--module={module}", f"--function={function}", "--device=local-sync"]
            try:
                run_program([self._run, *start, *flags], limits)
            except Failure as failure:
                failure.said = failure.said.replace(f"EXEC @{function}", "")
                raise
            return [_take(*pair) for pair in zip(outputs, expected, strict=True)]

        return self.workspace.apart(run)


def _take(path: Path, like: Array) -> Array:
    if not path.exists():
        raise Failure("wrote no result", f"{path.name} is missing")
    try:
        if path.suffix == ".npy":
            return read_array(path)
        flat = np.fromfile(path, like.dtype)
        return flat.reshape(like.shape) if flat.size == like.size else flat
    except FileError as error:
        raise Failure("wrote a result that cannot be read", str(error)) from None


@dataclass(frozen=True)
class Command:
    workspace: Workspace
    words: Sequence[str]

    @property
    def name(self) -> str:
        return printable(Path(self.words[0]).name)

    def _fill(self, files: dict[str, list[Path]]) -> Iterator[str]:
        for word in self.words:
            copies = [word]
            for mark, paths in files.items():
                # A word with a space is a script, as for sh -c.
                texts = [shlex.join(map(str, paths))] if " " in word else map(str, paths)
                if mark in word:
                    copies = [copy.replace(mark, text) for text in texts for copy in copies]
            yield from copies

    def compile(self, ir: Path, function: str) -> Program:
        def run(inputs: Sequence[Array], expected: Sequence[Array], folder: Path) -> list[Array]:
            outputs = [folder / f"output{number}.npy" for number in range(len(expected))]
            files = {"{model}": [ir], "{inputs}": _save_all(inputs, folder), "{outputs}": outputs}
            run_program(list(self._fill(files)), self.workspace.limits)
            return [_take(*pair) for pair in zip(outputs, expected, strict=True)]

        return self.workspace.apart(run)


def choose_compiler(text: object, workspace: Workspace, guard: Guard) -> Compiler:
    try:
        words = shlex.split(text) if isinstance(text, str) else []
    except ValueError:
        words = []
    if text is None or words == ["guard"]:
        return guard
    if words and words[0].startswith("iree:") and (backend := words[0].removeprefix("iree:")):
        return Iree(workspace, backend, words[1:])
    if all(any(mark in word for word in words) for mark in ("{model}", "{outputs}")):
        return Command(workspace, words)
    raise ArgumentValueError(
        "compiler must be guard, iree:BACKEND, or a command that has {model}, {inputs} and "
        f"{{outputs}}, not {text!r}",
        argument="compiler",
    )
