"""A compiled model, and saving and loading it."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path

from mlir_guard import _saved
from mlir_guard._errors import UnknownFunctionError, file_errors
from mlir_guard._files import refuse_overwriting, replace_file
from mlir_guard._function import Function
from mlir_guard._library import Library
from mlir_guard._source import as_path, file_of


class Model(Mapping[str, Function]):
    """The public functions of a module, by name. `compile` and `load` make one."""

    def __init__(self, code: bytes, ir: object = None) -> None:
        self._code = code
        source = file_of(ir)
        self._source = Path(os.path.realpath(source)) if source else None
        library = Library(code)
        functions = (Function(library, entry) for entry in library.functions)
        self._functions = {function.name: function for function in functions}

    def __getitem__(self, name: str) -> Function:
        try:
            return self._functions[name]
        except (KeyError, TypeError):
            known = ", ".join(map(repr, self))
            raise UnknownFunctionError(
                f"the model has no public function {name!r}; it has {known}"
            ) from None

    def __iter__(self) -> Iterator[str]:
        return iter(self._functions)

    def __len__(self) -> int:
        return len(self._functions)

    def __repr__(self) -> str:
        return f"<Model of {', '.join(map(repr, self))}>"

    def __reduce__(self) -> tuple[type["Model"], tuple[bytes, Path | None]]:
        return Model, (self._code, self._source)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the model for `load`, but never over its source. A failure changes no file."""
        refuse_overwriting([as_path(path)], [self._source] if self._source else [])
        with replace_file(as_path(path)) as file:
            file.write(_saved.pack(self._code))


def load(path: str | os.PathLike[str]) -> Model:
    """Reads a saved model, without guard-opt. It is machine code: load only what you trust."""
    source = as_path(path)
    with file_errors("read", source):
        data = source.read_bytes()
    return Model(_saved.unpack(data, str(source)))
