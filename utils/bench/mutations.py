"""Plants one wrong rewrite at a time in a model, and counts how many --compare notices."""

import re
import subprocess
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from bench import models, networks
from bench.networks import Op
from bench.tools import Bench

Mutant = tuple[str, list[Op]]


def mutate(op: Op) -> Iterator[Mutant]:
    """Each kind of mistake that can be made at this op, with the ops that take its place."""
    if op.name in ("add", "sub"):
        yield "lost term", [replace(op, name="identity", operands=op.operands[:1])]
    if op.name == "sub" or (op.name == "matmul" and len({x.shape for x in op.operands}) == 1):
        yield "swapped operand", [replace(op, operands=op.operands[::-1])]
    if op.name == "conv2d":
        yield "index off by one", [replace(op, attributes="pad = [1, 1, 2, 0]")]
    if op.name == "slice":
        moved = re.sub(r"(\d+)\], size", lambda at: f"{int(at[1]) + 1}], size", op.attributes)
        yield "index off by one", [replace(op, attributes=moved)]
    if op.result.element == "f32" and op.name in ("conv2d", "matmul", "exp", "tanh", "rsqrt"):
        exact = replace(op.result, name="%exact")
        coarse = replace(op.result, name="%coarse", element="bf16")
        casts = [Op(coarse, "cast", (exact,)), Op(op.result, "cast", (coarse,))]
        yield "lower precision", [replace(op, result=exact), *casts]


def measure(bench: Bench) -> None:
    before, after = bench.scratch / "before.mlir", bench.scratch / "after.mlir"
    planted: Counter[str] = Counter()
    noticed: Counter[str] = Counter()
    located = proved = 0
    for build in (networks.residual_network, networks.quantized_network, networks.transformer):
        net = build()
        before.write_text(models.spell(bench, net.text(net.ops)))
        # A model that differs from itself would make every mutant count.
        bench.run("guard-opt", before, f"--compare={before}")
        for position, op in enumerate(net.ops):
            for kind, wrong in mutate(op):
                ops = [*net.ops[:position], *wrong, *net.ops[position + 1 :]]
                after.write_text(models.spell(bench, net.text(ops)))
                command = bench.command("guard-opt", before, f"--compare={after}")
                report = subprocess.run(command, capture_output=True, text=True, check=False).stderr
                planted[kind] += 1
                proved += "; 1 proved" in report
                if " 1 different" not in report:
                    print(
                        f"missed in the {build.__name__}: {kind} at {op.result.name}, a {op.name}"
                    )
                    continue
                noticed[kind] += 1
                located += f"before.mlir:{position + 2}:" in report
    print(f"Wrong rewrites noticed on MLIR {bench.release}:")
    for kind, count in planted.items():
        print(f"  {kind:18} {noticed[kind]:3} of {count:3}")
    share = noticed.total() / planted.total()
    print(f"  {'all':18} {noticed.total():3} of {planted.total():3} ({share:.1%})")
    print(f"  of those, {located} are reported at the op that was changed")
    print(f"  proved to be the same: {proved}")
