"""Arguments, results, threads and memory."""

import ctypes
import gc
import pickle
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import mlir_guard
from mlir_guard import CheckError, GuardError, TensorType

GOOD = np.arange(12).reshape(4, 3)


class Foreign:
    """An array of another library, which offers only DLPack."""

    def __init__(self, array):
        self.array = array

    def __dlpack__(self, **options):
        return self.array.__dlpack__(**options)

    def __dlpack_device__(self):
        return self.array.__dlpack_device__()


def test_every_exception_is_a_guard_error():
    exported = [getattr(mlir_guard, name) for name in mlir_guard.__all__]
    errors = [e for e in exported if isinstance(e, type) and issubclass(e, BaseException)]
    assert len(errors) > 5
    assert all(issubclass(error, GuardError) for error in errors)


def test_a_function_tells_its_types(plain):
    assert plain["fixed"].arguments == (TensorType(np.dtype(np.int64), (None, 3), "tokens"),)
    assert repr(plain["fixed"]) == "<Function fixed(int64[?, 3]) -> (int64[?, 3])>"


@pytest.mark.parametrize("name", ["guardFail", "absent", []])
def test_only_public_functions_are_there(plain, name):
    assert name not in plain
    with pytest.raises(mlir_guard.UnknownFunctionError, match=r"^the model has no .* 'fixed'"):
        plain[name]


def test_any_name_will_do(plain):
    assert_allclose(plain["malloc"](np.float32([0, 1])), np.tanh([0, 1]), rtol=1e-6)
    assert plain['"}; #error \né'](np.int8(-3)) == -3


@pytest.mark.parametrize(
    ("value", "kind", "words"),
    [
        (GOOD.astype(np.float32), TypeError, "dtype int64, not float32"),
        (GOOD.astype(np.uint32), TypeError, "dtype int64, not uint32"),
        (GOOD.astype(object), TypeError, "dtype int64, not object"),
        (GOOD.astype(GOOD.dtype.newbyteorder()), TypeError, "native byte order"),
        (GOOD.tolist(), TypeError, "not list"),
        (None, TypeError, "not NoneType"),
        (np.ma.masked_array(GOOD), TypeError, "has a mask"),
        (Foreign(None), TypeError, "through DLPack"),
        (Foreign(GOOD.astype(np.int8)), TypeError, "dtype int64, not int8"),
        (GOOD[0], ValueError, "rank 2, not 1"),
        (np.zeros((1,) * 30, np.int64), ValueError, "rank 2, not 30"),
        (GOOD.reshape(3, 4), ValueError, "extent 3 on axis 1, not 4"),
        (GOOD.T, ValueError, "extent 3 on axis 1, not 4"),
        (np.broadcast_to(GOOD[0], (2**50, 3)), MemoryError, "cannot be made contiguous"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_argument_is_named(plain, value, kind, words):
    with pytest.raises(kind, match=rf"argument #0 \('tokens'\) of 'fixed' .*{words}") as caught:
        plain["fixed"](value)
    assert isinstance(caught.value, GuardError)


def test_an_argument_error_has_fields(plain):
    with pytest.raises(mlir_guard.ArgumentTypeError) as caught:
        plain["overwrite"](np.zeros(4, np.int32), np.float32(1))
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.argument, error.expected, error.actual) == (1, np.int32, np.float32)


def test_the_count_of_arguments(plain):
    with pytest.raises(mlir_guard.ArgumentTypeError, match=r"takes 1 argument \(.*\), not 2"):
        plain["fixed"](GOOD, GOOD)
    with pytest.raises(mlir_guard.ArgumentTypeError, match="by position, not 'self'"):
        plain["fixed"](GOOD, self=GOOD)


@pytest.mark.parametrize(
    "array",
    [
        GOOD[::2],
        GOOD[::-1, ::-1],
        np.asfortranarray(GOOD),
        np.broadcast_to(GOOD[1], (5, 3)),
        np.frombuffer(GOOD.tobytes(), np.int64).reshape(4, 3),
        np.frombuffer(b"x" + GOOD.tobytes(), np.int64, offset=1).reshape(4, 3),
        GOOD.astype(np.longlong),
        GOOD.view(np.recarray),
        GOOD[:0],
    ],
    ids=[
        "strided",
        "reversed",
        "fortran",
        "broadcast",
        "read-only",
        "misaligned",
        "longlong",
        "subclass",
        "empty",
    ],
)
def test_any_layout_works(plain, array):
    assert_array_equal(plain["fixed"](array), 2 * array)


@pytest.mark.parametrize("array", [GOOD, GOOD[::2]])
def test_dlpack(plain, array):
    assert_array_equal(np.from_dlpack(plain["fixed"](Foreign(array))), 2 * array)


def test_any_nonzero_byte_is_true(plain):
    assert plain["count"](np.uint8([0, 1, 2, 255]).view(bool)).tolist() == [0, 1, 1, 1]


def test_scalars_and_no_results(plain):
    results = plain["scalars"](np.int64(-5), np.False_, np.array(2.5))
    assert [(r.shape, r.item()) for r in results] == [((), -5), ((), True), ((), 2.5)]
    assert plain["nothing"]() is None


def test_unsigned_elements(plain):
    converted, same = plain["unsigned"](np.uint8([0, 128, 255]))
    assert converted.tolist() == [0, 128, 255]
    assert_array_equal(same, np.uint8([0, 128, 255]), strict=True)


@pytest.mark.parametrize(("element", "dtype"), [("f16", "float16"), ("bf16", "bfloat16")])
def test_16_bit_floats_round_as_numpys_do(element, dtype):
    if dtype == "bfloat16":
        pytest.importorskip("ml_dtypes")
    x = np.random.default_rng(0).normal(size=1000).astype(dtype)
    result = mlir_guard.compile(f"""
    func.func @square(%x: tensor<?x{element}>) -> tensor<?x{element}> {{
      %r = arith.mulf %x, %x : tensor<?x{element}>
      return %r : tensor<?x{element}>
    }}""")["square"](x)
    assert (result.dtype, result.tobytes()) == (dtype, (x * x).tobytes())


def test_an_input_is_never_written(plain):
    x = np.zeros(4, np.int32)
    assert plain["overwrite"](x, np.int32(9)).tolist() == [9, 0, 0, 0]
    assert not x.any()


def test_a_strided_result(plain):
    x = np.arange(16, dtype=np.int32).reshape(4, 4)
    assert_array_equal(plain["corner"](x), x[1:3, 1::2])


@pytest.mark.parametrize("size", [0, 3, 128, 129, 10_000])
def test_results_share_memory_with_nothing(plain, size):
    x = np.ones(size, np.int32)
    for _ in range(2):
        results = plain["aliases"](x)
        for result, value in zip(results, [1, 2, 2, 7], strict=True):
            assert (result == value).all()
            result.fill(-1)
        assert [len(result) for result in results] == [size, size, size, 200]


def test_a_result_outlives_its_model_which_is_then_unloaded(plain):
    def loaded():
        return Path("/proc/self/maps").read_text().count("/model-")

    gc.collect()
    before = loaded()
    result = pickle.loads(pickle.dumps(plain))["fixed"](np.ones((1000, 3), np.int64))
    gc.collect()
    assert (result == 2).all()
    del result
    gc.collect()
    assert loaded() == before


def test_threads_get_their_own_results_and_errors(nested):
    def work(number):
        x = np.full(2000, number, np.float32)
        for _ in range(100):
            assert (nested["deep"](x, np.int64(20), np.int64(20)) == number + 20).all()
            with pytest.raises(CheckError) as caught:
                nested["deep"](x, np.int64(20), np.int64(number))
            assert caught.value.values == (number | 1, number)

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(work, range(8)))


def bytes_in_use():
    """By malloc, which is exact, and resident, which covers Python's own objects."""

    class Mallinfo(ctypes.Structure):
        _fields_ = (("counts", ctypes.c_size_t * 10),)

    gc.collect()
    mallinfo = ctypes.CFUNCTYPE(Mallinfo)(("mallinfo2", ctypes.CDLL(None)))()
    mapped, used = mallinfo.counts[4], mallinfo.counts[7]
    resident_pages = int(Path("/proc/self/statm").read_text().split()[1])
    return np.array([mapped + used, resident_pages * 4096])


def test_100_000_calls_half_of_them_failing_do_not_grow_memory(nested):
    x, steps, limits = np.ones(300, np.float32), np.array(4), [np.array(4), np.array(2)]

    def count_failures(calls):
        failures = 0
        for call in range(calls):
            try:
                nested["deep"](x, steps, limits[call % 2])
            except CheckError:
                failures += 1
        return failures

    count_failures(1000)
    before = bytes_in_use()
    assert count_failures(100_000) == 50_000
    # The smallest leak, on every other call, would be 1.6 MB.
    assert (bytes_in_use() - before < 500_000).all()
