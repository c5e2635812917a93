"""What stock MLIR answers with garbage or a crash gives the right value or the right exception."""

import pickle

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import mlir_guard
from mlir_guard import CheckError, CompileError, Location, OutOfMemoryError

DIVIDE_WHILE_LARGE = """func.func @main(%x: tensor<i32>, %by: tensor<i32>) -> tensor<i32> {
  %r = "tosa.while_loop"(%x) ({
  ^bb0(%n: tensor<i32>):
    %nine = tosa.const dense<9> : tensor<i32>
    %large = tosa.greater %n, %nine : (tensor<i32>, tensor<i32>) -> tensor<i1>
    tosa.yield %large : tensor<i1>
  }, {
  ^bb0(%n: tensor<i32>):
    %next = tosa.intdiv %n, %by : (tensor<i32>, tensor<i32>) -> tensor<i32>
    tosa.yield %next : tensor<i32>
  }) : (tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}"""


def ones(*shape, dtype=np.float32):
    return np.ones(shape, dtype)


def failure(function, *arguments) -> CheckError:
    with pytest.raises(CheckError) as caught:
        function(*arguments)
    return caught.value


def test_adding_sizes_3_and_8_raises_and_leaves_the_model_usable(dynamic):
    error = failure(dynamic["add"], ones(3), ones(8))
    assert (error.rule, error.op, sorted(error.values)) == ("tosa-broadcast", "tosa.add", [3, 8])
    assert error.location.file.endswith("dynamic.mlir")
    assert error.location.line == 4
    assert error.fix in str(error)
    assert_array_equal(dynamic["add"](ones(3), ones(1)), 2 * ones(3), strict=True)


def test_an_error_has_the_frontends_node_and_place(dynamic):
    error = failure(dynamic["add2d"], ones(2, 3, dtype=np.int64), ones(2, 4, dtype=np.int64))
    assert (error.node, error.location) == ("sum_1", Location("net.py", 7, 3))
    assert str(error).startswith("net.py:7:3: 'tosa.add' op ")
    assert '(node "sum_1") [tosa-broadcast]' in str(error)
    assert vars(pickle.loads(pickle.dumps(error))) == vars(error)


@pytest.mark.parametrize("sizes", [(0, 1), (1, 0), (0, 0)])
def test_adding_sizes_0_and_1_is_empty(dynamic, sizes):
    assert dynamic["add"](*map(ones, sizes)).shape == (0,)


def test_mismatched_matmul(dynamic):
    error = failure(dynamic["matmul"], ones(1, 2, 3), ones(1, 4, 5))
    assert (error.op, sorted(error.values)) == ("tosa.matmul", [3, 4])


@pytest.mark.parametrize("index", [-1, 4, 2**31 - 1])
def test_bad_gather_index(dynamic, index):
    error = failure(dynamic["gather"], ones(1, 4, 2), np.int32([[0, index]]))
    assert error.op == "tosa.gather"
    assert index in error.values


@pytest.mark.parametrize(
    ("name", "identity"),
    [("sum", np.float32(0)), ("product", np.float32(1)), ("any", np.False_), ("all", np.True_)],
)
def test_reducing_nothing_gives_the_identity(dynamic, name, identity):
    result = dynamic[name](ones(2, 0, dtype=identity.dtype))
    assert_array_equal(result, np.full((2, 1), identity), strict=True)


def test_matmul_over_nothing_gives_zeros(dynamic):
    assert_array_equal(dynamic["matmul"](ones(1, 2, 0), ones(1, 0, 3)), np.zeros((1, 2, 3)))


def test_argmax_of_nothing_raises(dynamic):
    assert failure(dynamic["argmax"], ones(2, 0)).op == "tosa.argmax"


def test_an_unranked_operand_names_its_node():
    with pytest.raises(CompileError, match=r'operand #0 is tensor<\*xf32> \(node "node_1"\)'):
        mlir_guard.compile("""
        func.func @main(%a: tensor<*xf32>, %b: tensor<2xf32>) -> tensor<2xf32> {
          %r = tosa.maximum %a, %b : (tensor<*xf32>, tensor<2xf32>) -> tensor<2xf32> loc("node_1")
          return %r : tensor<2xf32>
        }""")


def test_a_contract_fails_in_a_call_in_a_branch_in_a_loop(nested):
    error = failure(nested["deep"], ones(5), np.int64(9), np.int64(4))
    assert (error.rule, error.op, error.fix, error.values) == ("step-limit", None, None, (5, 4))
    assert "step 5 is not below 4 [step-limit]" in str(error)
    assert_array_equal(nested["deep"](ones(5), np.int64(9), np.int64(9)), 10 * ones(5))


def test_a_check_fails_inside_tosas_own_control_flow(spell):
    main = mlir_guard.compile(spell(DIVIDE_WHILE_LARGE))["main"]
    assert main(np.int32(100), np.int32(3)) == 3
    assert failure(main, np.int32(100), np.int32(0)).location.line == 9


def test_a_failed_allocation(nested):
    with pytest.raises(OutOfMemoryError, match=r"cannot allocate \d{16} bytes") as caught:
        nested["zeros"](np.int64(2**25), np.int64(2**25))
    assert isinstance(caught.value, MemoryError)
    assert_array_equal(nested["zeros"](np.int64(2), np.int64(3)), np.zeros((2, 3)))


@pytest.mark.parametrize("shape", [(-1, 2), (-2, -2), (2**32, 2**32), (2**62, 4), (0, 2**62)])
def test_a_size_that_is_negative_or_wraps_around(nested, shape):
    assert failure(nested["zeros"], *np.int64(shape)).rule in ("tensor-size", "bounds-size")


@pytest.mark.parametrize(("a", "b", "words"), [(1, 0, "by zero"), (-(2**31), -1, "by -1")])
def test_a_division_does_not_trap(nested, a, b, words):
    assert words in str(failure(nested["quotient"], np.int32(a), np.int32(b)))
    assert nested["quotient"](np.int32(-7), np.int32(2)) == -3


def test_cf_assert_does_not_abort_and_its_message_stays_text(nested):
    assert nested["asserts"](np.True_) is None
    assert r"100%s of (0) \1B[2J [cf-assert]" in str(failure(nested["asserts"], np.False_))


@pytest.mark.parametrize("position", [-1, 3, 1e15, 1e30, np.nan])
def test_an_index_from_a_float_stays_inside(nested, position):
    with pytest.raises(CheckError):
        nested["at"](ones(3), np.float32(position))
