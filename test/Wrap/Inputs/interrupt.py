"""Interrupts a command that hangs on its last argument. No process may be left with that."""

import contextlib
import signal
import subprocess
import sys
import time
from pathlib import Path


def find_processes():
    found = []
    for path in Path("/proc").glob("[0-9]*/cmdline"):
        with contextlib.suppress(OSError):
            words = path.read_bytes().split(b"\0")
            if sys.argv[-1].encode() in words and b"-o" in words:
                found.append(words)
    return found


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, find_processes()
        time.sleep(0.02)


signal.signal(signal.SIGINT, signal.default_int_handler)
with subprocess.Popen(sys.argv[1:]) as wrapper:
    wait_for(lambda: any(words[0] == b"mlir-opt" for words in find_processes()))
    wrapper.send_signal(signal.SIGINT)
assert wrapper.returncode == -signal.SIGINT
wait_for(lambda: not find_processes())
