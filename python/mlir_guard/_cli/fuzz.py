"""Hand all arguments to guard-fuzz."""

from typing import NoReturn

from mlir_guard._launch import become
from mlir_guard._tool import find_guard_opt


def execute(arguments: list[str]) -> NoReturn:
    become(find_guard_opt().resolve().with_name("guard-fuzz"), arguments)
