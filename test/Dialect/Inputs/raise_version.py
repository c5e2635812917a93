"""Copies bytecode, and makes it claim version 2 of the guard dialect: raise_version.py FROM TO"""

import sys
from pathlib import Path

# The section of a dialect's version: its id, then the length 1 and the number, as varints.
SECTION = bytes([7, 0b11])
ONE, TWO = bytes([0b11]), bytes([0b101])

data = Path(sys.argv[1]).read_bytes()
if SECTION + ONE not in data:
    sys.exit("this bytecode has no version 1")
Path(sys.argv[2]).write_bytes(data.replace(SECTION + ONE, SECTION + TWO, 1))
