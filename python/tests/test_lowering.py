"""What `compile` gives where MLIR's own lowering is wrong: the right value, or an error."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import mlir_guard
from mlir_guard import CheckError

INF, NAN = np.inf, np.nan
MAX = np.finfo(np.float32).max


@pytest.fixture(scope="module")
def function(spell):
    def function(arguments: str, result: str, *lines: str):
        body = "\n".join(lines)
        text = f"func.func @f({arguments}) -> {result} {{\n{body}\nreturn %r : {result}\n}}"
        return mlir_guard.compile(spell(text))["f"]

    return function


@pytest.mark.parametrize(("op", "sign"), [("max", 1), ("min", -1)])
def test_an_extreme_of_computed_infinities(function, op, sign):
    f = function(
        "%x: tensor<?x?xf32>",
        "tensor<?x1xf32>",
        "%n = tosa.reciprocal %x : (tensor<?x?xf32>) -> tensor<?x?xf32>",
        f"%r = tosa.reduce_{op} %n {{axis = 1}} : (tensor<?x?xf32>) -> tensor<?x1xf32>",
    )
    found = f(np.float32([[-0.0, -0.0], [-0.0, 2], [NAN, 1]]) * np.float32(sign))
    assert_array_equal(found.ravel() * sign, [-INF, 0.5, NAN])


def test_argmax_tells_the_lowest_float_from_minus_infinity(function):
    f = function(
        "%x: tensor<3x2xf32>",
        "tensor<3xi32>",
        "%r = tosa.argmax %x {axis = 1} : (tensor<3x2xf32>) -> tensor<3xi32>",
    )
    assert f(np.float32([[-INF, -MAX], [-INF, -INF], [2, 2]])).tolist() == [1, 0, 0]


@pytest.mark.parametrize(
    ("mode", "expected"), [("", [NAN, NAN, NAN, -INF]), (", nan_mode = IGNORE", [NAN, 1, 1, -INF])]
)
def test_a_padded_pool_of_nans_and_infinities(function, release, mode, expected):
    if mode and release < 22:
        pytest.skip("it is spelled in another way, if at all")
    f = function(
        "%x: tensor<1x?x1x1xf32>",
        "tensor<1x?x1x1xf32>",
        f"%r = tosa.max_pool2d %x {{kernel = [3, 1], stride = [2, 1], pad = [1, 1, 0, 0]{mode}}}"
        " : (tensor<1x?x1x1xf32>) -> tensor<1x?x1x1xf32>",
    )
    x = np.float32([NAN, NAN, NAN, 1, NAN, -INF, -INF]).reshape(1, -1, 1, 1)
    assert_array_equal(f(x).ravel(), expected)


@pytest.mark.parametrize("width", [1, 2])
def test_a_depthwise_sum_stays_in_its_accumulator(function, release, width):
    if release < 20:
        pytest.skip("a convolution has no accumulator type")
    x, w, one = f"tensor<1x1x{width}x1xf16>", f"tensor<1x{width}x1x1xf16>", "tensor<1x1x1x1xf16>"
    f = function(
        f"%x: {x}, %w: {w}, %b: tensor<1xf16>",
        one,
        "%r = tosa.depthwise_conv2d %x, %w, %b {acc_type = f32}"
        f" : ({x}, {w}, tensor<1xf16>) -> {one}",
    )
    inputs = np.full((1, 1, width, 1), 256 / width, "e"), np.full((1, width, 1, 1), 384, "e")
    assert f(*inputs, np.float16([-49152])).item() == 49152


def test_an_integer_resize_repeats_its_edge_in_a_trace_too(spell):
    text = spell("""func.func @f(%x: tensor<?x1x2x1xi8>) -> tensor<?x1x4x1xi32> {
      %r = tosa.resize %x {scale = [1, 1, 4, 2], offset = [0, -1], border = [0, 1], mode = BILINEAR} : (tensor<?x1x2x1xi8>) -> tensor<?x1x4x1xi32>
      return %r : tensor<?x1x4x1xi32>
    }""").replace("-> tensor<?x1x4x1xi32>\n", '-> tensor<?x1x4x1xi32> loc("up")\n')  # noqa: E501
    x = np.int8([4, 8]).reshape(1, 1, 2, 1)
    assert mlir_guard.compile(text)["f"](x).ravel().tolist() == [16, 20, 28, 32]
    assert mlir_guard.trace(text, x)["up"].ravel().tolist() == [16, 20, 28, 32]


def test_a_product_with_a_computed_zero_keeps_its_nans(function):
    f = function(
        "%x: tensor<3xf32>",
        "tensor<3xf32>",
        "%i = tosa.const dense<0> : tensor<3xi32>",
        "%z = tosa.cast %i : (tensor<3xi32>) -> tensor<3xf32>",
        "%r = tosa.mul %x, %z : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>",
    )
    assert_array_equal(f(np.float32([INF, NAN, 3])), [NAN, NAN, 0])


def test_subtracting_zeros_still_broadcasts(function):
    f = function(
        "%x: tensor<?xi32>",
        "tensor<?xi32>",
        "%z = tosa.const dense<0> : tensor<3xi32>",
        "%r = tosa.sub %x, %z : (tensor<?xi32>, tensor<3xi32>) -> tensor<?xi32>",
    )
    assert f(np.int32([7])).tolist() == [7, 7, 7]


def test_a_choice_between_tensors_of_two_sizes(function):
    f = function(
        "%c: i1, %a: tensor<?xi32>, %b: tensor<?xi32>",
        "tensor<?xi32>",
        "%r = scf.if %c -> tensor<?xi32> { scf.yield %a : tensor<?xi32> }",
        "else { scf.yield %b : tensor<?xi32> }",
    )
    assert f(np.False_, np.int32([1]), np.int32([2, 3])).tolist() == [2, 3]
    assert f(np.True_, np.int32([1]), np.int32([2, 3])).tolist() == [1]


def test_a_slice_that_is_returned_with_a_dynamic_extent(function):
    f = function(
        "%x: tensor<2x?xi32>, %n: index",
        "tensor<2x?xi32>",
        "%y = arith.addi %x, %x : tensor<2x?xi32>",
        "%r = tensor.extract_slice %y[0, 0] [2, %n] [1, 1] : tensor<2x?xi32> to tensor<2x?xi32>",
    )
    assert f(np.int32([[1, 2, 3], [4, 5, 6]]), np.int64(2)).tolist() == [[2, 4], [8, 10]]


def test_true_is_the_greater(function):
    f = function(
        "%a: tensor<2xi1>, %b: tensor<2xi1>",
        "tensor<2xi1>",
        "%r = tosa.maximum %a, %b : (tensor<2xi1>, tensor<2xi1>) -> tensor<2xi1>",
    )
    assert f(np.array([True, False]), np.array([False, False])).tolist() == [True, False]


def test_an_unsigned_zero_point_as_an_argument(function, release):
    if release < 21:
        pytest.skip("a zero point is an attribute")
    f = function(
        "%x: tensor<2xi8>, %z: tensor<1xi8>",
        "tensor<2xi32>",
        "%r = tosa.rescale %x {multiplier = [1073741824], shift = [30], input_unsigned = true,"
        " input_zp = %z : tensor<1xi8>} : (tensor<2xi8>) -> tensor<2xi32>",
    )
    assert f(np.uint8([255, 0]).view("b"), np.uint8([200]).view("b")).tolist() == [55, -200]


def test_a_rounding_shift_by_zero(function):
    f = function(
        "%x: tensor<3xi32>, %n: tensor<3xi32>",
        "tensor<3xi32>",
        "%r = tosa.arithmetic_right_shift %x, %n {round = true}"
        " : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>",
    )
    assert f(np.int32([-7, -7, 7]), np.int32([0, 1, 1])).tolist() == [-7, -3, 4]


@pytest.mark.parametrize("op", ["log1p", "expm1"])
def test_a_small_argument_is_not_lost(function, op):
    f = function("%x: tensor<2xf32>", "tensor<2xf32>", f"%r = math.{op} %x : tensor<2xf32>")
    x = np.float32([-3e-9, 0.5])
    assert_allclose(f(x), getattr(np, op)(x), rtol=1e-6)


@pytest.mark.parametrize(
    ("op", "good", "result", "bad"),
    [
        ("arith.shli %a, %b", (1, 4), 16, (1, 32)),
        ("arith.shrui %a, %b", (16, 4), 1, (16, -1)),
        ("arith.addi %a, %b overflow<nsw>", (-1, 1), 0, (2**31 - 1, 1)),
        ("arith.subi %a, %b overflow<nuw>", (-1, 1), -2, (0, 1)),
        ("arith.muli %a, %b overflow<nsw>", (-3, 3), -9, (2**16, 2**15)),
    ],
)
def test_poison_in_a_result_raises(function, op, good, result, bad):
    f = function(
        "%a: tensor<?xi32>, %b: tensor<?xi32>", "tensor<?xi32>", f"%r = {op} : tensor<?xi32>"
    )
    assert f(*np.int32([good, good]).T).tolist() == [result, result]
    with pytest.raises(CheckError, match="poison-used"):
        f(*np.int32([good, bad]).T)


@pytest.mark.parametrize(("op", "sign"), [("floordivsi", 1), ("ceildivsi", -1)])
def test_a_rounded_division_of_the_limits(function, op, sign):
    f = function(
        "%a: tensor<?xi32>, %b: tensor<?xi32>",
        "tensor<?xi32>",
        f"%r = arith.{op} %a, %b : tensor<?xi32>",
    )
    values = [0, 1, -1, 2, -7, 2**31 - 1, 1 - 2**31, -(2**31)]
    pairs = [(a, b) for a in values for b in values if b and (a, b) != (-(2**31), -1)]
    assert f(*np.int32(pairs).T).tolist() == [sign * (sign * a // b) for a, b in pairs]


def test_a_float_that_fits_no_integer_raises(function):
    f = function("%x: f32", "i8", "%r = arith.fptosi %x : f32 to i8")
    assert [f(np.float32(x)) for x in (-128.9, 127.9)] == [-128, 127]
    for x in (-129, 128, NAN):
        with pytest.raises(CheckError, match="poison-used"):
            f(np.float32(x))


def test_poison_that_is_dropped_does_not_raise(function):
    f = function(
        "%x: tensor<3xi32>, %n: tensor<3xi32>, %take: tensor<3xi1>",
        "tensor<2xi32>",
        "%s = arith.shrsi %x, %n : tensor<3xi32>",
        "%c = arith.select %take, %s, %x : tensor<3xi1>, tensor<3xi32>",
        "%r = tensor.extract_slice %c[0] [2] [1] : tensor<3xi32> to tensor<2xi32>",
    )
    x, n = np.int32([8, 8, 8]), np.int32([1, 40, 40])
    assert f(x, n, np.array([True, False, True])).tolist() == [4, 8]
    with pytest.raises(CheckError, match="poison-used"):
        f(x, n, np.array([True, True, True]))


def test_a_loop_may_start_from_poison(function):
    f = function(
        "%n: index, %x: i32",
        "i32",
        "%p = ub.poison : i32",
        "%one = arith.constant 1 : index",
        "%r = scf.for %i = %one to %n step %one iter_args(%a = %p) -> i32 { scf.yield %x : i32 }",
    )
    assert f(np.int64(3), np.int32(7)) == 7
    with pytest.raises(CheckError, match="poison-used"):
        f(np.int64(1), np.int32(7))


# Each takes %s, whose second element may be poison, to %t.
CARRIERS = {
    "tosa.select": "%t = tosa.select %all, %s, %x : (tensor<2xi1>, T, T) -> T",
    "tosa.maximum": "%t = tosa.maximum %s, %s : (T, T) -> T",
    "private call": "%t = func.call @hidden(%s) : (T) -> T",
    "public call": "%t = func.call @shown(%s) : (T) -> T",
    "if": "%t = scf.if %yes -> T { scf.yield %s : T } else { scf.yield %x : T }",
    "for": "%t = scf.for %i = %c0 to %two step %c1 iter_args(%a = %x) -> T { scf.yield %s : T }",
    "affine.for": "%t = affine.for %i = 0 to %two iter_args(%a = %s) -> T { affine.yield %a : T }",
    "while": """%t, %k = scf.while (%a = %x, %i = %c0) : (T, index) -> (T, index) {
        %more = arith.cmpi slt, %i, %two : index
        scf.condition(%more) %a, %i : T, index
      } do { ^bb0(%b: T, %j: index):
        %next = arith.addi %j, %c1 : index
        scf.yield %s, %next : T, index }""",
    "forall": """%t = scf.forall (%i) in (2) shared_outs(%o = %x) -> T {
        %e = tensor.extract_slice %s[%i] [1] [1] : T to tensor<1xi32>
        scf.forall.in_parallel {
          tensor.parallel_insert_slice %e into %o[%i] [1] [1] : tensor<1xi32> into T } }""",
    "concat": """%w = tosa.concat %x, %s {axis = 0} : (T, T) -> tensor<4xi32>
      %t = tensor.extract_slice %w[2] [2] [1] : tensor<4xi32> to T""",
    "pad": """%z = arith.constant 0 : i32
      %w = tensor.pad %s low[1] high[0] { ^bb0(%i: index): tensor.yield %z : i32 }
        : T to tensor<3xi32>
      %t = tensor.extract_slice %w[1] [2] [1] : tensor<3xi32> to T""",
    "insert": """%e = tensor.extract %s[%c1] : T
      %u = ub.poison : T
      %d = tensor.extract %s[%c0] : T
      %v = tensor.insert %d into %u[%c0] : T
      %t = tensor.insert %e into %v[%c1] : T""",
    "reduce": """%w = tensor.expand_shape %s [[0, 1]] output_shape [2, 1] : T into tensor<2x1xi32>
      %z = arith.constant dense<0> : T
      %t = linalg.reduce { arith.addi } ins(%w : tensor<2x1xi32>) outs(%z : T) dimensions = [1]""",
    "map": """%z = arith.constant dense<0> : T
      %t = linalg.map { arith.addi } ins(%s, %z : T, T) outs(%x : T)""",
}


@pytest.mark.parametrize("carrier", CARRIERS)
def test_poison_raises_only_if_it_is_carried_to_a_result(spell, carrier):
    text = f"""
    func.func private @hidden(%x: T) -> T {{ return %x : T }}
    func.func @shown(%x: T) -> T {{ return %x : T }}
    func.func @f(%x: T, %n: T, %all: tensor<2xi1>, %yes: i1, %two: index,
                 %take: tensor<2xi1>) -> T {{
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %s = arith.shli %x, %n : T
      {CARRIERS[carrier]}
      %r = tosa.select %take, %t, %x : (tensor<2xi1>, T, T) -> T
      return %r : T
    }}"""
    f = mlir_guard.compile(spell(text.replace("T", "tensor<2xi32>")))["f"]
    rest = np.array([True, True]), np.bool_(True), np.int64(2)
    x = np.int32([3, 5])
    assert f(x, np.int32([1, 2]), *rest, np.array([True, True])).tolist() == [6, 20]
    assert f(x, np.int32([1, 40]), *rest, np.array([True, False])).tolist() == [6, 5]
    with pytest.raises(CheckError, match="poison-used"):
        f(x, np.int32([1, 40]), *rest, np.array([True, True]))


@pytest.mark.parametrize(
    "use",
    [
        "%u = arith.divsi %x, %s : i32",
        "%u = scf.if %b -> i32 { scf.yield %x : i32 } else { scf.yield %n : i32 }",
        "cf.cond_br %b, ^end(%x : i32), ^end(%n : i32)\n^end(%u: i32):",
        """%t = tensor.from_elements %x, %x, %x : tensor<3xi32>
        %i = arith.index_cast %s : i32 to index
        %u = tensor.extract %t[%i] : tensor<3xi32>""",
    ],
)
def test_a_divisor_a_condition_or_an_index_may_not_be_poison(function, use):
    f = function(
        "%x: i32, %n: i32, %take: i1",
        "i32",
        "%s = arith.shli %x, %n : i32",
        "%b = arith.cmpi eq, %s, %x : i32",
        use,
        "%r = arith.select %take, %u, %x : i32",
    )
    assert f(np.int32(1), np.int32(0), np.bool_(True)) == 1
    with pytest.raises(CheckError, match="poison-used"):
        f(np.int32(1), np.int32(40), np.bool_(False))


def test_a_select_of_whole_tensors_may_choose_by_poison(function):
    f = function(
        "%x: tensor<?xi32>, %y: tensor<?xi32>, %v: f32, %take: i1",
        "tensor<?xi32>",
        "%b = arith.fptoui %v : f32 to i1",
        "%u = arith.select %b, %x, %y : tensor<?xi32>",
        "%r = arith.select %take, %u, %x : tensor<?xi32>",
    )
    x, y = np.int32([1]), np.int32([2, 3])
    assert f(x, y, np.float32(0), np.bool_(True)).tolist() == [2, 3]
    assert f(x, y, np.float32(NAN), np.bool_(False)).tolist() == [1]
    with pytest.raises(CheckError, match="poison-used"):
        f(x, y, np.float32(NAN), np.bool_(True))


@pytest.mark.parametrize(
    ("op", "operands"), [("copy", "%x : {0}"), ("matmul", "%x, %x : {0}, {0}")]
)
def test_a_named_op_that_casts_makes_poison(function, op, operands):
    real, whole = "tensor<1x1xf32>", "tensor<1x1xi32>"
    f = function(
        f"%x: {real}",
        whole,
        f"%z = arith.constant dense<0> : {whole}",
        f"%r = linalg.{op} ins({operands.format(real)}) outs(%z : {whole}) -> {whole}",
    )
    assert f(np.float32([[1.5]])).item() == 1
    with pytest.raises(CheckError, match="poison-used"):
        f(np.float32([[NAN]]))


def test_the_lowering_of_tosa_makes_no_poison(function):
    f = function(
        "%x: tensor<2xf32>, %n: tensor<2xi32>",
        "tensor<2xi32>",
        "%c = tosa.cast %x : (tensor<2xf32>) -> tensor<2xi32>",
        "%r = arith.shrsi %c, %n : tensor<2xi32>",
    )
    assert f(np.float32([INF, -1e20]), np.int32([0, 1])).tolist() == [2**31 - 1, -(2**30)]


@pytest.mark.parametrize(
    "mode", ["toward_zero", "upward", "downward", "to_nearest_even", "to_nearest_away"]
)
def test_truncf_keeps_its_rounding_mode(function, mode):
    f = function(
        "%x: tensor<?xf32>",
        "tensor<?xf16>",
        f"%r = arith.truncf %x {mode} : tensor<?xf32> to tensor<?xf16>",
    )
    after, tiny = 1 + 2**-10, 2**-24
    x = np.float32([1.0001, 1 + 2**-11, 1.0009, 1e6, 1e-10, 2, INF, NAN])
    inward = np.float16([1, 1, 1, 65504, 0, 2, INF, NAN])
    outward = np.float16([after, after, after, INF, tiny, 2, INF, NAN])
    even = np.float16([1, 1, after, INF, 0, 2, INF, NAN])
    away = np.float16([1, after, after, INF, 0, 2, INF, NAN])
    positive, negative = {
        "toward_zero": (inward, inward),
        "upward": (outward, inward),
        "downward": (inward, outward),
        "to_nearest_even": (even, even),
        "to_nearest_away": (away, away),
    }[mode]
    assert_array_equal(f(x), positive)
    assert_array_equal(f(-x), -negative)


def test_a_rounding_mode_that_would_be_lost_is_refused(function):
    with pytest.raises(mlir_guard.CompileError, match="rounding mode would be lost"):
        function(
            "%x: f32",
            "i8",
            "%t = arith.truncf %x upward : f32 to f8E5M2",
            "%r = arith.bitcast %t : f8E5M2 to i8",
        )


@pytest.mark.parametrize(
    "division",
    [
        "index.ceildivs %x, %by",
        "affine.apply affine_map<(d) -> (d ceildiv 6)>(%x)",
        "affine.apply affine_map<(d)[s] -> (d ceildiv s)>(%x)[%by]",
    ],
)
def test_a_ceiling_division_of_the_limits_of_index(function, division):
    f = function("%x: index, %by: index", "index", f"%r = {division}")
    for x in (-(2**63), -7, -6, 0, 1, 6, 2**63 - 1):
        assert f(np.int64(x), np.int64(6)) == -(-x // 6)


def test_check_warns_of_the_usual_lowering_unless_it_is_told_what_follows():
    text = """func.func @f(%x: tensor<2xi1>, %y: tensor<2xi1>) -> tensor<2xi1> {
      %r = tosa.minimum %x, %y : (tensor<2xi1>, tensor<2xi1>) -> tensor<2xi1>
      return %r : tensor<2xi1>
    }"""
    (finding,) = mlir_guard.check(text)
    assert (finding.rule, finding.severity) == ("hazard-boolean-order", "warning")
    assert mlir_guard.check(text, before="canonicalize") == []
    assert mlir_guard.check(text, disable="hazard-boolean-*") == []


@pytest.mark.parametrize(
    ("stride", "x", "w", "expected"),
    [
        (2, [INF, 1], [1, 1, 1], [INF, INF, INF, 1, 1]),
        (1, [1, 1], [INF, 1, 1], [INF, INF, 2, 1]),
        (2, [2, 3], [1, 10, 100], [2, 20, 203, 30, 300]),
    ],
)
def test_an_infinity_in_a_transpose_conv2d_stays_in_its_place(function, stride, x, w, expected):
    types = "tensor<1x1x2x1xf32>, tensor<1x1x3x1xf32>, tensor<1xf32>"
    result = f"tensor<1x1x{len(expected)}x1xf32>"
    f = function(
        "%x: tensor<1x1x2x1xf32>, %w: tensor<1x1x3x1xf32>, %b: tensor<1xf32>",
        result,
        f"%r = tosa.transpose_conv2d %x, %w, %b {{stride = [1, {stride}]}} : ({types}) -> {result}",
    )
    operands = (np.float32(values).reshape(1, 1, -1, 1) for values in (x, w))
    assert_array_equal(f(*operands, np.float32([0])).ravel(), expected)
