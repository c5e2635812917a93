"""tosa-preverify beside tosa-validate and the parser, and how it scales."""

from collections.abc import Callable
from pathlib import Path
from statistics import median

from bench import models
from bench.tools import Bench

# Without --verify-each=false, a pass's timer includes the verifier after it.
UNTIMED = ("--mlir-disable-threading", "--verify-each=false")
TIMED = ("--mlir-timing", *UNTIMED)
# The most that the pass can be asked to look for.
CHECK = "--tosa-preverify=before=all"
SIZES = (10_000, 100_000, 1_000_000)


def validation_flags(release: int) -> list[str]:
    if release >= 22:
        return ["--tosa-attach-target=profiles=pro_int,pro_fp", "--tosa-validate"]
    return ["--tosa-validate"]


def compare_with_peers(bench: Bench) -> None:
    model = models.network(bench, 100_000)
    flags = (CHECK, *validation_flags(bench.release), *TIMED)
    runs = bench.repeat("guard-opt", model, *flags)
    parse, preverify, validate = (
        median(run.timer(name) for run in runs)
        for name in ("Parser", "TosaPreverify", "TosaValidation")
    )
    print(f"100,000 ops on MLIR {bench.release}, all timed in the same run:")
    print(f"  tosa-preverify {preverify * 1000:8.1f} ms")
    print(f"  tosa-validate  {validate * 1000:8.1f} ms  ({validate / preverify:.1f} times as long)")
    print(f"  parser         {parse * 1000:8.1f} ms  (preverify is {preverify / parse:.1%} of it)")


def show_scaling(bench: Bench, generate: Callable[[Bench, int], Path]) -> None:
    print(f"Scaling on the {generate.__name__} model:")
    for ops in SIZES:
        model = generate(bench, ops)
        checked = bench.run("guard-opt", model, CHECK, *TIMED)
        # With the pass, the work is done in a child, whose own peak says little.
        peak = bench.peak_of_all_processes("guard-opt", model, CHECK, *UNTIMED)
        plain = bench.peak_of_all_processes("guard-opt", model, *UNTIMED)
        print(
            f"  {ops:9,} ops  {checked.timer('TosaPreverify') / ops * 1e6:5.2f} us an op,"
            f" peak {peak:5.0f} MB ({plain:.0f} MB without the pass)"
        )
        model.unlink()


def show_weights(bench: Bench) -> None:
    print("One layer, by the size of its weights:")
    for megabytes in (1, 256):
        run = bench.run("guard-opt", models.one_layer(bench, megabytes), CHECK, *TIMED)
        print(f"  {megabytes:4} MB  {run.timer('TosaPreverify') * 1000:.1f} ms")


def show_trial(bench: Bench) -> None:
    """The suspect is a product that could overflow in its fold, but does not."""
    suspect = models.spell(
        bench,
        """%three = tosa.const dense<3> : tensor<1xi8>
        %nine = tosa.mul %three, %three : (tensor<1xi8>, tensor<1xi8>) -> tensor<1xi32>
        func.call @use(%nine) : (tensor<1xi32>) -> ()\n""",
    )
    head, body = models.network(bench, 30_000).read_text().split("\n", 1)
    variants = {
        "no suspect": f"{head}\n{body}",
        "one in a small function": f"{head}\n{body}func.func @small() {{\n{suspect}return }}",
        "one in the large function": f"{head}\n{suspect}{body}",
    }
    model = bench.scratch / "suspect.mlir"
    print("30,000 ops through --canonicalize, beside stock's time:")
    for name, text in variants.items():
        model.write_text(f"func.func private @use(tensor<1xi32>)\n{text}")
        stock = bench.repeat("mlir-opt", model, "--canonicalize")
        guard = bench.repeat("guard-opt", model, "--tosa-preverify", "--canonicalize")
        ratio = median(run.seconds for run in guard) / median(run.seconds for run in stock)
        print(f"  {name:26} {ratio:.2f}")


def measure(bench: Bench) -> None:
    compare_with_peers(bench)
    show_scaling(bench, models.network)
    show_scaling(bench, models.chain)
    show_weights(bench)
    show_trial(bench)
