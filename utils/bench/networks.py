"""Three models of real size, op by op, so that one op can be replaced."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Value:
    name: str
    shape: tuple[int, ...]
    element: str

    @property
    def type(self) -> str:
        return f"tensor<{'x'.join([*map(str, self.shape), self.element])}>"


@dataclass(frozen=True)
class Op:
    """In the release-neutral spelling of the tests."""

    result: Value
    name: str
    operands: tuple[Value, ...]
    attributes: str = ""

    def __str__(self) -> str:
        if not self.operands:
            return f"{self.result.name} = tosa.const {self.attributes} : {self.result.type}"
        names = ", ".join(value.name for value in self.operands)
        types = ", ".join(value.type for value in self.operands)
        attributes = f"{{{self.attributes}}} " if self.attributes else ""
        head = f"{self.result.name} = tosa.{self.name} {names}"
        return f"{head} {attributes}: ({types}) -> {self.result.type}"


@dataclass
class Network:
    """Its weights are arguments, and so get seeded values."""

    arguments: list[Value] = field(default_factory=list)
    ops: list[Op] = field(default_factory=list)

    def argument(self, *shape: int, element: str = "f32") -> Value:
        self.arguments.append(Value(f"%a{len(self.arguments)}", shape, element))
        return self.arguments[-1]

    def add(
        self,
        name: str,
        *operands: Value,
        attributes: str = "",
        shape: tuple[int, ...] | None = None,
        element: str | None = None,
    ) -> Value:
        result = Value(
            f"%v{len(self.ops)}",
            operands[0].shape if shape is None else shape,
            element or operands[0].element,
        )
        self.ops.append(Op(result, name, operands, attributes))
        return result

    def scalar(self, value: float, like: Value) -> Value:
        shape = (1,) * len(like.shape)
        return self.add("const", attributes=f"dense<{value}>", shape=shape, element=like.element)

    def text(self, ops: list[Op]) -> str:
        result = self.ops[-1].result
        arguments = ", ".join(f"{value.name}: {value.type}" for value in self.arguments)
        head = f"func.func @main({arguments}) -> {result.type} {{"
        return "\n".join([head, *map(str, ops), f"return {result.name} : {result.type}", "}\n"])


def convolve(net: Network, x: Value, channels: int, accumulator: str) -> Value:
    weight = net.argument(channels, 3, 3, x.shape[3], element=x.element)
    bias = net.argument(channels, element=accumulator)
    shape = (*x.shape[:3], channels)
    pad = "pad = [1, 1, 1, 1]"
    return net.add("conv2d", x, weight, bias, attributes=pad, shape=shape, element=accumulator)


def halve(net: Network, x: Value) -> Value:
    batch, height, width, channels = x.shape
    window = "kernel = [2, 2], stride = [2, 2]"
    shape = (batch, height // 2, width // 2, channels)
    return net.add("max_pool2d", x, attributes=window, shape=shape)


def residual_network() -> Network:
    net = Network()
    x = net.argument(1, 32, 32, 3)
    for channels in (16, 32, 64):
        x = convolve(net, x, channels, "f32")
        for _ in range(2):
            y = convolve(net, x, channels, "f32")
            y = net.add("sub", y, net.argument(1, 1, 1, channels))
            y = net.add("mul", y, net.argument(1, 1, 1, channels))
            y = net.add("clamp", y, attributes="min = 0.0, max = 6.0")
            x = net.add("add", x, y)
        x = halve(net, x)
    return net


def quantized_network() -> Network:
    net = Network()
    x = net.argument(1, 32, 32, 8, element="i8")
    for channels in (16, 16, 32, 32):
        sums = convolve(net, x, channels, "i32")
        sums = net.add("sub", sums, net.argument(1, 1, 1, channels, element="i32"))
        sums = net.add("add", sums, net.scalar(300, sums))
        scale = "multiplier = [1073741824], shift = [40]"
        x = net.add("rescale", sums, attributes=scale, element="i8")
    halve(net, x)
    return net


def normalize(net: Network, x: Value) -> Value:
    def mean(values: Value) -> Value:
        total = net.add("reduce_sum", values, attributes="axis = 2", shape=(*x.shape[:2], 1))
        return net.add("mul", total, net.scalar(1 / x.shape[2], x))

    centred = net.add("sub", x, mean(x))
    variance = net.add("add", mean(net.add("mul", centred, centred)), net.scalar(0.001, x))
    return net.add("mul", centred, net.add("rsqrt", variance))


def project(net: Network, x: Value, width: int) -> Value:
    product = net.add("matmul", x, net.argument(1, x.shape[2], width), shape=(*x.shape[:2], width))
    return net.add("add", product, net.argument(1, 1, width))


def attend(net: Network, x: Value) -> Value:
    _, length, width = x.shape
    packed = project(net, x, 3 * width + 1)
    query, key, value = (
        net.add(
            "slice",
            packed,
            attributes=f"start = [0, 0, {i * width}], size = [1, {length}, {width}]",
            shape=x.shape,
        )
        for i in range(3)
    )
    key = net.add("transpose", key, attributes="perms = [0, 2, 1]", shape=(1, width, length))
    scores = net.add("matmul", query, key, shape=(1, length, length))
    weights = net.add("exp", net.add("mul", scores, net.scalar(width**-0.5, x)))
    total = net.add("reduce_sum", weights, attributes="axis = 2", shape=(1, length, 1))
    weights = net.add("mul", weights, net.add("reciprocal", total))
    return net.add("matmul", weights, value, shape=x.shape)


def gelu(net: Network, x: Value) -> Value:
    cube = net.add("mul", net.add("pow", x, net.scalar(3.0, x)), net.scalar(0.044715, x))
    gate = net.add("tanh", net.add("mul", net.add("add", x, cube), net.scalar(0.79788, x)))
    return net.add(
        "mul", net.add("mul", x, net.scalar(0.5, x)), net.add("add", gate, net.scalar(1.0, x))
    )


def transformer() -> Network:
    net = Network()
    x = net.argument(1, 64, 64)
    for _ in range(2):
        x = net.add("add", x, attend(net, normalize(net, x)))
        x = net.add("add", x, project(net, gelu(net, project(net, normalize(net, x), 256)), 64))
    return net
