"""Signals a guard-opt whose pass hangs, and checks that nothing outlives it."""

import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HANGS = 'func.func @f() attributes {fault = "loop"} {\n  return\n}\n'


def living_members(session):
    members = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        try:
            state, _, _, member_of = stat.read_text().rpartition(")")[2].split()[:4]
        except OSError:
            continue
        if int(member_of) == session and state != "Z":
            members.append(stat)
    return members


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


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
        wait_until(lambda: len(living_members(process.pid)) > 1)
        send(process.pid, number)
        assert process.wait() == -number
        wait_until(lambda: not living_members(process.pid))
        assert list(Path(folder).iterdir()) == [source]


check(signal.SIGINT, os.killpg)
check(signal.SIGTERM, os.kill)
check(signal.SIGKILL, os.kill)
