#!/usr/bin/env python3
"""Spells a test's TOSA for one MLIR release, so that each case is written once.

    spell.py RELEASE FILE

An op on a line of its own gives its parameters as plain attributes, whichever
release makes operands of them:

    %c = tosa.const dense<1> : tensor<2xi8>          (may end in `-> RESULT_TYPE`)
    %r = tosa.slice %x {start = [0], size = [2]} : (tensor<4xf32>) -> tensor<2xf32>

Zero points, shifts, strides and the like default to their neutral values. A
parameter written `%v : TYPE` is passed as that operand. Ops go by their newest
names. Other lines, ops in generic form among them, stay as they are, and line
numbers do not change.

A chunk (between `// -----` lines) that has a line `// ONLY: 19 20` is blanked
for other releases, its CHECK lines included: give FileCheck the output.
"""

import itertools
import re
import sys
from pathlib import Path

OP = re.compile(
    r"^(?P<head>\s*%[\w:]+(?:, %\w+)* = )tosa\.(?P<name>\w+) (?P<operands>%[^{:]*?)\s*"
    r"(?:\{(?P<attributes>.*)\}\s*)?: \((?P<types>.*)\) -> (?P<results>[^{]*?(?: loc\(.*\))?)$"
)
CONST = re.compile(r"^(\s*%\w+ = )tosa\.const (.* : (tensor<.*?>))(?: -> (.*?))?( loc\(.*\))?$")
VARIABLE_ACCESS = re.compile(r"tosa\.variable_(read|write)(?= @)")
CONVOLUTIONS = {"conv2d", "conv3d", "depthwise_conv2d", "transpose_conv2d"}
OLD_NAMES = {"intdiv": "int_div", "reduce_product": "reduce_prod"}
FRESH = itertools.count()


def split_top_level(text):
    parts, depth, start = [], 0, 0
    for position, character in enumerate(text):
        depth += (character in "<[({") - (character in ">])}")
        if character == "," and depth == 0:
            parts.append(text[start:position].strip())
            start = position + 1
    return [part for part in [*parts, text[start:].strip()] if part]


def element_of(tensor):
    """The element type, or the integer that stores a quantized one."""
    if stored := re.search(r"!quant\.uniform<[iu](\d+)", tensor):
        return f"i{stored[1]}"
    return re.match(r"tensor<(?:[\d?*]+x)*([^,>]+)", tensor)[1]


def is_float(element):
    return "f" in element


class Op:
    def __init__(self, release, match):
        self.release = release
        self.name = match["name"]
        self.operands = split_top_level(match["operands"])
        self.types = split_top_level(match["types"])
        self.results = match["results"]
        self.attributes = dict(
            map(str.strip, entry.split("=", 1))
            for entry in split_top_level(match["attributes"] or "")
        )
        self.element = element_of(self.types[0]) if "tensor<" in self.types[0] else ""
        self.constants = []

    def take(self, name, default=None):
        return self.attributes.pop(name, default)

    def add_operand(self, value, type_, spell_constant):
        if value.startswith("%"):
            value, type_ = map(str.strip, value.split(":", 1))
        else:
            self.constants.append(f"%_{next(FRESH)} = {spell_constant}")
            value = self.constants[-1].split()[0]
        self.operands.append(value)
        self.types.append(type_)

    def tensor_operand(self, value, type_):
        self.add_operand(
            value, type_, spell_const(self.release, f"dense<{value}> : {type_}", type_)
        )

    def array(self, name, value, element="i64"):
        entries = value.strip("[]")
        self.attributes[name] = f"array<{element}: {entries}>" if entries else f"array<{element}>"

    def shape(self, name, since, old_name=None, default=None):
        """A list that is a !tosa.shape operand from release `since` on."""
        value = self.take(name, default)
        if self.release < since:
            self.array(old_name or name, value)
            return
        length = len(split_top_level(value.strip("[]")))
        type_ = f"!tosa.shape<{length}>"
        data = f"dense<{value if length else ''}> : tensor<{length}xindex>"
        payload = f"{payload_name(self.release)} = {data}"
        self.add_operand(value, type_, f"tosa.const_shape {{{payload}}} : () -> {type_}")

    def scalar_operand(self, value, element):
        if is_float(element) and re.fullmatch(r"-?\d+", value):
            value += ".0"
        self.tensor_operand(value, f"tensor<1x{element}>")

    def zero_points(self, kind, names, elements):
        given = any(name in self.attributes for name in names)
        values = [self.take(name, "0") for name in names]
        if self.release >= 21:
            for value, element in zip(values, elements, strict=True):
                self.scalar_operand(value, element)
        elif given or (kind == "conv" and not is_float(self.element)):
            fields = ", ".join(
                f"{name} = {value}" for name, value in zip(names, values, strict=True)
            )
            self.attributes["quantization_info"] = f"#tosa.{kind}_quant<{fields}>"

    def windows(self, axes, names):
        for name in names:
            neutral = [0] * 2 * axes if name.endswith("pad") else [1] * axes
            self.array(name, self.take(name, str(neutral)))

    def accumulator(self):
        if is_float(self.element):
            return "f16" if self.element.startswith("f8") else "f32"
        return "i48" if self.name in CONVOLUTIONS and self.element == "i16" else "i32"

    def spell_convolution(self):
        if self.name == "transpose_conv2d":
            self.windows(2, ["out_pad", "stride"])
            out_shape = self.take("out_shape", "[-1, -1, -1, -1]")
            if self.release < 21:
                self.array("out_shape", out_shape)
        else:
            self.windows(3 if self.name == "conv3d" else 2, ["pad", "stride", "dilation"])
        self.zero_points("conv", ["input_zp", "weight_zp"], map(element_of, self.types[:2]))
        accumulator = self.take("acc_type", self.accumulator())
        if self.release >= 20:
            self.attributes["acc_type"] = accumulator

    def spell_max_pool2d(self):
        self.windows(2, ["kernel", "stride", "pad"])

    def spell_avg_pool2d(self):
        self.spell_max_pool2d()
        self.spell_negate()
        self.attributes.setdefault("acc_type", self.accumulator())

    def spell_negate(self):
        self.zero_points(
            "unary", ["input_zp", "output_zp"], [self.element, element_of(self.results)]
        )

    def spell_matmul(self):
        self.zero_points("matmul", ["a_zp", "b_zp"], map(element_of, self.types[:2]))

    def spell_clamp(self):
        for bound in ("min", "max"):
            value = self.take(bound)
            typed = value if ":" in value else f"{value} : {self.element}"
            if self.release >= 21:
                self.attributes[f"{bound}_val"] = typed
            elif is_float(self.element):
                self.attributes |= {f"{bound}_int": "0 : i64", f"{bound}_fp": typed}
            else:
                self.attributes |= {f"{bound}_int": f"{value} : i64", f"{bound}_fp": "0.0 : f32"}

    def spell_mul(self):
        shift = self.take("shift", "0")
        if self.release >= 20:
            self.scalar_operand(shift, "i8")
        else:
            self.attributes["shift"] = f"{shift} : i8"

    def spell_pad(self):
        value = self.take("pad_const", "0")
        if self.release >= 20:
            self.shape("padding", 20)
        else:
            padding = self.take("padding")
            entries = split_top_level(padding.strip("[]"))
            pairs = ", ".join(
                f"[{a}, {b}]" for a, b in zip(entries[::2], entries[1::2], strict=True)
            )
            matrix = padding if padding.startswith("%") else f"[{pairs}]"
            self.tensor_operand(matrix, f"tensor<{len(entries) // 2}x2xi32>")
        if self.release >= 21:
            self.scalar_operand(value, self.element)
        elif value != "0":
            self.tensor_operand(value, f"tensor<{self.element}>")

    def spell_reshape(self):
        self.shape("shape", 21, old_name="new_shape")

    def spell_slice(self):
        self.shape("start", 21)
        self.shape("size", 21)

    def spell_tile(self):
        self.shape("multiples", 20)

    def spell_transpose(self):
        perms = self.take("perms")
        if self.release >= 21:
            self.array("perms", perms, "i32")
        else:
            self.tensor_operand(perms, f"tensor<{perms.count(',') + 1}xi32>")

    def spell_resize(self):
        self.shape("scale", 21)
        self.shape("offset", 21, default="[0, 0]")
        self.shape("border", 21, default="[0, 0]")
        self.attributes.setdefault("mode", "NEAREST_NEIGHBOR")

    def spell_rescale(self):
        scale32 = self.attributes.setdefault("scale32", "true") == "true"
        self.attributes.setdefault("per_channel", "false")
        double_round = self.take("double_round", "false")
        if self.release < 21:
            self.array("multiplier", self.take("multiplier"), "i32")
            self.array("shift", self.take("shift"), "i8")
            self.attributes["double_round"] = double_round
            for name in ("input_zp", "output_zp"):
                self.attributes[name] = f"{self.take(name, '0')} : i32"
            return
        for name, element in (("multiplier", "i32" if scale32 else "i16"), ("shift", "i8")):
            value = self.take(name)
            self.tensor_operand(value, f"tensor<{value.count(',') + 1}x{element}>")
        self.spell_negate()
        self.attributes["rounding_mode"] = (
            "DOUBLE_ROUND" if double_round == "true" else "SINGLE_ROUND"
        )
        self.attributes.setdefault("input_unsigned", "false")
        self.attributes.setdefault("output_unsigned", "false")

    def spell_apply_scale(self):
        if self.release >= 21:
            self.attributes.setdefault("rounding_mode", "SINGLE_ROUND")
        else:
            self.attributes.setdefault("double_round", "false")

    def spell(self, head, keeps_lines):
        method = "convolution" if self.name in CONVOLUTIONS else self.name
        getattr(self, f"spell_{method}", lambda: None)()
        if re.fullmatch(r"-?\d+", self.attributes.get("axis", "")):
            self.attributes["axis"] += " : i32"
        for key, value in self.attributes.items():
            if key.endswith("mode") and self.release < 22 and value.isidentifier():
                self.attributes[key] = f'"{value}"'
        name = OLD_NAMES.get(self.name, self.name) if self.release < 21 else self.name
        attributes = ", ".join(f"{key} = {value}" for key, value in self.attributes.items())
        indent = head[: len(head) - len(head.lstrip())]
        gap = " " if keeps_lines else f"\n{indent}"
        return (
            indent
            + "".join(constant + gap for constant in self.constants)
            + f"{head.lstrip()}tosa.{name} {', '.join(self.operands)} "
            + (f"{{{attributes}}} " if attributes else "")
            + f": ({', '.join(self.types)}) -> {self.results}"
        )


def payload_name(release):
    return "values" if release >= 21 else "value"


def spell_const(release, payload, type_):
    return f'"tosa.const"() <{{{payload_name(release)} = {payload}}}> : () -> {type_}'


def spell_line(release, line, keeps_lines=True):
    if match := CONST.match(line):
        return match[1] + spell_const(release, match[2], match[4] or match[3]) + (match[5] or "")
    if match := OP.match(line):
        return Op(release, match).spell(match["head"], keeps_lines)
    if release < 21:
        line = line.replace("tosa.const_shape {values =", "tosa.const_shape {value =")
        return VARIABLE_ACCESS.sub(r"tosa.variable.\1", line)
    return line


def spell(release, text):
    chunks = []
    for chunk in text.split("// -----\n"):
        only = re.search(r"^// ONLY: (.*)$", chunk, re.M)
        if only and str(release) not in only[1].split():
            chunks.append("\n" * chunk.count("\n"))
        else:
            chunks.append("\n".join(spell_line(release, line) for line in chunk.split("\n")))
    return "// -----\n".join(chunks)


if __name__ == "__main__":
    sys.stdout.write(spell(int(sys.argv[1]), Path(sys.argv[2]).read_text(encoding="utf-8")))
