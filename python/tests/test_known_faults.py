"""Each fault of IREE and torch-mlir in docs/known-faults.md shows, and is blamed on that."""

import importlib

import known_faults
import numpy as np
import pytest

import mlir_guard


def show(fault: known_faults.PeerFault, model: object) -> mlir_guard.Finding:
    inputs, options = eval(f"[{fault.inputs}], dict({fault.options})", {"np": np})
    (error,) = mlir_guard.diff(model, *inputs, **options).findings
    assert error.kind == "wrong-value" and fault.shows in error.message, str(error)
    return error


def each_of(file: str):
    return pytest.mark.parametrize("fault", known_faults.of_peer(file), ids=lambda f: f.title)


@each_of("iree.mlir")
def test_iree(fault, needs):
    needs("iree")
    assert show(fault, fault.code).pass_name.startswith("iree:")


@pytest.mark.slow
@each_of("onnx.txt")
def test_onnx(fault, needs):
    needs("onnx", "onnxruntime", "torch_mlir")
    model = importlib.import_module("onnx.parser").parse_model(fault.code)
    assert show(fault, model).pass_name == "torch-mlir"


@pytest.mark.slow
@each_of("pytorch.txt")
def test_pytorch(fault, needs):
    needs("torch", "torch_mlir", "ml_dtypes")
    exec(fault.code, names := {"torch": importlib.import_module("torch"), "__name__": __name__})
    assert show(fault, names["Model"]()).pass_name == "torch-mlir"
