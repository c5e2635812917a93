"""For the tests that check that no process outlives a run."""

import time
from contextlib import suppress
from pathlib import Path


def count_living_members(session):
    count = 0
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, _, _, member_of = stat.read_text().rpartition(")")[2].split()[:4]
            count += int(member_of) == session and state != "Z"
    return count


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)
