"""How the command ends on a signal."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

ENDING = (signal.SIGHUP, signal.SIGINT, signal.SIGTERM)


class Interrupt(KeyboardInterrupt):
    def __init__(self, number: int) -> None:
        super().__init__()
        self.number = number


@contextmanager
def _handled_by(handler: Callable[[int, object], None] | signal.Handlers) -> Iterator[None]:
    # What is ignored, as under nohup, stays so.
    is_main = threading.current_thread() is threading.main_thread()
    numbers = [n for n in ENDING if is_main and signal.getsignal(n) not in (signal.SIG_IGN, None)]
    previous = {number: signal.signal(number, handler) for number in numbers}
    try:
        yield
    finally:
        for number, old in previous.items():
            signal.signal(number, old)


def unwinding() -> AbstractContextManager[None]:
    """The first signal raises Interrupt. No later one cuts the tidying up short."""
    seen: list[int] = []

    def interrupt(number: int, _frame: object) -> None:
        seen.append(number)
        if len(seen) == 1:
            raise Interrupt(number)

    return _handled_by(interrupt)


def ending_at_once() -> AbstractContextManager[None]:
    """For compiled code, since a handler in Python would wait for it to return."""
    return _handled_by(signal.SIG_DFL)
