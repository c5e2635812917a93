"""Runs other programs, and other packages' code, where they cannot harm the caller."""

import ctypes
import gc
import importlib
import os
import resource
import signal
import subprocess
import sys
import tempfile
import threading
import weakref
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection, Pipe
from pathlib import Path
from typing import IO, Any, TypeVar

from mlir_guard._diff.failure import Failure, ended, timed_out
from mlir_guard._errors import GuardError, ToolError
from mlir_guard._findings import printable
from mlir_guard._tool import PACKAGE, scratch_file

T = TypeVar("T")
PR_SET_PDEATHSIG = 1
MAX_LOG_BYTES = 1 << 16
WORKER_ENVIRONMENT = {
    # A fork has none of its parent's threads.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    # Or onnxruntime reports on the user's model, and leaves files behind.
    "ORT_DISABLE_TELEMETRY": "1",
}


@dataclass(frozen=True)
class Limits:
    """For each step. 0 is no limit."""

    seconds: float
    megabytes: int

    def restrict(self, process: int) -> None:
        if self.megabytes:
            # It may be over, or have a lower limit already.
            with suppress(OSError, ValueError):
                resource.prlimit(process, resource.RLIMIT_DATA, (self.megabytes << 20,) * 2)


def _read_log(log: IO[bytes]) -> str:
    """Its start and its end: a compiler has its error first, and a script last."""
    size = log.seek(0, os.SEEK_END)
    starts = 0, max(MAX_LOG_BYTES, size - MAX_LOG_BYTES)
    parts = (os.pread(log.fileno(), MAX_LOG_BYTES, start) for start in starts)
    return b"".join(parts).decode(errors="replace")


def _kill(process: subprocess.Popen[bytes]) -> None:
    """With all that it has started."""
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()


def run_program(
    words: Sequence[str | Path],
    limits: Limits | None = None,
    environment: Mapping[str, str] | None = None,
) -> str:
    """Returns what it has printed, or raises Failure. In a worker, that one's limits hold."""
    with tempfile.TemporaryFile() as log:
        try:
            process = subprocess.Popen(
                words,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                env=environment,
                start_new_session=limits is not None,
                # A worker has one thread.
                preexec_fn=None if limits else _end_with_parent,
            )
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", error)
            raise ToolError(printable(f"cannot run '{words[0]}': {reason}")) from error
        if limits is None:
            process.wait()
        else:
            try:
                limits.restrict(process.pid)
                process.wait(limits.seconds or None)
            except subprocess.TimeoutExpired:
                raise timed_out(limits.seconds) from None
            finally:
                _kill(process)
        if process.returncode != 0:
            raise ended(process.returncode, _read_log(log))
        return _read_log(log)


class Worker:
    """A Python that holds one object, and forks for each call. So a crash costs no new import."""

    _idle = threading.local()

    @classmethod
    def of(cls, purpose: str) -> "Worker":
        """Each thread keeps one for each purpose, since packages may not get along."""
        workers: dict[tuple[int, str], Worker] = vars(cls._idle).setdefault("workers", {})
        key = os.getpid(), purpose
        if key not in workers or workers[key]._process.poll() is not None:
            workers[key] = cls()
        return workers[key]

    def __init__(self) -> None:
        # A file beside the model must not pass for a package.
        here = os.path.realpath(os.curdir)
        path = [entry for entry in sys.path if os.path.realpath(entry) != here]
        path.insert(len(path) if str(PACKAGE.parent) in path else 0, str(PACKAGE.parent))
        script = f"import sys; sys.path[:] = {path!r}; import {__name__} as m; m.serve()"
        self._connection, theirs = Pipe()
        resources = ExitStack()
        self._log = resources.enter_context(resources.enter_context(scratch_file()).open("a+b", 0))
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-c", script],
                stdin=theirs.fileno(),
                stdout=self._log,
                stderr=self._log,
                env=os.environ | WORKER_ENVIRONMENT,
                start_new_session=True,
            )
        resources.callback(self._connection.close)
        resources.callback(_kill_if_ours, os.getpid(), self._process)
        self._close = weakref.finalize(self, resources.close)

    def hold(self, limits: Limits, module: str, *arguments: object) -> None:
        """It then holds what the `load` of that module returns."""
        self._ask(limits, "hold", module, arguments)

    def release(self) -> None:
        with suppress(GuardError):
            self._ask(Limits(0, 0), "release", None, ())

    def ask(self, limits: Limits, function: Callable[..., T], *arguments: object) -> T:
        """`function` gets the held object first."""
        result: T = self._ask(limits, "call", function, arguments)
        return result

    def _ask(self, limits: Limits, *request: object) -> Any:
        if not self._close.alive:
            raise ToolError("the process that held the model has ended")
        self._log.truncate(0)
        try:
            self._connection.send((limits, dict(os.environ), *request))
            status, value = self._connection.recv()
        except (EOFError, OSError):
            status, value = self._process.wait() or 1, None
        except BaseException:
            self._close()
            raise
        if status == 0 and isinstance(value, GuardError):
            raise value
        if status == 0:
            return value
        said = _read_log(self._log)
        raise timed_out(limits.seconds) if status == -signal.SIGALRM else ended(status, said)


def _kill_if_ours(owner: int, process: subprocess.Popen[bytes]) -> None:
    if os.getpid() == owner:
        _kill(process)


def _end_with_parent() -> None:
    ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)


def _attempt(seconds: float, function: Callable[..., object], *arguments: object) -> object:
    """The alarm ends the process, whatever code it is in."""
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        return function(*arguments)
    except GuardError as error:
        return error
    except MemoryError:
        return Failure("ran out of memory", kind="memory")
    except Exception as error:
        return Failure("failed", f"{type(error).__name__}: {error}")
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)


def _call_in_fork(
    connection: Connection, limits: Limits, function: Callable[..., object], *arguments: object
) -> None:
    answered, answer = os.pipe()
    if (child := os.fork()) == 0:
        try:
            _end_with_parent()
            limits.restrict(0)
            # It is soon over, and an importer that makes lists of weights is several times as fast.
            gc.disable()
            connection.send((0, _attempt(limits.seconds, function, *arguments)))
            os.write(answer, b"!")
        finally:
            os._exit(0)
    os.close(answer)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    with os.fdopen(answered, "rb") as receipt:
        if not receipt.read(1):
            connection.send((status or 1, None))


def serve() -> None:
    _end_with_parent()
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    connection = Connection(os.dup(0))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    held: object = None
    with suppress(EOFError):
        while True:
            limits, environment, action, subject, arguments = connection.recv()
            os.environ.update(environment)
            if action == "call":
                _call_in_fork(connection, limits, subject, held, *arguments)
                continue
            held = _attempt(0, importlib.import_module, subject) if subject else None
            if load := getattr(held, "load", None):
                held = _attempt(limits.seconds, load, *arguments)
            connection.send((0, held if isinstance(held, GuardError) else None))
