#!/usr/bin/env python3
"""Prints one small function per TOSA op and type, with seeded shapes and parameters.

    random_ops.py RELEASE SEED [ROUNDS]

The output is for spell.py. It keeps to what the release can lower, and clear of
most faults that upstream-faults.mlir shows; the rest need rare values.
"""

import random
import sys

RELEASE, SEED = int(sys.argv[1]), int(sys.argv[2])
ROUNDS = int(sys.argv[3]) if len(sys.argv) > 3 else 1
rng = random.Random(SEED)
FLOATS = ["f32", "f16", "bf16"]
INTEGERS = ["i8", "i16", "i32"]


def tensor(shape, element):
    return f"tensor<{''.join(f'{extent}x' for extent in shape)}{element}>"


def extents(rank, low=1, high=4):
    return [rng.randint(low, high) for _ in range(rank)]


def case(name, inputs, result, **attributes):
    arguments = ", ".join(f"%a{i}: {type_}" for i, type_ in enumerate(inputs))
    operands = ", ".join(f"%a{i}" for i in range(len(inputs)))
    spelled = ", ".join(f"{key} = {value}" for key, value in attributes.items())
    results = result if isinstance(result, list) else [result]
    names = ", ".join(f"%r{i}" for i in range(len(results)))
    types = ", ".join(results)
    elements = [type_[:-1].split("<")[1].split("x")[-1] for type_ in (inputs[0], results[0])]
    listed = f"({types})" if len(results) > 1 else types
    return (
        f"func.func @{name}_{'_'.join(elements)}({arguments}) -> {listed} {{\n"
        f"  {names} = tosa.{name} {operands} {{{spelled}}} : ({', '.join(inputs)}) -> {listed}\n"
        f"  return {names} : {types}\n}}\n"
    )


def zero_points(element, *names):
    return {name: rng.randint(-128, 127) for name in names} if element == "i8" else {}


def unary():
    kinds = {
        "abs": ["i32", "f32"],
        "bitwise_not": [rng.choice(INTEGERS)],
        "clz": ["i32"],
        "logical_not": ["i1"],
        "identity": ["i16"],
    }
    approximated = ["cos", "sin", "erf", "exp", "log", "reciprocal", "rsqrt", "sigmoid", "tanh"]
    for name in ["ceil", "floor", *approximated]:
        kinds[name] = [rng.choice(FLOATS)]
    for name, elements in kinds.items():
        for element in elements:
            type_ = tensor([4, 8], element)
            yield case(name, [type_], type_)
    for element in ["i8", "i32", "f32"]:
        type_ = tensor([4, 8], element)
        yield case("negate", [type_], type_, **zero_points(element, "input_zp", "output_zp"))
    for element, low, high in [("i8", -7, 90), ("i16", -300, 5), ("f32", -0.5, 6.0)]:
        type_ = tensor([4, 8], element)
        yield case("clamp", [type_], type_, min=low, max=high)


def broadcasting(name, elements, result, **attributes):
    shape = extents(3, 2)
    shapes = [shape] + [[rng.choice([1, e, e]) for e in shape] for _ in elements[1:]]
    rng.shuffle(shapes)
    return case(name, list(map(tensor, shapes, elements)), tensor(shape, result), **attributes)


def binary():
    for name in ["add", "sub", "maximum", "minimum", "mul"]:
        for element in ["i32", rng.choice(FLOATS)]:
            yield broadcasting(name, [element] * 2, element)
    for name in ["equal", "greater", "greater_equal"]:
        for element in ["i32", rng.choice(FLOATS)]:
            yield broadcasting(name, [element] * 2, "i1")
    for name in ["and", "or", "xor"]:
        element = rng.choice(INTEGERS)
        yield broadcasting(f"bitwise_{name}", [element] * 2, element)
        yield broadcasting(f"logical_{name}", ["i1"] * 2, "i1")
    element = rng.choice(INTEGERS)
    for name in ["logical_left_shift", "logical_right_shift"]:
        yield broadcasting(name, [element] * 2, element)
    for rounds in ["false", "true"] if RELEASE >= 21 else ["false"]:
        yield broadcasting("arithmetic_right_shift", [element] * 2, element, round=rounds)
    yield broadcasting("intdiv", ["i32"] * 2, "i32")
    yield broadcasting("pow", ["f32"] * 2, "f32")
    yield broadcasting("mul", [rng.choice(["i8", "i16"])] * 2, "i32")
    yield broadcasting("mul", ["i32"] * 2, "i32", shift=rng.randint(2, 31))
    yield broadcasting("select", ["i1", "f32", "f32"], "f32")
    yield case("table", [tensor([32], "i8"), tensor([256], "i8")], tensor([32], "i8"))
    yield case("table", [tensor([32], "i16"), tensor([513], "i16")], tensor([32], "i32"))
    yield case("add", [tensor("??", "f32")] * 2, tensor("??", "f32"))


def conversions():
    elements = ["i1", *INTEGERS, *FLOATS]
    for source in elements:
        allowed = [
            target
            for target in elements
            if target != source
            and {source, target} != {"f16", "bf16"}
            and not ("i1" in (source, target) and "f" in source + target)
        ]
        for target in rng.sample(allowed, 2):
            yield case("cast", [tensor([48], source)], tensor([48], target))
    for source, target in [("i8", "i8"), ("i32", "i8"), ("i16", "i32"), ("i48", "i16")]:
        channels = rng.choice([1, 4])
        scale32 = source != "i48"
        bits = 30 if scale32 else 14
        yield case(
            "rescale",
            [tensor([8, 4], source)],
            tensor([8, 4], target),
            multiplier=extents(channels, 1 << bits, (2 << bits) - 1),
            shift=extents(channels, bits - 2, bits + 6),
            scale32=str(scale32).lower(),
            per_channel=str(channels > 1).lower(),
            double_round=rng.choice(["true", "false"]) if scale32 else "false",
            **zero_points(source, "input_zp"),
            **zero_points(target, "output_zp"),
        )


def reductions():
    kinds = [("all", "i1"), ("any", "i1"), ("product", "f32"), ("sum", "i32")]
    kinds += [("sum", rng.choice(FLOATS)), ("max", "i8"), ("min", "i32")]
    kinds += [("max", "f32"), ("min", "f16")]
    for name, element in kinds:
        shape, axis = extents(3, 2), rng.randrange(3)
        reduced = [1 if i == axis else extent for i, extent in enumerate(shape)]
        yield case(f"reduce_{name}", [tensor(shape, element)], tensor(reduced, element), axis=axis)
    for name, element in kinds[:4]:
        yield case(f"reduce_{name}", [tensor([2, "?"], element)], tensor([2, 1], element), axis=1)
    for element in ["i8", "f32"]:
        shape, axis = extents(3, 2), rng.randrange(3)
        rest = shape[:axis] + shape[axis + 1 :]
        yield case("argmax", [tensor(shape, element)], tensor(rest, "i32"), axis=axis)


def window(axes, dilates):
    """Input extents, output extents, kernel, and the attributes that connect them."""
    kernel, stride, output = extents(axes, 1, 3), extents(axes, 1, 2), extents(axes, 3, 4)
    dilation = extents(axes, 1, 2 if dilates else 1)
    pad = [rng.randrange(min(k, 2)) for k in kernel for _ in range(2)]
    size = [
        (output[i] - 1) * stride[i] + (kernel[i] - 1) * dilation[i] + 1 - sum(pad[2 * i :][:2])
        for i in range(axes)
    ]
    attributes = {"pad": pad, "stride": stride} | ({"dilation": dilation} if dilates else {})
    return size, output, kernel, attributes


def windows():
    for element, wide in [("f32", "f32"), ("i8", "i32")]:
        for name, axes in [("conv2d", 2), ("conv3d", 3), ("depthwise_conv2d", 2)]:
            size, output, kernel, attributes = window(axes, dilates=True)
            batch, channels, filters = extents(3, 1, 3)
            weight = [filters, *kernel, channels]
            if name == "depthwise_conv2d":
                weight, filters = [*kernel, channels, filters], channels * filters
            inputs = [tensor([batch, *size, channels], element), tensor(weight, element)]
            yield case(
                name,
                [*inputs, tensor([filters], wide)],
                tensor([batch, *output, filters], wide),
                **attributes,
                **zero_points(element, "input_zp", "weight_zp"),
            )
        for name in ["avg_pool2d", "max_pool2d"]:
            size, output, kernel, attributes = window(2, dilates=False)
            if name == "avg_pool2d":
                attributes |= zero_points(element, "input_zp", "output_zp")
            types = [tensor([2, *shape, 2], element) for shape in (size, output)]
            yield case(name, types[:1], types[1], kernel=kernel, **attributes)

        size, kernel, stride = extents(2, 2, 3), extents(2, 2, 3), extents(2, 1, 2)
        pad = extents(4, 0, 1)
        output = [(size[i] - 1) * stride[i] + kernel[i] + sum(pad[2 * i :][:2]) for i in range(2)]
        yield case(
            "transpose_conv2d",
            [tensor([1, *size, 2], element), tensor([3, *kernel, 2], element), tensor([3], wide)],
            tensor([1, *output, 3], wide),
            out_pad=pad,
            stride=stride,
            **zero_points(element, "input_zp", "weight_zp"),
        )


def products():
    for element, wide in [("f32", "f32"), ("f16", "f32"), ("i8", "i32"), ("i16", "i48")]:
        n, h, c, w = extents(4, 1, 6)
        inputs = [tensor([n, h, c], element), tensor([n, c, w], element)]
        yield case(
            "matmul", inputs, tensor([n, h, w], wide), **zero_points(element, "a_zp", "b_zp")
        )
    inputs = [tensor([1, 2, "?"], "f32"), tensor([1, "?", 3], "f32")]
    yield case("matmul", inputs, tensor([1, 2, 3], "f32"))
    if RELEASE < 21:
        inputs = [tensor([2, 5], "f32"), tensor([3, 5], "f32"), tensor([3], "f32")]
        yield case("fully_connected", inputs, tensor([2, 3], "f32"))
    shape = [2, rng.choice([1, 2, 4]), rng.choice([2, 4, 8])]
    image, half = tensor(shape, "f32"), tensor([*shape[:2], shape[2] // 2 + 1], "f32")
    yield case("rfft2d", [image], [half] * 2)
    yield case("fft2d", [image] * 2, [image] * 2, inverse=rng.choice(["true", "false"]))


def layout():
    element = rng.choice(["i1", "i16", "f32"])
    shape, axis = extents(3, 2), rng.randrange(3)
    source = tensor(shape, element)

    def moved(name, target, **attributes):
        return case(name, [source], tensor(target, element), **attributes)

    perms, multiples, padding = rng.sample(range(3), 3), extents(3, 1, 2), extents(6, 0, 2)
    start = [rng.randrange(extent) for extent in shape]
    size = [rng.randint(1, extent - first) for extent, first in zip(shape, start, strict=True)]
    yield moved("reverse", shape, axis=axis)
    yield moved("transpose", [shape[i] for i in perms], perms=perms)
    yield moved("tile", [shape[i] * multiples[i] for i in range(3)], multiples=multiples)
    yield moved("pad", [shape[i] + sum(padding[2 * i :][:2]) for i in range(3)], padding=padding)
    yield moved("slice", size, start=start, size=size)
    yield moved("reshape", [shape[1], shape[0] * shape[2]], shape=[shape[1], -1])
    doubled = [extent * (2 if i == axis else 1) for i, extent in enumerate(shape)]
    yield case("concat", [source] * 2, tensor(doubled, element), axis=axis)
    values, indices, rows = (
        tensor([2, 8, 3], "f32"),
        tensor([2, 4], "i32"),
        tensor([2, 4, 3], "f32"),
    )
    yield case("gather", [values, indices], rows)
    yield case("scatter", [values, indices, rows], values)


def resizes():
    kinds = [("NEAREST_NEIGHBOR", "i8", "i8"), ("NEAREST_NEIGHBOR", "f32", "f32")]
    for mode, element, wide in [*kinds, ("BILINEAR", "i8", "i32"), ("BILINEAR", "f32", "f32")]:
        size, scale, offset, border, output = extents(2, 2), [], [], [], []
        for extent in size:
            numerator, denominator = rng.randint(2, 6), rng.randint(1, 2)
            offset.append(rng.randint(0 if wide == "i32" else -1, 1))
            travel = (extent - 1) * numerator - offset[-1]
            border.append(-travel % denominator)
            output.append((travel + border[-1]) // denominator + 1)
            scale += [numerator, denominator]
        types = tensor([1, *size, 2], element), tensor([1, *output, 2], wide)
        yield case(
            "resize", types[:1], types[1], scale=scale, offset=offset, border=border, mode=mode
        )


FAMILIES = [unary, binary, conversions, reductions, windows, products, layout, resizes]
print("// -----\n".join(text for family in FAMILIES * ROUNDS for text in family()))
