"""Matrix products, convolutions and long sums, which `compile` does not leave as plain loops."""

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view
from numpy.testing import assert_allclose, assert_array_equal

import mlir_guard

ELEMENTS = {"f16": np.float16, "f32": np.float32, "f64": np.float64, "i32": np.int32}
PRODUCT = """
func.func @{e}(%a: tensor<?x?x?x{e}>, %b: tensor<?x?x?x{e}>, %c: tensor<?x?x?x{e}>)
    -> tensor<?x?x?x{e}> {{
  %r = linalg.batch_matmul ins(%a, %b : tensor<?x?x?x{e}>, tensor<?x?x?x{e}>)
    outs(%c : tensor<?x?x?x{e}>) -> tensor<?x?x?x{e}>
  return %r : tensor<?x?x?x{e}>
}}"""
OTHERS = """
!m = tensor<?x?xf32>
func.func @slices(%x: tensor<40x40xf32>, %c: tensor<9x9xf32>) -> tensor<9x9xf32> {
  %a = tensor.extract_slice %x[3, 1] [9, 7] [2, 3] : tensor<40x40xf32> to tensor<9x7xf32>
  %b = tensor.extract_slice %x[30, 20] [7, 9] [-4, 1] : tensor<40x40xf32> to tensor<7x9xf32>
  %r = linalg.matmul ins(%a, %b : tensor<9x7xf32>, tensor<7x9xf32>)
    outs(%c : tensor<9x9xf32>) -> tensor<9x9xf32>
  return %r : tensor<9x9xf32>
}
!i = tensor<?x?x?x?xf32>
func.func @convolve(%x: !i, %w: !i, %c: !i) -> !i {
  %r = linalg.conv_2d_nchw_fchw {strides = dense<[2, 1]> : tensor<2xi64>,
    dilations = dense<[1, 3]> : tensor<2xi64>} ins(%x, %w : !i, !i) outs(%c : !i) -> !i
  return %r : !i
}
func.func @quantized(%a: tensor<?x?xi8>, %b: tensor<?x?xi8>, %p: i32, %q: i32, %c: tensor<?x?xi32>)
    -> tensor<?x?xi32> {
  %r = linalg.quantized_matmul ins(%a, %b, %p, %q : tensor<?x?xi8>, tensor<?x?xi8>, i32, i32)
    outs(%c : tensor<?x?xi32>) -> tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}
func.func @differences(%a: !m, %b: !m, %c: !m) -> !m {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, k)>,
    affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>],
    iterator_types = ["parallel", "parallel", "reduction"]} ins(%a, %b : !m, !m) outs(%c : !m) {
  ^bb0(%x: f32, %y: f32, %sum: f32):
    %d = arith.subf %x, %y : f32
    %p = arith.mulf %d, %y : f32
    %s = arith.addf %sum, %p : f32
    linalg.yield %s : f32
  } -> !m
  return %r : !m
}
func.func @total(%x: tensor<?xf32>) -> tensor<1xf32> {
  %r = tosa.reduce_sum %x {axis = 0} : (tensor<?xf32>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}"""


@pytest.fixture(scope="module")
def model(spell):
    return mlir_guard.compile(spell(OTHERS + "".join(PRODUCT.format(e=e) for e in ELEMENTS)))


def small_integers(dtype, *shapes):
    """Their sums are exact in any order."""
    random = np.random.default_rng(0)
    return [random.integers(-2, 3, shape).astype(dtype) for shape in shapes]


@pytest.mark.parametrize("element", ELEMENTS)
@pytest.mark.parametrize(
    ("batch", "rows", "terms", "columns"),
    [(2, 13, 300, 35), (1, 35, 5, 3), (3, 1, 9, 17), (1, 2, 20_000, 2), (1, 9, 0, 9), (1, 0, 4, 9)],
)
def test_a_product_of_any_extents(model, element, batch, rows, terms, columns):
    shapes = (batch, rows, terms), (batch, terms, columns), (batch, rows, columns)
    a, b, c = small_integers(ELEMENTS[element], *shapes)
    assert_array_equal(model[element](a, b, c), c + a.astype("d") @ b)


def test_extents_are_checked_ahead_of_a_product(model):
    with pytest.raises(mlir_guard.CheckError):
        model["f32"](*small_integers("f", (1, 9, 9), (1, 8, 9), (1, 9, 9)))


def test_a_product_keeps_nan_and_the_sign_of_zero_where_they_are(model):
    a, b, c = np.zeros((1, 9, 2), "f"), -np.ones((1, 2, 9), "f"), -np.zeros((1, 9, 9), "f")
    b[0, 1, 8] = np.inf
    product = model["f32"](a, b, c)[0]
    assert np.isnan(product[:, 8]).all()
    assert product[:, :8].tobytes() == c[0, :, :8].tobytes()


def test_a_product_of_slices(model):
    x, c = small_integers("f", (40, 40), (9, 9))
    assert_array_equal(model["slices"](x, c), c + x[3:20:2, 1:20:3] @ x[30:5:-4, 20:29])


def test_a_convolution_with_strides_and_dilation(model):
    x, w, c = small_integers("f", (2, 3, 11, 14), (10, 3, 3, 2), (2, 10, 5, 11))
    windows = sliding_window_view(x, (3, 4), (2, 3))[:, :, ::2, :, :, ::3]
    assert_array_equal(model["convolve"](x, w, c), c + np.einsum("ncyxij,fcij->nfyx", windows, w))


def test_zero_points_are_taken_off_each_factor(model):
    a, b, c = small_integers("i", (9, 5), (5, 20), (9, 20))
    found = model["quantized"](np.int8(a * 60), np.int8(b), np.int32(-100), np.int32(7), c)
    assert_array_equal(found, c + (a * 60 + 100) @ (b - 7))


def test_a_factor_of_both_operands_is_no_matrix_product(model):
    a, b, c = small_integers("f", (9, 70), (70, 9), (9, 9))
    assert_array_equal(model["differences"](a, b, c), c + a @ b - (b * b).sum(0))


def test_long_sums_keep_their_accuracy(model):
    x = np.full(200_000, 8e-7, "f")
    x[0] = 1
    exact = x.sum(dtype="d")
    assert_allclose(model["total"](x), exact, rtol=1e-7)
    ones, zero = np.ones((1, x.size, 1), "f"), np.zeros((1, 1, 1), "f")
    assert_allclose(model["f32"](x.reshape(1, 1, -1), ones, zero), exact, rtol=2e-5)
