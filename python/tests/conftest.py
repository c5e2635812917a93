"""The tests use the guard-opt that the package finds; utils/test sets GUARD_OPT per release."""

import importlib.util
import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import pytest
import spell as speller

import mlir_guard
from mlir_guard._passes import run_compiler
from mlir_guard._tool import find_guard_opt

MODELS = Path(__file__).parent / "models"


@pytest.fixture(autouse=True)
def package_for_children(monkeypatch) -> None:
    monkeypatch.setenv("PYTHONPATH", str(Path(mlir_guard.__file__).parents[1]))
    monkeypatch.setenv("GUARD_PYTHON", sys.executable)


@pytest.fixture(scope="session")
def release() -> int:
    version = subprocess.check_output([find_guard_opt(), "--version"], text=True)
    return int(re.findall(r"Guard \S+ for MLIR (\d+)", version)[0])


@pytest.fixture(scope="session")
def spell(release: int) -> Callable[[str], str]:
    """Turns release-neutral TOSA into that of the release under test."""
    return lambda text: speller.spell(release, text)


@pytest.fixture(scope="session")
def build(spell, tmp_path_factory) -> Callable[[str], mlir_guard.Model]:
    """Compiles a file of models/."""

    def build(name: str) -> mlir_guard.Model:
        path = tmp_path_factory.mktemp("models") / name
        path.write_text(spell((MODELS / name).read_text()))
        return mlir_guard.compile(path)

    return build


@pytest.fixture(scope="session")
def dynamic(build) -> mlir_guard.Model:
    return build("dynamic.mlir")


@pytest.fixture(scope="session")
def plain(build) -> mlir_guard.Model:
    return build("plain.mlir")


@pytest.fixture(scope="session")
def nested(build) -> mlir_guard.Model:
    return build("nested.mlir")


@pytest.fixture(scope="session")
def sound() -> str:
    return """
    func.func @main(%x: tensor<2xi32>) -> tensor<2xi32> {
      %r = tosa.add %x, %x : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32> loc("double")
      return %r : tensor<2xi32>
    }"""


@pytest.fixture(scope="session")
def faulty(spell) -> str:
    return spell("""func.func @main(%x: tensor<2xi32>) -> tensor<2xi32> {
      %zero = tosa.const dense<0> : tensor<2xi32>
      %r = tosa.intdiv %x, %zero : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
      return %r : tensor<2xi32>
    }""")


@pytest.fixture
def script(tmp_path) -> Callable[[str, str], Path]:
    """Writes a shell script that stands in for a tool."""

    def script(name: str, body: str) -> Path:
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"#!/bin/sh\n{body}\n")
        path.chmod(0o755)
        return path

    return script


@pytest.fixture(scope="session")
def stock() -> Path:
    return find_guard_opt().with_name("mlir-opt")


@pytest.fixture(scope="session")
def faulty_passes() -> Path:
    return find_guard_opt().parent.parent / "lib/FaultyPasses.so"


@pytest.fixture
def plant(monkeypatch) -> Callable[[str, str], None]:
    """Makes Guard's compiler, as `diff` uses it, take one text for another."""

    def plant(old: str, new: str) -> None:
        def miscompile(given):
            return run_compiler({**given, "ir": given["ir"].read_text().replace(old, new)})

        monkeypatch.setattr("mlir_guard._diff.compilers.run_compiler", miscompile)

    return plant


@pytest.fixture(scope="session")
def needs(release: int) -> Callable[..., None]:
    """Skips a test without these peers. What they write is read by MLIR 22 and later."""

    def needs(*packages: str) -> None:
        if release < 22:
            pytest.skip("the peers are tested with MLIR 22")
        for name in packages:
            if not (shutil.which(name) if "-" in name else importlib.util.find_spec(name)):
                pytest.skip(f"{name} is not installed")

    return needs
