"""Legal ops that MLIR has no lowering for, and that `compile` takes all the same."""

import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import mlir_guard
from mlir_guard import CheckError

MATH = """
func.func @softmax(%x: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %r = linalg.softmax dimension(0) ins(%x : tensor<?x3xf32>) outs(%x : tensor<?x3xf32>)
    -> tensor<?x3xf32>
  return %r : tensor<?x3xf32>
}
func.func @ipowi(%a: tensor<?xi32>, %b: tensor<?xi32>) -> tensor<?xi32> {
  %r = math.ipowi %a, %b : tensor<?xi32>
  return %r : tensor<?xi32>
}
func.func @fpowi(%a: tensor<?xf32>, %b: tensor<?xi64>) -> tensor<?xf32> {
  %r = math.fpowi %a, %b : tensor<?xf32>, tensor<?xi64>
  return %r : tensor<?xf32>
}
ml_program.global private @table(dense<[3, 5]> : tensor<2xi32>) : tensor<2xi32>
memref.global "private" constant @buffer : memref<2xi32> = dense<[7, 11]>
func.func @constants(%i: index) -> (tensor<2xi32>, i32) {
  %t = ml_program.global_load_const @table : tensor<2xi32>
  %m = memref.get_global @buffer : memref<2xi32>
  %e = memref.load %m[%i] : memref<2xi32>
  return %t, %e : tensor<2xi32>, i32
}
func.func @signs(%signless: tensor<1xi8>, %signed: tensor<1xsi8>,
    %quantized: tensor<1x!quant.uniform<i8:f32, 0.5>>) -> tensor<1xi8> {
  return %signless : tensor<1xi8>
}"""
SHAPES = """
!one = !tosa.shape<1>
!two = !tosa.shape<2>
!m = tensor<?x?xf32>
func.func @f(%x: !m) -> (!m, !m, !m, !m) {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %c1 = tosa.const_shape {values = dense<1> : tensor<1xindex>} : () -> !one
  %c2 = tosa.const_shape {values = dense<2> : tensor<1xindex>} : () -> !one
  %rest = tosa.const_shape {values = dense<-1> : tensor<1xindex>} : () -> !one
  %n = "tosa.dim"(%x) <{axis = 1 : i32}> : (!m) -> !one
  %half = "tosa.div_ceil_shape"(%n, %c2) : (!one, !one) -> !one
  %log = "tosa.log2_floor_shape"(%n) : (!one) -> !one
  %target = "tosa.concat_shape"(%half, %rest) : (!one, !one) -> !two
  %reshaped = tosa.reshape %x, %target : (!m, !two) -> !m
  %start = "tosa.concat_shape"(%c1, %c1) : (!one, !one) -> !two
  %size = "tosa.concat_shape"(%rest, %half) : (!one, !one) -> !two
  %sliced = tosa.slice %x, %start, %size : (!m, !two, !two) -> !m
  %times = "tosa.concat_shape"(%log, %c2) : (!one, !one) -> !two
  %tiled = tosa.tile %x, %times : (!m, !two) -> !m
  %padding = "tosa.concat_shape"(%times, %start) : (!two, !two) -> !tosa.shape<4>
  %padded = tosa.pad %x, %padding, %zero : (!m, !tosa.shape<4>, tensor<1xf32>) -> !m
  return %reshaped, %sliced, %tiled, %padded : !m, !m, !m, !m
}"""
ZERO_POINTS = """
func.func @product(%a: tensor<1x1x2xi8>, %b: tensor<1x2x1xi8>, %p: tensor<1xi8>)
    -> tensor<1x1x1xi32> {
  %r = tosa.matmul %a, %b {a_zp = %p : tensor<1xi8>, b_zp = 1} : (tensor<1x1x2xi8>, tensor<1x2x1xi8>) -> tensor<1x1x1xi32>
  return %r : tensor<1x1x1xi32>
}
func.func @floats(%a: tensor<1x1x1xf32>, %p: tensor<1xf32>) -> tensor<1x1x1xf32> {
  %r = tosa.matmul %a, %a {a_zp = %p : tensor<1xf32>} : (tensor<1x1x1xf32>, tensor<1x1x1xf32>) -> tensor<1x1x1xf32>
  return %r : tensor<1x1x1xf32>
}
func.func @mean(%x: tensor<1x1x3x1xi8>, %p: tensor<1xi8>, %q: tensor<1xi8>) -> tensor<1x1x2x1xi8> {
  %r = tosa.avg_pool2d %x {kernel = [1, 2], input_zp = %p : tensor<1xi8>, output_zp = %q : tensor<1xi8>} : (tensor<1x1x3x1xi8>) -> tensor<1x1x2x1xi8>
  return %r : tensor<1x1x2x1xi8>
}"""  # noqa: E501


@pytest.fixture(scope="module")
def math():
    return mlir_guard.compile(MATH)


def test_softmax(math):
    x = np.float32([[1000, -np.inf, 1], [1000, 0, 2]])
    assert_allclose(math["softmax"](x), [[0.5, 0, 0.26894142], [0.5, 1, 0.73105858]], rtol=1e-6)


def test_integer_powers(math):
    bases, exponents = np.int32([[3, -2, 0, -1, -1, 2, 3], [4, 3, 0, -3, -2, -1, 21]])
    assert math["ipowi"](bases, exponents).tolist() == [81, -8, 1, -1, 1, 0, 3**21 % 2**32]
    with pytest.raises(CheckError, match="divided by zero"):
        math["ipowi"](np.int32([0]), np.int32([-1]))


def test_a_wide_exponent_keeps_its_parity(math):
    found = math["fpowi"](np.float32([-2, -1, -1, np.nan]), np.int64([-3, 2**60 + 1, 2**60, 0]))
    assert found.tolist() == [-0.125, -1, 1, 1]


def test_constant_globals(math):
    table, element = math["constants"](np.int64(1))
    assert (table.tolist(), element) == ([3, 5], 11)
    with pytest.raises(CheckError):
        math["constants"](np.int64(2))


def test_only_a_signless_argument_takes_unsigned_integers(math):
    signed, unsigned = np.int8([1]), np.uint8([255])
    assert math["signs"](unsigned, signed, signed) == -1
    for rest in (unsigned, signed), (signed, unsigned):
        with pytest.raises(mlir_guard.ArgumentTypeError, match="int8, not uint8"):
            math["signs"](signed, *rest)


def test_a_variable_lasts_from_call_to_call(spell):
    model = mlir_guard.compile(
        spell("""tosa.variable @sum = dense<10> : tensor<2xi32>
        func.func @add(%x: tensor<2xi32>) -> tensor<2xi32> {
          %old = tosa.variable_read @sum : tensor<2xi32>
          %new = tosa.add %old, %x : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
          tosa.variable_write @sum, %new : tensor<2xi32>
          return %old : tensor<2xi32>
        }""")
    )
    x = np.int32([1, 2])
    assert [model["add"](x).tolist() for _ in range(3)] == [[10, 10], [11, 12], [12, 14]]
    assert pickle.loads(pickle.dumps(model))["add"](x).tolist() == [10, 10]


def test_shapes_that_are_computed_at_run_time(release):
    if release < 22:
        pytest.skip("there are no shape ops")
    function = mlir_guard.compile(SHAPES)["f"]
    x = np.arange(15, dtype="f").reshape(3, 5)
    expected = x.reshape(3, -1), x[1:, 1:4], np.tile(x, (2, 2)), np.pad(x, ((2, 2), (1, 1)))
    for found, right in zip(function(x), expected, strict=True):
        assert_array_equal(found, right, strict=True)
    with pytest.raises(CheckError, match="10 elements"):
        function(x[:2])


def test_zero_points_that_are_given_at_run_time(spell, release):
    if release < 21:
        pytest.skip("a zero point is an attribute")
    model = mlir_guard.compile(spell(ZERO_POINTS))
    low, high = np.int8([-128]), np.int8([100])
    assert model["product"](np.int8([[[127, 0]]]), np.int8([[[3], [4]]]), low) == 255 * 2 + 128 * 3
    x = np.int8([-128, -124, 0]).reshape(1, 1, 3, 1)
    assert model["mean"](x, low, high).ravel().tolist() == [102, 127]
    assert model["floats"](np.float32([[[3]]]), np.float32([0])) == 9
    with pytest.raises(CheckError, match="must be 0"):
        model["floats"](np.float32([[[3]]]), np.float32([1]))


def test_inexact_rounding(spell, release):
    if release < 22:
        pytest.skip("it is spelled in another way, if at all")
    text = spell("""func.func @f(%x: tensor<3xi32>) -> tensor<3xi8> {
      %r = tosa.rescale %x {multiplier = [1073741824], shift = [32]} : (tensor<3xi32>) -> tensor<3xi8>
      return %r : tensor<3xi8>
    }""")  # noqa: E501
    assert "SINGLE_ROUND" in text
    function = mlir_guard.compile(text.replace("SINGLE_ROUND", "INEXACT_ROUND"))["f"]
    assert function(np.int32([9, -40, 4000])).tolist() == [2, -10, 127]


@pytest.mark.parametrize(
    ("element", "name"), [("f8E4M3FN", "float8_e4m3fn"), ("f8E5M2", "float8_e5m2")]
)
def test_every_float_of_8_bits(element, name):
    dtype = getattr(pytest.importorskip("ml_dtypes"), name)
    model = mlir_guard.compile(f"""!n = tensor<?x{element}>
    !w = tensor<?xf32>
    func.func @widen(%x: !n) -> !w {{
      %r = arith.extf %x : !n to !w
      return %r : !w
    }}
    func.func @narrow(%x: !w) -> !n {{
      %r = arith.truncf %x : !w to !n
      return %r : !n
    }}
    func.func @sigmoid(%x: !n) -> !n {{
      %r = tosa.sigmoid %x : (!n) -> !n
      return %r : !n
    }}""")
    every = np.arange(256, dtype=np.uint8).view(dtype)
    wide = model["widen"](every)
    assert_array_equal(wide, every.astype("f"), strict=True)
    with np.errstate(all="ignore"):
        ties = (wide[:-1] + wide[1:]) / 2
        x = np.concatenate([wide, ties, ties * np.float32(1.001), wide * 3])
        assert_array_equal(model["narrow"](x).astype("f"), x.astype(dtype).astype("f"))
    assert model["sigmoid"](np.float32([-16, 0, 16]).astype(dtype)).tolist() == [0, 0.5, 1]


def test_a_refusal_says_what_to_do():
    with pytest.raises(mlir_guard.CompileError) as refusal:
        mlir_guard.compile("""func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
          %r = "tosa.custom"(%x) <{operator_name = "mine", domain_name = "here",
            implementation_attrs = ""}> : (tensor<2xf32>) -> tensor<2xf32>
          return %r : tensor<2xf32>
        }""")
    assert "'tosa.custom' op" in str(refusal.value)
    assert "failed to legalize" not in str(refusal.value)
    assert "express it with other ops" in str(refusal.value)
