"""Runs a model, and gives the value of each node that its frontend has named."""

from collections.abc import Sequence

from mlir_guard._errors import ArgumentValueError
from mlir_guard._function import Function
from mlir_guard._model import Model
from mlir_guard._options import Given, Names, Paths, Repair
from mlir_guard._passes import output_of, run_compiler
from mlir_guard._types import Array


def choose(model: Model, name: str | None) -> Function:
    return model[name or (next(iter(model)) if len(model) == 1 else "main")]


def results_of(function: Function, arrays: Sequence[object]) -> list[Array]:
    returned = function(*arrays)
    return [returned] if len(function.results) == 1 else list(returned or ())


def compile_traced(given: Given) -> Model:
    """Its functions return their nodes, and then their results, named like their nodes."""
    passes = ["--tosa-infer-shapes", "--guard-expose-nodes"]
    return Model(output_of(run_compiler(given, passes), stacklevel=4))


def values_by_node(traced: Function, arrays: Sequence[object]) -> dict[str, Array]:
    if not any(result.name for result in traced.results):
        raise ArgumentValueError(
            f"no op of {traced.name!r} has a node name; they are in the locations, which text "
            "has only if it was printed with --mlir-print-debuginfo",
            argument="ir",
        )
    values = zip(traced.results, results_of(traced, arrays), strict=True)
    return {result.name: value for result, value in values if result.name}


def trace(
    ir: object,
    *arrays: object,
    function: str | None = None,
    upgrade: bool = False,
    argmax_skips_nan: bool | None = None,
    tool: Paths | None = None,
    repair: Repair = False,
    disable: Names = (),
    warnings_as_errors: bool = False,
    timeout: float | None = None,
    memory: int | None = None,
) -> dict[str, Array]:
    """Returns the values by node name, in the order in which they are computed.

    The names are those in the locations of the function's own ops, outside loops and branches. Of
    the ops that share one, the last gives the value. `function` is by default the only public one,
    or main. The rest is as for `compile`.
    """
    model = compile_traced(locals())
    return values_by_node(choose(model, function), arrays)
