"""With the rules switched off, the bounds checks alone keep a model inside its buffers."""

import itertools
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import mlir_guard
from mlir_guard import CheckError

SUBSCRIPTS = {
    "2 * d0 + 1": lambda i: 2 * i + 1,
    "3 - d0": lambda i: 3 - i,
    "d0 floordiv 2": lambda i: i // 2,
    "d0 ceildiv 3": lambda i: -(-i // 3),
    "(d0 + 4) mod 3": lambda i: (i + 4) % 3,
}
PICK = """
func.func @"SUBSCRIPT"(%x: tensor<?xf32>, %out: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(d0) -> (SUBSCRIPT)>, affine_map<(d0) -> (d0)>],
      iterator_types = ["parallel"]} ins(%x : tensor<?xf32>) outs(%out : tensor<?xf32>) {
  ^bb0(%element: f32, %old: f32):
    linalg.yield %element : f32
  } -> tensor<?xf32>
  return %r : tensor<?xf32>
}"""


@pytest.fixture(scope="module")
def model():
    text = (Path(__file__).parent / "models/nested.mlir").read_text()
    text += "".join(PICK.replace("SUBSCRIPT", subscript) for subscript in SUBSCRIPTS)
    return mlir_guard.compile(text, disable=["tensor-*", "linalg-*"])


def ramp(size):
    return np.arange(size, dtype=np.float32)


@pytest.mark.parametrize("subscript", SUBSCRIPTS)
def test_a_subscript_raises_just_when_it_leaves_its_operand(model, subscript):
    for size, count in itertools.product(range(7), repeat=2):
        wanted = SUBSCRIPTS[subscript](np.arange(count))
        if all(0 <= index < size for index in wanted):
            assert_array_equal(model[subscript](ramp(size), ramp(count)), wanted)
        else:
            with pytest.raises(CheckError, match="bounds-index"):
                model[subscript](ramp(size), ramp(count))


def test_a_slice_raises_just_when_it_leaves_its_source(model):
    for start, size, step in itertools.product(range(-1, 6), range(4), [1, 2, 2**62, 2**63 - 1]):
        wanted = [start + i * step for i in range(size)]
        arguments = ramp(4), *np.int64([start, size, step])
        if all(0 <= index < 4 for index in wanted):
            assert_array_equal(model["slice"](*arguments), wanted)
        else:
            with pytest.raises(CheckError, match="bounds-index"):
                model["slice"](*arguments)


@pytest.mark.parametrize(
    ("name", "good", "result", "bad", "rule"),
    [
        ("at", [ramp(3), np.float32(2)], 2, [ramp(3), np.float32(3)], "bounds-index"),
        ("plus", [ramp(2), ramp(2)], [0, 2], [ramp(2), ramp(9)], "bounds-extent"),
        ("three", [ramp(3)], [0, 1, 2], [ramp(2)], "bounds-extent"),
        ("correlate", map(ramp, [3, 2, 2]), [1, 3], map(ramp, [3, 2, 3]), "bounds-index"),
        (
            "fold",
            [ramp(2), np.int64([1, 2])],
            [[0, 1]],
            [ramp(2), np.int64([2, 2])],
            "bounds-extent",
        ),
        (
            "fold",
            [ramp(0), np.int64([0, 2])],
            np.ones((0, 2)),
            [ramp(2), np.int64([-1, -2])],
            "bounds-size",
        ),
    ],
)
def test_other_ops(model, name, good, result, bad, rule):
    assert_array_equal(model[name](*good), result)
    with pytest.raises(CheckError) as caught:
        model[name](*bad)
    assert caught.value.rule == rule


def test_a_subscript_that_wraps_around_raises():
    subscript = f"d0 * {2**62}"
    pick = mlir_guard.compile(PICK.replace("SUBSCRIPT", subscript), disable="linalg-*")[subscript]
    with pytest.raises(CheckError, match="a subscript overflows"):
        pick(ramp(3), ramp(5))
    assert pick(ramp(3), ramp(0)).size == 0
