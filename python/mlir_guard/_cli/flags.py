"""The flags that the table of options gives a command."""

import argparse
from typing import Any

from mlir_guard import _option_table as table


def _answer(text: str) -> bool:
    if text not in ("true", "false"):
        raise argparse.ArgumentTypeError(f"{text!r} is neither true nor false")
    return text == "true"


def _how_to_parse(option: table.Option) -> dict[str, Any]:
    if option.kind is table.SWITCH:
        return {"action": "store_true", "default": None}
    if option.kind is table.ANSWER:
        return {"type": _answer, "metavar": option.value}
    if option.name == "inputs":
        return {"type": lambda text: text.split(","), "default": [], "metavar": "FILE.npy,..."}
    if option.kind.python is list:
        return {"action": "append", "default": [], "metavar": option.value}
    return {"type": option.kind.python, "metavar": option.value}


def add_to(parser: argparse.ArgumentParser, command: str) -> None:
    """One that is not given stays unset, for the settings or for guard-opt to fill in."""
    for option in table.options_of(command):
        parser.add_argument(f"--{option.name}", help=option.full_help, **_how_to_parse(option))
