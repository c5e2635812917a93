"""Presses Ctrl-C once a campaign has written a reproducer: interrupt.py FOLDER COMMAND..."""

import json
import os
import pty
import re
import signal
import subprocess
import sys
from pathlib import Path

# The campaign shows its progress on a terminal.
screen, terminal = pty.openpty()
with subprocess.Popen(sys.argv[2:], stderr=terminal, start_new_session=True) as campaign:
    os.close(terminal)
    shown = b""
    while not re.search(rb"; [1-9]\d* groups", shown):
        shown += os.read(screen, 4096)
    os.killpg(campaign.pid, signal.SIGINT)
    assert campaign.wait() == 1
(group, *_) = json.loads(Path(sys.argv[1], "summary.json").read_bytes())["groups"]
assert Path(sys.argv[1], group["file"]).read_bytes()
