"""diff on ResNet-18 and MiniLM, as they are and with planted faults. It downloads both."""

import os
import random
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from statistics import median

import numpy as np

import mlir_guard
from bench import planted
from bench.tools import Bench, seconds_of_children
from mlir_guard._cli import main
from mlir_guard._diff import formats, limits_of
from mlir_guard._diff.compilers import Workspace
from mlir_guard._diff.subject import Subject

NODES = 20


def resnet(folder: Path) -> tuple[Path, Path]:
    import timm
    import torch

    x = np.random.default_rng(0).standard_normal((1, 3, 224, 224), np.float32)
    model = timm.create_model("resnet18.a1_in1k", pretrained=True).eval()
    torch.export.save(torch.export.export(model, (torch.from_numpy(x),)), folder / "resnet.pt2")
    np.savez(folder / "resnet.npz", x=x)
    return folder / "resnet.pt2", folder / "resnet.npz"


def minilm(folder: Path) -> tuple[Path, Path]:
    from huggingface_hub import hf_hub_download

    path = folder / "minilm.onnx"
    path.write_bytes(
        Path(hf_hub_download("Xenova/all-MiniLM-L6-v2", "onnx/model.onnx")).read_bytes()
    )
    ids = np.random.default_rng(0).integers(1000, 30000, (1, 32))
    mask = np.arange(32)[None] < 28
    inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": ids * 0}
    np.savez(
        folder / "minilm.npz", allow_pickle=False, **{k: np.int64(x) for k, x in inputs.items()}
    )
    return path, folder / "minilm.npz"


def open_model(path: Path, folder: Path) -> Subject:
    form = formats.FORMATS[path.suffix]
    return Subject(path, form, form.routes[0], Workspace(folder, limits_of({})), lambda _: None)


def run_once(path: Path, inputs: Path) -> None:
    """What a user does without diff: read, lower, compile, run."""
    subject, given = open_model(path, path.parent), np.load(inputs)
    feeds = {name: given[name] for name in subject.graph.inputs}
    lowered = subject.lower(feeds, dict.fromkeys(subject.graph.results), attempt=0)
    assert lowered
    mlir_guard.compile(lowered.path, upgrade=True)["main"](*feeds.values())


def run_diff(path: Path, inputs: Path) -> None:
    if "GUARD_PLANTED" in os.environ:
        planted.install(path.suffix)
    main(["diff", str(path), str(inputs)])


def alone(task: Callable[[Path, Path], None], *paths: Path, **variables: str) -> tuple[float, str]:
    """In a new Python. Gives the processor time of all that it starts, and what it prints."""
    script = (
        f"import sys, pathlib, {__name__} as m; m.{task.__name__}(*map(pathlib.Path, sys.argv[1:]))"
    )
    start = seconds_of_children()
    said = subprocess.check_output(
        [sys.executable, "-c", script, *paths], text=True, env=os.environ | variables
    )
    return seconds_of_children() - start, said


def choose_nodes(path: Path, inputs: Path, count: int) -> list[str]:
    """Of those that give floats which depend on the input."""
    subject = open_model(path, path.parent)
    graph, given = subject.graph, np.load(inputs)
    nodes = (graph.nodes[position] for position in graph.needed(graph.results, graph.inputs))
    names = [node.outputs[0] for node in nodes if node.outputs[0] in graph.varying()]
    values = subject.evaluate({name: given[name] for name in graph.inputs}, names)
    return random.Random(0).sample([n for n, x in values.items() if x.dtype == np.float32], count)


def measure_model(path: Path, inputs: Path, count: int) -> None:
    once, _ = alone(run_once, path, inputs)
    seconds, said = alone(run_diff, path, inputs)
    print(f"{path.name}: once {once:.1f} s; diff {seconds:.1f} s, {seconds / once:.2f} times")
    print(said, flush=True)
    times, named = [], 0
    for name in choose_nodes(path, inputs, count):
        seconds, said = alone(run_diff, path, inputs, GUARD_PLANTED=name)
        times.append(seconds / once)
        named += f'"{name}" is the first node' in said
        print(f"{times[-1]:.2f} times  {name}\n{said}", flush=True)
    print(f"{named} of {count} named; median {median(times):.2f} times, at most {max(times):.2f}")


def measure(bench: Bench) -> None:
    for make in resnet, minilm:
        measure_model(*make(bench.scratch), bench.sample or NODES)
