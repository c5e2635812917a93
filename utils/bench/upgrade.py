"""guard-opt --tosa-upgrade on the TOSA of MLIR 19, beside stock mlir-opt on the result."""

import subprocess
from dataclasses import replace
from pathlib import Path
from statistics import median

from bench import models
from bench.tools import Bench

OLD = 19


def weights(bench: Bench, megabytes: int) -> Path:
    """Dense layers of 4 MB each, whose weights are all different."""
    path = bench.scratch / "weights.mlir"
    row, matrix = "tensor<1x1024xf32>", "tensor<1024x1024xf32>"
    with path.open("w") as file:
        file.write(f"func.func @main(%x0: {row}, %b: tensor<1024xf32>) -> {row} {{\n")
        for i in range(megabytes // 4):
            data = f"{i:08x}" + "0000803f" * (2**20 - 1)
            file.write(f'%w{i} = "tosa.const"() <{{value = dense<"0x{data}"> : {matrix}}}>')
            file.write(f" : () -> {matrix}\n%x{i + 1} = tosa.fully_connected %x{i}, %w{i}, %b")
            file.write(f" : ({row}, {matrix}, tensor<1024xf32>) -> {row}\n")
        file.write(f"return %x{megabytes // 4} : {row}\n}}\n")
    return path


def compare(bench: Bench, title: str, model: Path, *form: str) -> None:
    old, new = bench.scratch / "old", bench.scratch / "new"
    writer = replace(bench, release=OLD).command("mlir-opt", model, *form, "-o", old)
    subprocess.run(writer, check=True)
    bench.run("guard-opt", old, "--tosa-upgrade", *form, "-o", new)
    stock = ["mlir-opt", str(new), *form]
    upgrade = ["guard-opt", str(old), "--tosa-upgrade", *form]
    pairs = [(bench.run(*stock), bench.run(*upgrade)) for _ in range(bench.repeats)]
    seconds = [median(run.seconds for run in runs) for runs in zip(*pairs, strict=True)]
    megabytes = [bench.peak_of_all_processes(*command) for command in (stock, upgrade)]
    print(f"{title}, from MLIR {OLD} to {bench.release}:")
    for index, name in enumerate(("mlir-opt", "guard-opt --tosa-upgrade")):
        print(f"  {name:25} {seconds[index]:7.2f} s {megabytes[index]:6.0f} MB")
    print(f"  {'ratio':25} {seconds[1] / seconds[0]:7.2f}   {megabytes[1] / megabytes[0]:6.2f}")


def measure(bench: Bench) -> None:
    """Needs the build for MLIR 19 as well, to write the old files."""
    network = models.network(replace(bench, release=OLD), 100_000)
    compare(bench, "100,000 ops as text", network)
    compare(bench, "100,000 ops as bytecode", network, "--emit-bytecode")
    compare(bench, "1 GB of weights as bytecode", weights(bench, 1024), "--emit-bytecode")
