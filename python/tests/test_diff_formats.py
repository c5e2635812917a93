"""diff on TensorFlow Lite, TOSA and PyTorch."""

import subprocess
from pathlib import Path

import numpy as np
import pytest

import mlir_guard
from mlir_guard._cli import main


@pytest.fixture(autouse=True)
def _work_in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write_tflite(dtype: str, ops: list[tuple[str, list[int]]]) -> str:
    """Tensors t0 and t1 are the inputs, and each op gives the next."""
    import flatbuffers
    from ai_edge_litert import schema_py_generated as schema

    model, graph = schema.ModelT(), schema.SubGraphT()
    model.version, model.subgraphs, model.buffers = 3, [graph], [schema.BufferT()]
    graph.tensors, graph.operators, model.operatorCodes = [], [], []
    graph.inputs, graph.outputs = [0, 1], [len(ops) + 1]
    for number in range(len(ops) + 2):
        graph.tensors.append(tensor := schema.TensorT())
        tensor.name, tensor.shape = f"t{number}", [4, 64]
        tensor.type = getattr(schema.TensorType, dtype.upper())
        tensor.quantization = steps = schema.QuantizationParametersT()
        steps.scale = steps.zeroPoint = []
        if dtype != "float32":
            steps.scale, steps.zeroPoint = [0.03 + 0.007 * number], [3 + 128 * (dtype == "uint8")]
    for number, (name, inputs) in enumerate(ops):
        model.operatorCodes.append(code := schema.OperatorCodeT())
        code.builtinCode = code.deprecatedBuiltinCode = getattr(schema.BuiltinOperator, name)
        graph.operators.append(op := schema.OperatorT())
        op.opcodeIndex, op.inputs, op.outputs = number, inputs, [number + 2]
        op.builtinOptionsType = getattr(schema.BuiltinOptions, f"{name.title()}Options")
        op.builtinOptions = getattr(schema, f"{name.title()}OptionsT")()
    builder = flatbuffers.Builder()
    builder.Finish(model.Pack(builder), file_identifier=b"TFL3")
    Path("m.tflite").write_bytes(builder.Output())
    return "m.tflite"


OPS = [("ADD", [0, 1]), ("SUB", [2, 1]), ("MUL", [3, 0])]


@pytest.mark.parametrize("dtype", ["int8", "uint8"])
def test_quantized_tflite_agrees(dtype, needs):
    needs("ai_edge_litert", "tosa_converter_for_tflite")
    found = mlir_guard.diff(write_tflite(dtype, OPS), trials=4)
    assert found, str(found)


def test_a_node_of_tflite_is_named(needs, plant):
    needs("ai_edge_litert", "tosa_converter_for_tflite")
    assert main(["check", write_tflite("float32", OPS)]) == 0
    plant("tosa.sub", "tosa.add")
    (error,) = mlir_guard.diff("m.tflite").findings
    assert (error.node, error.op, error.pass_name) == ("t3", "SUB", "guard")
    # An empty list of scales allows no rounding of 1.
    small = np.full((4, 64), 0.125, np.float32)
    assert not mlir_guard.diff("m.tflite", small, small)


def test_a_node_of_tosa_is_named(needs, plant):
    needs("tosa-translate")
    Path(
        "m.mlir"
    ).write_text("""func.func @main(%x: tensor<4xi32>, %y: tensor<4xi32>) -> tensor<4xi32> {
      %a = "tosa.maximum"(%x, %y) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
      %b = "tosa.sub"(%a, %y) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
      %c = "tosa.abs"(%b) : (tensor<4xi32>) -> tensor<4xi32>
      return %c : tensor<4xi32>
    }""")
    subprocess.run(["tosa-translate", "--serialize", "m.mlir", "-o", "m.tosa"], check=True)
    found = mlir_guard.diff("m.tosa", trials=4)
    # The edge values overflow.
    assert found and "it is undefined for" in str(found)
    plant("tosa.sub", "tosa.add")
    (error,) = mlir_guard.diff("m.tosa").findings
    assert (error.op, error.pass_name) == ("SUB", "guard")
    Path("m.tosa").write_bytes(Path("m.tosa").read_bytes()[:200])
    with pytest.raises(mlir_guard.FileError, match="cut short"):
        mlir_guard.diff("m.tosa")


def test_a_line_of_pytorch_is_named(needs, plant):
    needs("torch", "torch_mlir", "ml_dtypes")
    import torch

    class Net(torch.nn.Module):
        def __init__(self):
            super().__init__()
            self.layer = torch.nn.Linear(4, 3)
            self.register_buffer("offset", torch.ones(3), persistent=False)

        def forward(self, x):
            top, _ = self.layer(x).max(0)
            return torch.sin(top + self.offset) * 2

    x = torch.arange(8.0).reshape(2, 4)
    for via in "linalg", "tosa":
        (result,) = mlir_guard.diff(net := Net(), x, via=via).results
        assert np.allclose(result, net(x).detach(), atol=1e-5)
    plant("math.sin", "math.cos")
    (error,) = mlir_guard.diff(net, x).findings
    line = Net.forward.__code__.co_firstlineno + 2
    assert (error.location.file, error.location.line, error.op) == (
        __file__,
        line,
        "aten.sin.default",
    )


def test_each_result_of_pytorch_counts(needs):
    needs("torch", "torch_mlir", "ml_dtypes")
    import torch

    class Net(torch.nn.Module):
        def forward(self, x):
            return x + 1, x.sum().item()

    assert "is no tensor" in str(mlir_guard.diff(Net(), torch.ones(2)))
    assert mlir_guard.diff(torch.nn.ReLU(), torch.ones(2, dtype=torch.bfloat16))
