"""The end of torch-mlir's way, which ONNX and PyTorch share."""

from typing import Any

from torch_mlir.ir import Location, MLIRError
from torch_mlir.passmanager import PassManager

from mlir_guard._diff.failure import Failure
from mlir_guard._diff.graph import Lowered, Request

PIPELINES = {
    "linalg": "torch-backend-to-linalg-on-tensors-backend-pipeline",
    "tosa": "torch-backend-to-tosa-backend-pipeline",
}


def finish(module: Any, first: str, request: Request, arguments: tuple[str, ...]) -> Lowered:
    """`first` are the passes that take the imported module to torch-mlir's backend contract."""
    pipeline = f"builtin.module({first},{PIPELINES[request.route]})"
    try:
        module.context.enable_multithreading(False)
        module.operation.verify()
        PassManager.parse(pipeline, module.context).run(module.operation)
    except MLIRError as error:
        said = "\n".join(each.message for each in error.error_diagnostics[:2])
        places = (
            Location.from_attr(each.location.attr, module.context)
            for each in error.error_diagnostics
        )
        raise Failure(
            "failed", said or str(error), tensor=getattr(next(places, None), "name_str", None)
        ) from None
    path = request.path.with_suffix(".mlir")
    with path.open("wb") as file:
        module.operation.print(
            file=file, binary=True, print_generic_op_form=True, enable_debug_info=True
        )
    return Lowered(path, arguments)
