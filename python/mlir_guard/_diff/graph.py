"""A model as named tensors and the nodes between them, and the interface of a format."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from mlir_guard._findings import Location
from mlir_guard._types import Array, TensorType

Values = Mapping[str, Array]


@dataclass(frozen=True)
class Node:
    op: str
    #: Those that no node gives are inputs of the model, or its weights.
    inputs: tuple[str, ...]
    outputs: tuple[str, ...]
    location: Location | None = None
    is_random: bool = False


@dataclass(frozen=True)
class Graph:
    #: By name, in order. None for one whose rank is not declared.
    inputs: Mapping[str, TensorType | None]
    results: tuple[str, ...]
    #: In an order in which they can run.
    nodes: tuple[Node, ...]
    #: The tensors whose last place is a matter of rounding.
    quantized: frozenset[str] = frozenset()
    #: Beside its own, those that hold its weights.
    files: frozenset[Path] = frozenset()

    def needed(self, outputs: Iterable[str], fed: Collection[str]) -> list[int]:
        """The positions of the nodes that lead to `outputs`, if `fed` need not be computed."""
        wanted, found = set(outputs), []
        for position in reversed(range(len(self.nodes))):
            node = self.nodes[position]
            if any(name in wanted and name not in fed for name in node.outputs):
                wanted.update(node.inputs)
                found.append(position)
        return found[::-1]

    def varying(self) -> set[str]:
        """The tensors that depend on an input."""
        names = set(self.inputs)
        for node in self.nodes:
            if names.intersection(node.inputs):
                names.update(node.outputs)
        return names


@dataclass(frozen=True)
class Request:
    """To lower the part of a model between any of its tensors."""

    feeds: Values
    #: Its results, with the values that the reference gave, if it has run.
    outputs: Mapping[str, Array | None]
    route: str
    #: From 0. A format may restate the model more each time, for a frontend that has refused it.
    attempt: int
    #: Where to write, but for the suffix.
    path: Path


@dataclass(frozen=True)
class Lowered:
    path: Path
    #: The feeds that it takes, in order. It holds any others as constants.
    arguments: tuple[str, ...]
    #: Whether a tool of any release of MLIR can parse it.
    is_generic: bool = True
    #: How the model was restated, for the user to know.
    changes: tuple[str, ...] = ()


class Source(Protocol):
    """One model of one format. It lives in a child process, and each call runs in a fork."""

    graph: Graph

    def evaluate(self, feeds: Values, outputs: tuple[str, ...], second: bool) -> Values | None:
        """By the format's reference. `second` asks for another one; None if there is none."""

    def lower(self, request: Request) -> Lowered | None:
        """By the ecosystem's frontend. None if this attempt would be like the one before."""
