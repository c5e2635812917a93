"""Over random run-time shapes, a model agrees with NumPy on the value and on whether to raise."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from mlir_guard import CheckError

TRIALS = 400


def require_same_batch(a, b):
    if len(a) != len(b):
        raise ValueError("TOSA does not broadcast the batch")


def matmul(a, b):
    require_same_batch(a, b)
    return a @ b


def gather(values, indices):
    require_same_batch(values, indices)
    # TOSA does not count from the end, and minds a bad index even where rows are empty.
    rows = np.arange(values.shape[1])[np.where(indices < 0, values.shape[1], indices)]
    return values[np.arange(len(values))[:, None], rows]


def divide(a, b):
    with np.errstate(all="raise"):
        return np.trunc(a / b).astype(np.int32)


def reduction(function):
    return lambda x: function(x, axis=1, keepdims=True)


REFERENCES = {
    "add": np.add,
    "add2d": np.add,
    "select": np.where,
    "divide": divide,
    "matmul": matmul,
    "gather": gather,
    "concat": lambda a, b: np.concatenate([a, b]),
    "reshape": lambda x: x.reshape(-1, 3),
    "sum": reduction(np.sum),
    "product": reduction(np.prod),
    "any": reduction(np.any),
    "all": reduction(np.all),
    "max": reduction(np.max),
    "min": reduction(np.min),
    "argmax": lambda x: x.argmax(axis=1).astype(np.int32),
}
NEVER_RAISE = {"sum", "product", "any", "all"}


def random_arguments(function, random):
    # Extents come from a small pool, so that they often agree.
    pool = [*random.integers(0, 6, size=2), 1]
    shapes = [random.choice(pool, len(type_.shape)) for type_ in function.arguments]
    # Small integers keep float arithmetic exact.
    return [
        random.integers(-1, 4, shape).astype(type_.dtype)
        for shape, type_ in zip(shapes, function.arguments, strict=True)
    ]


@pytest.mark.parametrize("name", REFERENCES)
def test_agrees_with_numpy(dynamic, name):
    random = np.random.default_rng(list(name.encode()))
    raised = 0
    for _ in range(TRIALS):
        arguments = random_arguments(dynamic[name], random)
        try:
            expected = REFERENCES[name](*arguments)
        except (ValueError, IndexError, FloatingPointError):
            raised += 1
            with pytest.raises(CheckError) as caught:
                dynamic[name](*arguments)
            assert caught.value.op.startswith("tosa."), arguments
        else:
            assert_array_equal(dynamic[name](*arguments), expected, str(arguments), strict=True)
    assert raised < TRIALS - 20
    assert raised == 0 if name in NEVER_RAISE else raised > 20
