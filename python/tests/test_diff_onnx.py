"""diff and check on ONNX models. They stand for all formats where the code is shared."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import mlir_guard
from mlir_guard._cli import main
from mlir_guard._diff.failure import Failure
from mlir_guard._diff.subject import Subject

onnx = pytest.importorskip("onnx")
X = np.float32([[1, -2, 3, 4], [5, 6, -7, 8]])
CHAIN = """(float[n,4] x) => (float[n,2] y) {
  size = Abs(x)
  left, right = Split<axis = 1, num_outputs = 2>(size)
  gap = Sub(left, right)
  y = Exp(gap)
}"""


def model(text: str, opset: int = 18):
    return onnx.parser.parse_model(f'<ir_version: 9, opset_import: ["" : {opset}]> g {text}')


@pytest.fixture(autouse=True)
def _work_in_a_folder(needs, tmp_path, monkeypatch):
    needs("onnxruntime", "torch_mlir")
    monkeypatch.chdir(tmp_path)
    onnx.save(model(CHAIN), "m.onnx")


def test_from_the_command_line(capsys):
    np.savez("in.npz", x=X)
    assert main(["diff", "m.onnx", "in.npz", "-o", "y.npy"]) == 0
    assert np.allclose(np.load("y.npy"), np.exp(abs(X[:, :2]) - abs(X[:, 2:])))
    for arrays, said in ({"x": np.float64(X)}, "float32, not float64"), ({"z": X}, "'x'), not 'z'"):
        np.savez("in.npz", **arrays)
        assert main(["diff", "m.onnx", "in.npz"]) == 1
        assert said in capsys.readouterr().err


def test_the_compiler_is_blamed_at_the_first_node(plant):
    plant("arith.subf", "arith.addf")
    (error,) = mlir_guard.diff("m.onnx", X).findings
    assert error.message.startswith('"gap" is the first node that differs')
    assert (error.node, error.op, error.pass_name) == ("gap", "Sub", "guard")


def test_a_step_of_rounding_is_no_fault(plant):
    text = "(float[2] x) => (float[2] y) <float k = {1.5}> { a = Mul(x, k) y = Floor(a) }"
    x = np.float32([2, 4])
    plant("1.500000e+00", "1.4999999")
    found = mlir_guard.diff(model(text), x)
    assert found and [finding.kind for finding in found.findings] == ["rounding", "summary"]
    plant("1.500000e+00", "1.499")
    assert mlir_guard.diff(model(text), x).findings[0].node == "a"


def test_small_values_are_compared_too(plant):
    plant("math.absf", "arith.negf")
    assert not mlir_guard.diff(model("(float[2,4] x) => (float[2,4] y) { y = Abs(x) }"), X * 1e-9)


def answering(*results: np.ndarray) -> dict[str, str]:
    """The options for a compiler that always gives those."""
    Path("answers").mkdir(exist_ok=True)
    for number, result in enumerate(results):
        np.save(f"answers/output{number}.npy", result)
    script = ": {model}; for path in {outputs}; do cp answers/${path##*/} $path; done"
    return {"via": "none", "compiler": f"sh -c '{script}'"}


def test_results_far_below_the_inputs_are_compared():
    softmax = model("(float16[4096] x) => (float16[4096] y) { y = Softmax(x) }")
    x = np.linspace(-1, 1, 4096, dtype=np.float16)
    assert not mlir_guard.diff(softmax, x, **answering(np.zeros_like(x)))


def test_a_large_neighbour_does_not_excuse_a_step():
    rounding = model("(float[3] x) => (float[3] y) { y = Round(x) }")
    found = mlir_guard.diff(
        rounding, np.float32([2.5, 0.5, 1e6]), **answering(np.float32([3, 1, 1e6]))
    )
    assert not found and found.findings[0].node == "y"


def test_rounding_does_not_excuse_an_input_that_is_a_result():
    text = """(float[1] x) => (float[1] a, float[1] y, float[1] x) <float k = {1.5}> {
      a = Mul(x, k)
      y = Floor(a)
    }"""
    a, y, x = np.float32([[2.9999998], [2], [2]])
    assert mlir_guard.diff(model(text), x, **answering(a, y, x))
    assert '"x" differs' in str(mlir_guard.diff(model(text), x, **answering(a, y, -x)))


def test_only_quantized_integers_may_be_off_by_one():
    text = "(float[1] x, uint8 z) => (uint8[1] y) <float s = {1}> { y = QuantizeLinear(x, s, z) }"
    inputs, options = (np.float32([0.125]), np.uint8(0)), answering(np.uint8([1]))
    assert mlir_guard.diff(model(text, 21), *inputs, **options)
    assert not mlir_guard.diff(model(text, 21), *inputs, atol=0, **options)
    zero, one = np.array([0, 1], onnx.helper.tensor_dtype_to_np_dtype(onnx.TensorProto.FLOAT8E5M2))
    narrow, options = (
        model(text.replace("uint8", "float8e5m2"), 21),
        answering(one[None].view("u1")),
    )
    assert "it is 1" in str(mlir_guard.diff(narrow, inputs[0], np.asarray(zero), **options))


def test_a_difference_stands_if_the_reference_fails_on_the_nodes(monkeypatch, plant):
    def evaluate(subject, feeds, outputs, second=False):
        if list(outputs) != ["y"]:
            raise Failure("failed")
        return real(subject, feeds, outputs, second)

    real = Subject.evaluate
    monkeypatch.setattr(Subject, "evaluate", evaluate)
    plant("arith.subf", "arith.addf")
    assert mlir_guard.diff("m.onnx", trials=1).findings[0].kind == "wrong-value"


def test_inputs_too_large_to_make_up():
    text = "(float[4294967296,4294967296] x) => (float[?,?] y) { y = Neg(x) }"
    with pytest.raises(mlir_guard.ArgumentValueError, match="too many to make up"):
        mlir_guard.diff(model(text))


def test_weights_in_a_file_of_their_own_are_read_and_kept(capsys):
    adding = model("(float[2,4] x) => (float[2,4] y) { y = Add(x, w) }")
    adding.graph.initializer.append(onnx.numpy_helper.from_array(X, "w"))
    onnx.save(adding, "m.onnx", save_as_external_data=True, location="w", size_threshold=0)
    np.save("x.npy", X)
    assert main(["diff", "m.onnx", "x.npy", "-o", "w"]) == 1
    assert "would overwrite" in capsys.readouterr().err
    assert np.array_equal(mlir_guard.diff("m.onnx", X).results, [2 * X])


def test_nothing_is_left_behind(monkeypatch, tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    subprocess.run([sys.executable, "-m", "mlir_guard", "diff", "m.onnx", "--trials=1"], check=True)
    assert not list(scratch.iterdir())


def test_made_up_inputs_drop_what_is_undefined():
    text = "(float[5] x, int64[2,2] i) => (float[2,2] y) { y = Gather(x, i) }"
    found = mlir_guard.diff(model(text), trials=4)
    assert found and "it is undefined for" in str(found)


def test_unsigned_types_and_an_old_opset():
    text = "(uint8[4] x) => (uint8[4] y) <uint8[1] k = {50}> { y = Max(x, k) }"
    (y,) = mlir_guard.diff(model(text, 12), np.uint8([3, 100, 200, 250])).results
    assert (y.dtype, y.tolist()) == (np.uint8, [50, 100, 200, 250])
    with pytest.raises(mlir_guard.ArgumentTypeError):
        mlir_guard.diff(model(text.replace("uint8", "int8"), 12), np.uint8([1, 2, 3, 4]))


def test_an_empty_extent():
    text = "(float[2,k] a, float[k,4] b) => (float[2,4] y) { y = MatMul(a, b) }"
    (y,) = mlir_guard.diff(model(text), np.ones((2, 0), "f"), np.ones((0, 4), "f")).results
    assert np.array_equal(y, np.zeros((2, 4)))


def test_a_model_is_restated_until_it_gets_through():
    text = "(float[2,4] x, int64[1] a) => (float[?,?] y) { y = ReduceMax(x, a) }"
    found = mlir_guard.diff(model(text), X, np.int64([1]))
    assert found and 'made constants: "a"' in str(found)
    text = "(float[2,4] x, float[2,4] s) => (float[2,4] y) { y = RMSNormalization(x, s) }"
    found = mlir_guard.diff(model(text, 23), X, X)
    assert found and "expanded" in str(found)


def test_a_frontend_that_refuses_is_one_error_at_the_node():
    text = "(float[2,4] x) => (float[2,4] y) { a = Abs(x) b = Expm1(a) y = Neg(b) }"
    (error,) = mlir_guard.diff(model(text, 29), X).findings
    assert (error.node, error.message) == ("b", "the frontend, torch-mlir, failed on 'Expm1'")


def test_a_frontend_that_crashes_is_one_error_at_the_node():
    text = """(float[2,4] x, float[2] s, uint4[2] z) => (float[2,4] y) {
      a = Abs(x)
      q = QuantizeLinear<axis = 0>(a, s, z)
      y = DequantizeLinear<axis = 0>(q, s, z)
    }"""
    zero = np.zeros(2, onnx.helper.tensor_dtype_to_np_dtype(onnx.TensorProto.UINT4))
    (error,) = mlir_guard.diff(model(text, 21), X, np.float32([2, 3]), zero).findings
    assert (error.kind, error.node) == ("crash", "q")


def test_a_step_that_hangs_is_stopped():
    text = """(float x, int64 n) => (float y) <bool go = {1}> {
      y = Loop(n, go, x) <body = b (int64 i, bool c, float v) => (bool d, float w) {
        d = Identity(c)
        w = Neg(v)
      }>
    }"""
    found = mlir_guard.diff(model(text), np.float32(1), np.int64(2**62), timeout=0.5)
    assert not found and "did not finish in 0.5 s" in str(found)


def test_a_command_can_take_the_model_itself():
    Path("other.py").write_text(
        "import sys, numpy, onnxruntime\n"
        "model = open(sys.argv[1], 'rb').read().replace(b'Sub', b'Add')\n"
        "results = onnxruntime.InferenceSession(model).run(None, {'x': numpy.load(sys.argv[2])})\n"
        "for path, result in zip(sys.argv[3:], results): numpy.save(path, result)\n"
    )
    command = f"{sys.executable} other.py {{model}} {{inputs}} {{outputs}}"
    assert mlir_guard.diff("m.onnx", X, via="none", compiler=command).findings[0].node == "gap"


def test_a_file_that_is_no_model():
    Path("m.onnx").write_text("text")
    with pytest.raises(mlir_guard.FileError, match="no usable ONNX model"):
        mlir_guard.diff("m.onnx")


def test_check_takes_models_but_runs_no_code_from_a_folder():
    Path("bad.onnx").write_text("text")
    Path("net.pt2").touch()
    assert main(["check", ".", "--format=json", "-o", "report"]) == 0
    gaps = {
        gap["file"]: gap["reason"] for gap in json.loads(Path("report").read_text())["not_checked"]
    }
    assert gaps.keys() == {"bad.onnx", "net.pt2"} and "can run code" in gaps["net.pt2"]
    assert main(["check", "bad.onnx"]) == 1
