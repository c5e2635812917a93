"""Matches the user's arrays to a model's inputs, or makes some up."""

import math
import sys
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from mlir_guard._arrays import in_native_order, restore_dtype
from mlir_guard._diff.graph import Values
from mlir_guard._errors import ArgumentTypeError, ArgumentValueError
from mlir_guard._findings import printable
from mlir_guard._tolerance import RTOL
from mlir_guard._types import Array, Parameter, TensorType, dtype_named

Inputs = Sequence[object] | Mapping[str, object]
Declared = Mapping[str, TensorType | None]

DYNAMIC_EXTENT = 2
#: A model with larger inputs gets fewer of them.
ENOUGH_ELEMENTS = 1 << 18
MAX_ELEMENTS = 1 << 28
#: All finite, since frameworks leave open what many ops make of the others.
EDGE_FLOATS = (0, 0.5, 1, 1.5, 2, 2.5, 3, 20, 127.5, 128, 1000)


def _in_order(inputs: Inputs, names: list[str], title: str) -> Sequence[object]:
    takes = printable(f"{title} takes {len(names)} input{'s' * (len(names) != 1)}")
    takes += f" ({', '.join(map(repr, names))})" * bool(names)
    if not isinstance(inputs, Mapping):
        if len(inputs) != len(names):
            raise ArgumentTypeError(f"{takes}, not {len(inputs)}")
        return inputs
    # These are the names that np.savez gives to arrays without one.
    for keys in names, [f"arr_{position}" for position in range(len(names))]:
        if set(keys) == set(inputs):
            return [inputs[key] for key in keys]
    raise ArgumentValueError(f"{takes}, not {', '.join(map(repr, inputs)) or 'none'}")


def bind(inputs: Inputs, declared: Declared, title: str, is_signless: bool = False) -> Values:
    """Nothing is converted, so an array of the wrong dtype or shape is an error."""
    bound = {}
    values = _in_order(inputs, list(declared), title)
    for position, ((name, wanted), value) in enumerate(zip(declared.items(), values, strict=True)):
        if str(getattr(value, "dtype", "")) == "torch.bfloat16":
            # NumPy does not take it through DLPack.
            torch = sys.modules["torch"]
            value = (
                torch.Tensor.view(value, torch.int16)
                .numpy(force=True)
                .view(dtype_named("bfloat16"))
            )
        if type(value) is np.ndarray:
            value = in_native_order(value)
            value = restore_dtype(value, wanted.dtype) if wanted else value
        if wanted is None:
            if not isinstance(value, np.ndarray | np.generic):
                message = f"the input {name!r} must be a NumPy array, not {type(value).__name__}"
                raise ArgumentTypeError(message, argument=position)
            wanted = TensorType(value.dtype, value.shape)
        named = TensorType(wanted.dtype, wanted.shape, name)
        bound[name] = Parameter(
            title, position, named, is_signless and named.dtype.kind == "i"
        ).accept(value)
    return bound


def _draw_floats(style: int, shape: tuple[int, ...], random: np.random.Generator) -> Array:
    if style == 1:
        return np.asarray(random.choice(EDGE_FLOATS, shape) * random.choice([-1, 1], shape))
    if style == 2:
        return random.uniform(0.125, 1, shape)
    normal = random.standard_normal(shape)
    return normal * 2.0 ** random.integers(-6, 7, shape) if style == 3 else normal


def _draw(
    dtype: np.dtype[np.generic], shape: tuple[int, ...], style: int, seed: list[int]
) -> Array:
    random = np.random.default_rng(seed)
    if dtype.name in RTOL:
        return np.asarray(_draw_floats(style, shape, random)).astype(dtype)
    if dtype.kind not in "iu" or style == 2:
        # Safe as a mask, an index or a shift.
        return np.asarray(random.integers(0, 2, shape)).astype(dtype)
    limits = np.iinfo(dtype.name)
    whole = np.asarray(random.integers(limits.min, limits.max, shape, dtype.name, endpoint=True))
    if style == 1:
        edges = [limits.min, limits.min + 1, max(limits.min, -1), 1, 2, limits.max - 1, limits.max]
        return np.asarray(random.choice(np.array(edges, dtype), shape))
    if style == 3:
        # Of any magnitude, but no divisor of 0.
        whole = whole >> np.asarray(random.integers(0, limits.bits, shape)).astype(dtype)
        return np.where(whole == 0, dtype.type(1), whole)
    return whole if dtype.itemsize == 1 else np.asarray(random.integers(1, 8, shape)).astype(dtype)


def make_up(declared: Declared, seed: int, trials: int) -> Iterator[Values]:
    """In turn: like a model's activations, edge values, small and positive, of any magnitude."""
    shapes = {}
    for name, wanted in declared.items():
        if wanted is None:
            raise ArgumentValueError(f"the input {name!r} has no declared shape; give the inputs")
        shapes[name] = wanted.dtype, tuple(DYNAMIC_EXTENT if n is None else n for n in wanted.shape)
    size = sum(math.prod(shape) for _, shape in shapes.values())
    if size > MAX_ELEMENTS:
        raise ArgumentValueError(f"the inputs have {size} elements, which is too many to make up")
    for trial in range(min(trials, max(ENOUGH_ELEMENTS // size, 3)) if size else 1):
        yield {
            name: _draw(dtype, shape, trial % 4, [seed, trial, position])
            for position, (name, (dtype, shape)) in enumerate(shapes.items())
        }
