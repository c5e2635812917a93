"""`compile` on two models from Hugging Face, beside onnxruntime and IREE, on one core.

It needs torch, timm, transformers, onnx, onnxruntime, torch-mlir and IREE.
"""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np

import mlir_guard
from bench.tools import Bench, seconds_of_children

IREE_FLAGS = (
    "--iree-hal-target-device=local",
    "--iree-hal-local-target-device-backends=llvm-cpu",
    "--iree-llvmcpu-target-cpu=host",
)
TOKENS = 128


def resnet() -> tuple[Any, tuple[Any, ...]]:
    import timm
    import torch

    return timm.create_model("resnet18.a1_in1k", pretrained=True), (torch.randn(1, 3, 224, 224),)


def minilm() -> tuple[Any, tuple[Any, ...]]:
    import torch
    import transformers

    model = transformers.AutoModel.from_pretrained(
        "sentence-transformers/all-MiniLM-L6-v2", add_pooling_layer=False
    )
    encode = model.forward
    model.forward = lambda ids, mask: encode(input_ids=ids, attention_mask=mask).last_hidden_state
    # torch-mlir cannot import a buffer that is not persistent.
    model.embeddings._non_persistent_buffers_set.clear()
    ids = torch.randint(1000, 20_000, (1, TOKENS))
    return model, (ids, torch.ones_like(ids))


def export(model: Any, inputs: tuple[Any, ...], folder: Path) -> None:
    import torch
    from torch_mlir import fx

    module = fx.export_and_import(model.eval(), *inputs, output_type="linalg-on-tensors")
    (folder / "model.mlir").write_text(module.operation.get_asm(print_generic_op_form=True))
    torch.onnx.export(model, inputs, folder / "model.onnx", dynamo=False)


def seconds_of_call(call: Callable[[], object]) -> float:
    def once() -> float:
        start = time.process_time()
        call()
        return time.process_time() - start

    return median(once() for _ in range(7))


def seconds_of_commands(bench: Bench, *commands: Sequence[str | Path]) -> float:
    """Of processor time, in all their processes."""

    def once() -> float:
        start = seconds_of_children()
        for command in commands:
            subprocess.run(command, check=True, capture_output=True)
        return seconds_of_children() - start

    return median(once() for _ in range(bench.repeats))


def measure_model(bench: Bench, name: str, model: Any, inputs: tuple[Any, ...]) -> None:
    import onnxruntime

    folder = bench.scratch
    export(model, inputs, folder)
    arrays = [tensor.numpy() for tensor in inputs]
    files = [folder / f"{position}.npy" for position in range(len(arrays))]
    for file, array in zip(files, arrays, strict=True):
        np.save(file, array)

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(folder / "model.onnx", options)
    feeds = {given.name: array for given, array in zip(session.get_inputs(), arrays, strict=True)}
    function = mlir_guard.compile(folder / "model.mlir")["main"]
    np.testing.assert_allclose(function(*arrays), session.run(None, feeds)[0], atol=1e-4)
    ours = seconds_of_call(lambda: function(*arrays))
    theirs = seconds_of_call(lambda: session.run(None, feeds))
    print(f"{name}: a run takes {ours:.3f} s, or {ours / theirs:.1f} times onnxruntime's")

    run: list[str | Path] = ["-m", "mlir_guard", "run", folder / "model.mlir", *files]
    run += ["-o", folder / "result.npy"]
    ours = seconds_of_commands(bench, [sys.executable, *run])
    module = folder / "model.vmfb"
    theirs = seconds_of_commands(
        bench,
        ["iree-compile", *IREE_FLAGS, folder / "model.mlir", "-o", module],
        ["iree-run-module", f"--module={module}", *(f"--input=@{file}" for file in files)],
    )
    print(f"  to compile and run: {ours:.1f} s, or {ours / theirs:.2f} of IREE's {theirs:.1f} s")
    weights = sum(tensor.nbytes for tensor in model.state_dict().values()) / 2**20
    peak = bench.peak_of_all_processes(sys.executable, *run)
    print(f"  in {peak:.0f} MB, for {weights:.0f} MB of weights")


def measure(bench: Bench) -> None:
    os.environ["GUARD_OPT"] = str(bench.command("guard-opt")[0])
    os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])
    measure_model(bench, "ResNet-18", *resnet())
    measure_model(bench, f"MiniLM on {TOKENS} tokens", *minilm())
