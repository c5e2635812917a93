"""Signals a guard-opt whose pass hangs, and checks that nothing outlives it."""

import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from processes import count_living_members, wait_until

HANGS = 'func.func @f() attributes {fault = "loop"} {\n  return\n}\n'


def check(number, send):
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "in.mlir")
        source.write_text(HANGS)
        pipeline = "--pass-pipeline=builtin.module(faulty-walk)"
        process = subprocess.Popen(
            ["guard-opt", source, sys.argv[1], "--robust", pipeline, "-o", "out.mlir"],
            cwd=folder,
            env={**os.environ, "TMPDIR": folder},
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        wait_until(lambda: count_living_members(process.pid) > 1)
        send(process.pid, number)
        assert process.wait() == -number
        wait_until(lambda: count_living_members(process.pid) == 0)
        assert list(Path(folder).iterdir()) == [source]


check(signal.SIGINT, os.killpg)
check(signal.SIGTERM, os.kill)
check(signal.SIGKILL, os.kill)
