"""Suspends a guard-opt for longer than its time limit, in the middle of a pass."""

import os
import signal
import subprocess
import sys
import time

process = subprocess.Popen(
    ["guard-opt", *sys.argv[1:], "--robust=timeout=3", "-o", os.devnull],
    stderr=subprocess.PIPE,
    start_new_session=True,
)
assert b"napping" in process.stderr.readline()
os.killpg(process.pid, signal.SIGSTOP)
time.sleep(4)
os.killpg(process.pid, signal.SIGCONT)
said = process.stderr.read()
assert process.wait() == 0, said
