"""Generates the models to measure on."""

import itertools
import re
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

from bench.tools import ROOT, Bench

# A residual convolution, a normalisation and an attention-like product, in the
# release-neutral spelling of the tests. B is the batch size.
BLOCK = """\
%w = tosa.const WEIGHTS : tensor<8x3x3x8xf32>
%bias = tosa.const dense<[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0]> : tensor<8xf32>
%conv = tosa.conv2d %in, %w, %bias {pad = [1, 1, 1, 1]} : (IMAGE, tensor<8x3x3x8xf32>, tensor<8xf32>) -> IMAGE
%relu = tosa.clamp %conv {min = 0.0, max = 6.0} : (IMAGE) -> IMAGE
%sum = tosa.add %relu, %in : (IMAGE, IMAGE) -> IMAGE
%rows = tosa.reshape %sum {shape = [B, 16, 8]} : (IMAGE) -> ROWS
%square = tosa.mul %rows, %rows : (ROWS, ROWS) -> ROWS
%total = tosa.reduce_sum %square {axis = 2} : (ROWS) -> tensor<Bx16x1xf32>
%scale = tosa.rsqrt %total : (tensor<Bx16x1xf32>) -> tensor<Bx16x1xf32>
%unit = tosa.mul %rows, %scale : (ROWS, tensor<Bx16x1xf32>) -> ROWS
%keys = tosa.transpose %unit {perms = [0, 2, 1]} : (ROWS) -> tensor<Bx8x16xf32>
%score = tosa.matmul %unit, %keys : (ROWS, tensor<Bx8x16xf32>) -> tensor<Bx16x16xf32>
%gate = tosa.sigmoid %score : (tensor<Bx16x16xf32>) -> tensor<Bx16x16xf32>
%mix = tosa.matmul %gate, %rows : (tensor<Bx16x16xf32>, ROWS) -> ROWS
%out = tosa.reshape %mix {shape = [B, 4, 4, 8]} : (ROWS) -> IMAGE
"""  # noqa: E501
IMAGE = "tensor<Bx4x4x8xf32>"


def spell(bench: Bench, text: str) -> str:
    source = bench.scratch / "neutral.mlir"
    source.write_text(text)
    command = [sys.executable, str(ROOT / "test/utils/spell.py"), str(bench.release), str(source)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def write_function(path: Path, body: Iterable[str], argument: str, result: str, type_: str) -> Path:
    with path.open("w") as file:
        file.write(f"func.func @main({argument}) -> {type_} {{\n")
        file.writelines(body)
        file.write(f"return {result} : {type_}\n}}\n")
    return path


def spell_block(bench: Bench, batch: str) -> str:
    """`batch` is a number or `?`."""
    block = BLOCK.replace("IMAGE", IMAGE).replace("ROWS", "tensor<Bx16x8xf32>")
    return spell(
        bench, block.replace("<Bx", f"<{batch}x").replace("[B,", f"[{batch},".replace("?", "-1"))
    )


def write_blocks(path: Path, block: str, count: int, batch: str) -> Path:
    """One function in which each block feeds the next."""
    body = (
        re.sub(r"%(\w+)", rf"%\g<1>_{i + 1}", block)
        .replace(f"%in_{i + 1}", f"%out_{i}")
        .replace("WEIGHTS", f"dense<{i + 1}.0e-6>")
        for i in range(count)
    )
    image = IMAGE.replace("B", batch)
    return write_function(path, body, f"%out_0: {image}", f"%out_{count}", image)


def network(bench: Bench, ops: int) -> Path:
    """A static model of about `ops` ops."""
    block = spell_block(bench, "1")
    count = ops // len(re.findall(r"%\w+ = ", block))
    return write_blocks(bench.scratch / f"network-{ops}.mlir", block, count, "1")


def dynamic_batch(bench: Bench, blocks: int) -> Path:
    return write_blocks(bench.scratch / "batched.mlir", spell_block(bench, "?"), blocks, "?")


def chain(bench: Bench, ops: int) -> Path:
    """The worst case: every op has an inferred shape and a known value to record."""
    loose = "tensor<?xi32>"
    start = [
        "%c = arith.constant dense<1> : tensor<4xi32>\n",
        f"%v0 = tensor.cast %c : tensor<4xi32> to {loose}\n",
    ]
    signature = f"({loose}, {loose}) -> {loose}"
    links = (f"%v{i + 1} = tosa.maximum %v{i}, %v{i} : {signature}\n" for i in range(ops))
    body = itertools.chain(start, links)
    return write_function(bench.scratch / f"chain-{ops}.mlir", body, "", f"%v{ops}", loose)


def one_layer(bench: Bench, megabytes: int) -> Path:
    """A matmul with a transposed weight of that size, held as a resource."""
    rows = max(1, megabytes * 256)
    stored, weight = f"tensor<1x{rows}x1024xf32>", f"tensor<1x1024x{rows}xf32>"
    vector, result = "tensor<1x1x1024xf32>", f"tensor<1x1x{rows}xf32>"
    body = spell(
        bench,
        f"%w = tosa.const dense_resource<w> : {stored}\n"
        f"%t = tosa.transpose %w {{perms = [0, 2, 1]}} : ({stored}) -> {weight}\n"
        f"%r = tosa.matmul %x, %t : ({vector}, {weight}) -> {result}\n",
    )
    path = write_function(bench.scratch / "layer.mlir", [body], f"%x: {vector}", "%r", result)
    with path.open("a") as file:
        file.write('{-# dialect_resources: { builtin: { w: "0x04000000')
        file.writelines(["0000803F" * 1024] * rows)
        file.write('" } } #-}\n')
    return path
