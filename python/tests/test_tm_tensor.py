"""The ops that torch-mlir leaves among linalg's."""

import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import mlir_guard

FILE = Path(__file__).parent / "models/tm_tensor.mlir"
TEXT = FILE.read_text()


@pytest.fixture(scope="module")
def model():
    return mlir_guard.compile(FILE)


def tags_of(x):
    return np.indices(x.shape)[1]


@pytest.mark.parametrize("length", [0, 1, 2, 3, 8, 13, 50_000])
def test_scan_and_sort_agree_with_numpy(model, length):
    x = np.random.default_rng(length).integers(-9, 9, (2, length), np.int32)
    assert_array_equal(model["cumsum"](x, np.int32([7, 7])), x.cumsum(1))
    values, tags = model["sort"](x.astype(np.float32), tags_of(x))
    assert_array_equal(values, np.sort(x))
    assert_array_equal(tags, np.argsort(x, kind="stable"))


def test_exclusive_scan_starts_from_its_accumulator(model):
    values, last = model["countdown"](np.int32([1, 2, 4]), np.int32(10))
    assert (values.tolist(), last) == ([10, 9, 7], 7)


def test_sort_with_nan_swaps_neighbours(model):
    x = np.float32([[3, np.nan, 1, 2, 0], [4, 3, 2, 1, 0]])
    expected = tags_of(x)
    for line, tags in zip(x, expected, strict=True):
        for i in [0, 1, 2, 3] * 5:
            if not line[tags[i]] <= line[tags[i + 1]]:
                tags[[i, i + 1]] = tags[[i + 1, i]]
    assert_array_equal(model["sort"](x, tags_of(x))[1], expected)


def test_scatter_combines_repeated_rows_and_checks_them(model):
    x, updates = np.full((5, 3), 50, np.int32), np.arange(9, dtype=np.int32).reshape(3, 1, 3)
    expected = x.copy()
    np.subtract.at(expected, [4, 0, 4], updates[:, 0])
    assert_array_equal(model["subtract_at"](x, np.int64([[4], [0], [4]]), updates), expected)
    for row in (5, -1):
        with pytest.raises(mlir_guard.CheckError) as caught:
            model["subtract_at"](x, np.int64([[4], [row], [4]]), updates)
        assert caught.value.node == "put"


def test_topk_takes_the_first_of_equals(model):
    floor, none = np.full(3, -np.inf, np.float32), np.zeros(3, np.int32)
    values, indices = model["largest"](np.float32([2, 5, 1, 5, 2, 0]), floor, none)
    assert (values.tolist(), indices.tolist()) == ([5, 5, 2], [1, 3, 0])


def test_signless_argument_takes_the_unsigned_dtype(model):
    x = np.uint32([[2**31, 1], [2**32 - 1, 2]])
    result = model["cumsum"](x, np.int32([0, 0]))
    assert_array_equal(result.view(np.uint32), x.cumsum(1, dtype=np.uint32))


def test_they_are_evaluated():
    assert mlir_guard.compare(TEXT, TEXT) == []
    (finding,) = mlir_guard.compare(TEXT, TEXT.replace("ole", "oge"))
    assert (finding.kind, finding.function) == ("wrong-value", "sort")


@pytest.mark.skipif(not shutil.which("torch-mlir-opt"), reason="needs torch-mlir")
def test_they_mean_what_torch_mlir_lowers_them_to(release):
    if release < 21:
        pytest.skip("its output has bufferization.to_buffer")
    passes = "--pass-pipeline=builtin.module(func.func(tm-tensor-bufferize,tm-tensor-to-loops))"
    loops = subprocess.check_output(["torch-mlir-opt", FILE, passes, "--mlir-print-op-generic"])
    assert mlir_guard.compare(FILE, loops, upgrade=True) == []


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("sort dimension(1)", "sort dimension(2)", "needs a 'dimension' below its rank"),
        ("inclusive(true)", "", "needs to say whether it is 'inclusive'"),
        ("scan dimension(1)", "scan dimension(0)", None),
        ("array<i64: 0>", "array<i64: 2>", "needs a 'dimension_map' of distinct axes"),
        ("array<i64: 0>", "array<i64: 0, 1>", "needs operands whose shapes fit"),
        ("yield %c : i1", "yield %a : f32", "needs a body that yields one i1"),
        ("%i: i64, %j: i64", "%i: i64", "needs one block, with two arguments"),
        ("inclusive = false", "inclusive = false, reverse", "property 'reverse'"),
        ("tm_tensor.topk", "tm_tensor.attention", "not among the ops of torch-mlir"),
    ],
)
def test_malformed_op_is_refused(old, new, message):
    errors = [f for f in mlir_guard.check(TEXT.replace(old, new)) if f.is_error]
    assert all(message in f.message and f.op.startswith("tm_tensor.") for f in errors)
    assert bool(errors) == bool(message)


def test_they_stay_among_unregistered_dialects():
    generic = TEXT.split("\n\n")[1]
    assert "tm_tensor.scan" in mlir_guard.optimize(generic, "cse", allow_unregistered_dialects=True)
