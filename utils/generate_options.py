#!/usr/bin/env python3
"""Writes the files that come from the table of options. With --check, names the stale ones."""

import json
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# Not through the package, which needs NumPy.
sys.path.append(str(ROOT / "python" / "mlir_guard"))
import _option_table as table  # noqa: E402

SOURCE = "utils/update-docs makes this file from python/mlir_guard/_option_table.py."
HEADER = f"// {SOURCE}\n//\n// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception\n"
PASSES = {
    "tosaPreverifyOptions": [table.PREVERIFY],
    "tensorPreverifyOptions": [table.TENSOR_PREVERIFY],
    "repairOptions": [table.REPAIR],
    "robustOptions": [table.ROBUST, table.ROBUST_PASS],
    "insertChecksOptions": [table.INSERT_CHECKS],
    "lowerChecksOptions": [table.LOWER_CHECKS],
}
INTRODUCTION = f"""\
<!-- {SOURCE} -->
# Options

An option has the same name wherever it applies. Only the punctuation differs:

| Where | Example |
| --- | --- |
| A pass, or `--robust` | `guard-opt --robust='values max-work=1000 disable=spec-*,hazard-*'` |
| A program | `guard-wrap --values --max-work=1000 --disable='spec-*,hazard-*'` |
| Python | `optimize(ir, "cse", values=True, max_work=1000, disable=["spec-*", "hazard-*"])` |
| The [settings](ci.md#settings) of `mlir-guard check` | `max-work = 1000` |

`--guard-robust` takes the options of `--robust`, and `trace()` those of `compile()`.
A switch is off unless a default is given, and then `=false` turns it off. `inputs`, `seed` and
`trials` need `values` where there is such an option, as does the `max-work` of `guard-wrap`.
The limits of `compile()` and `mlir-guard run` are for compiling, not for the call.
"""


def member(option):
    return option.member or re.sub(r"-(.)", lambda dash: dash[1].upper(), option.name)


def pass_option(option):
    fields = [member(option), option.name, option.kind.cpp]
    if option.kind is table.SWITCH:
        fields.append(json.dumps(bool(option.default)))
    elif option.kind.python is not list:
        fields.append("" if option.default is None else json.dumps(option.default))
    record = "ListOption" if option.kind.python is list else "Option"
    return f"  {record}<{', '.join(map(json.dumps, [*fields, option.full_help]))}>,\n"


def pass_options():
    return HEADER + "".join(
        f"\ndefvar {name} = [\n{''.join(map(pass_option, table.options_of(*places)))}];\n"
        for name, places in PASSES.items()
    )


def flag(option):
    kind = option.kind
    parts = [f'"{option.name}"', "cl::cat(category)", f"cl::desc({json.dumps(option.full_help)})"]
    if option.value:
        parts.append(f'cl::value_desc("{option.value}")')
    if option.default is not None:
        parts.append(f"cl::init({json.dumps(option.default)})")
    if kind.has_commas:
        parts.append("cl::CommaSeparated")
    if kind.choices:
        values = (
            f'clEnumValN({kind.cpp}::{e}, "{w}", "{h}")' for w, (e, h) in kind.choices.items()
        )
        parts.append(f"cl::values({', '.join(values)})")
    template = "list" if kind.python is list else "opt"
    return f"cl::{template}<{kind.cpp}> {member(option)}{{{', '.join(parts)}}};\n"


def flags(program):
    return f"{HEADER}\n{''.join(map(flag, table.options_of(program)))}"


def row(option):
    value = option.value + ",..." * option.kind.has_commas or "|".join(option.kind.choices)
    cells = [
        f"`{option.name}={value}`" if value else f"`{option.name}`",
        option.help.replace("*", r"\*"),
        option.stated_default,
        ", ".join(f"`{place}`" for place in sorted(option.places, key=lambda p: ("(" in p, p))),
    ]
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |\n"


def page():
    head = "| Option | Meaning | Default | Where |\n| --- | --- | --- | --- |\n"
    return INTRODUCTION + "".join(
        f"\n## {title}\n\n{head}{''.join(map(row, options))}"
        for title, options in table.SECTIONS.items()
    )


FILES = {
    "docs/options.md": page(),
    "lib/Passes/Options.td": pass_options(),
    "lib/Driver/Flags.inc": flags(table.OPT),
    "tools/guard-fuzz/Flags.inc": flags(table.FUZZ),
    "tools/guard-wrap/Flags.inc": flags(table.WRAP),
}
stale = [
    name
    for name, text in FILES.items()
    if not (ROOT / name).exists() or (ROOT / name).read_text(encoding="utf-8") != text
]
if sys.argv[1:] == ["--check"]:
    sys.exit(f"run utils/update-docs for {', '.join(stale)}" if stale else None)
for name in stale:
    (ROOT / name).write_text(FILES[name], encoding="utf-8")
