"""Measures Guard beside the stock tools. docs/figures.md has the results."""

import argparse
import tempfile
from pathlib import Path

from bench import (
    compiling,
    corpus_upgrade,
    diff_models,
    folder,
    large,
    lit_suite,
    lowering,
    mutations,
    onnx_nodes,
    peers,
    preverify,
    proof,
    reduce,
    repairs,
    robust,
    runtime,
    scale,
    standard,
    upgrade,
    values,
    wrap,
)
from bench.tools import Bench

SUITES = {
    "compile": compiling.measure,
    "corpus-upgrade": corpus_upgrade.measure,
    "diff-models": diff_models.measure,
    "folder": folder.measure,
    "fusion": lowering.measure_fused,
    "large": large.measure,
    "lit": lit_suite.measure,
    "lowering": lowering.measure,
    "mutations": mutations.measure,
    "onnx-nodes": onnx_nodes.measure,
    "peers": peers.measure,
    "preverify": preverify.measure,
    "proof": proof.measure,
    "reduce": reduce.measure,
    "repairs": repairs.measure,
    "robust": robust.measure,
    "runtime": runtime.measure,
    "scale": scale.measure,
    "standard": standard.measure,
    "upgrade": upgrade.measure,
    "values": values.measure,
    "wrap": wrap.measure,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="utils/benchmark", description=__doc__)
    parser.add_argument("suite", choices=SUITES)
    parser.add_argument("--release", type=int, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--repeats", type=int, default=5, help="runs to take the median of")
    parser.add_argument("--model", type=Path, help="a model of your own to measure as well")
    parser.add_argument("--sample", type=int, help="for the suites of diff: try only so many")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        SUITES[args.suite](Bench(args.release, Path(folder), args.repeats, args.model, args.sample))


main()
