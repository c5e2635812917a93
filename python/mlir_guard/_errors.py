"""Every exception of the package. Fields are optional keywords, so that each can be pickled."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from mlir_guard._findings import Finding, Location, printable


class GuardError(Exception):
    """The base of all that the package raises."""


class ToolError(GuardError):
    """One of Guard's programs is missing, or did not give an answer."""


class FileError(GuardError, OSError):
    """A file cannot be read or written."""


class FormatError(GuardError, ValueError):
    """A saved model is damaged, or is for another version or machine."""


class CompileError(GuardError):
    """The IR or a pass is at fault. `findings` has at least one error."""

    def __init__(self, message: str, *, findings: Sequence[Finding] = ()) -> None:
        super().__init__(message)
        self.findings = list(findings)


class FindingWarning(GuardError, UserWarning):
    """A warning of a run that succeeded."""

    def __init__(self, message: str, *, finding: Finding | None = None) -> None:
        super().__init__(message)
        self.finding = finding


class ArgumentError(GuardError):
    """Nothing has run. `argument` is a position or a name, or None for the call as a whole."""

    def __init__(
        self,
        message: str,
        *,
        argument: int | str | None = None,
        expected: object = None,
        actual: object = None,
    ) -> None:
        super().__init__(message)
        self.argument = argument
        self.expected = expected
        self.actual = actual


class ArgumentTypeError(ArgumentError, TypeError):
    """The wrong number of arguments, kind of object, dtype or byte order."""


class ArgumentValueError(ArgumentError, ValueError):
    """The wrong rank or extent, or a bad value for an option."""


class CheckError(GuardError, ValueError):
    """A check failed while the model ran. The model can be called again."""

    def __init__(
        self,
        message: str,
        *,
        rule: str | None = None,
        fix: str | None = None,
        op: str | None = None,
        node: str | None = None,
        location: Location | None = None,
        values: tuple[int, ...] = (),
    ) -> None:
        super().__init__(message)
        self.rule = rule
        self.fix = fix
        self.op = op
        self.node = node
        self.location = location
        self.values = values


class OutOfMemoryError(GuardError, MemoryError):
    """A call needs more memory than there is. The model can be called again."""


class UnknownFunctionError(GuardError, KeyError):
    """The model has no public function of that name."""

    def __str__(self) -> str:
        # KeyError would show the message in quotes.
        return Exception.__str__(self)


@contextmanager
def file_errors(action: str, path: object) -> Iterator[None]:
    """Raises FileError for what goes wrong with a path, such as a zero byte in it."""
    try:
        yield
    except GuardError:
        raise
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise FileError(printable(f"cannot {action} '{path}': {reason}")) from error
    except RecursionError:
        raise FileError(printable(f"cannot {action} '{path}': it is nested too deeply")) from None
