"""lit configuration. docs/adding-a-rule.md describes the substitutions."""

# ruff: noqa: F821 (lit provides `config`)
import os
import shutil
import sys
from pathlib import Path

import lit.formats

config.name = f"Guard-{config.mlir_release}"
config.test_format = lit.formats.ShTest(execute_external=False)
config.suffixes = [".mlir", ".test"]
config.excludes = ["Inputs", "lib", "utils"]
config.test_source_root = str(Path(__file__).parent)
config.test_exec_root = str(Path(config.build_dir, "test"))

config.environment["PATH"] = os.pathsep.join(
    [f"{config.build_dir}/bin", config.test_tools_dir, os.environ["PATH"]]
)
config.environment["LLVM_DISABLE_SYMBOLIZATION"] = "1"
config.available_features.add(f"mlir-{config.mlir_release}")
# Other projects' tools, which .ci/run installs.
config.available_features.update(
    filter(shutil.which, ["iree-compile", "iree-opt", "torch-mlir-opt"])
)

source_dir = Path(config.test_source_root).parent
python = f'"{sys.executable}"'
config.substitutions += [
    ("%spell", f'{python} "{source_dir}/test/utils/spell.py" {config.mlir_release}'),
    ("%check-rules", f'{python} "{source_dir}/test/utils/check_rules.py" {config.mlir_release}'),
    ("%build", f'"{config.build_dir}"'),
    ("%cmake", f'"{config.cmake}"'),
    ("%generator", f'"{config.generator}"'),
    ("%cxx", f'"{config.cxx}"'),
    ("%cc", f'"{config.c_compiler}" -Wall -Wextra -Werror "-I{source_dir}/include"'),
    ("%llvm", f'"{config.llvm_tools_dir}"'),
    ("%python", python),
    ("%release", config.mlir_release),
    ("%root", f'"{source_dir}"'),
    ("%plugin", f'"{config.build_dir}/lib/GuardPlugin.so"'),
    ("%faulty", f'"--load-pass-plugin={config.build_dir}/lib/FaultyPasses.so"'),
    ("%lib", f'"{config.build_dir}/lib"'),
]
