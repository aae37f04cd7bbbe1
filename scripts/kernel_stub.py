"""Write the type stub of the compiled kernel, docstrings included, from its own source."""

import ast
import subprocess
import sys
from pathlib import Path

KERNEL = Path(__file__).parent.parent / "src" / "kingsafe" / "kernel"
CLASSES = {
    "Position": "values/position.py",
    "SquareSet": "values/square_set.py",
    "Move": "values/move.py",
    "Board": "board/board.py",
}
PYTHON_TYPES = {
    "Text": "str",
    "Integer": "int",
    "i32": "int",
    "i64": "int",
    "u64": "int",
    "bint": "bool",
    "CheckedMove": "Move",
    "Pieces": "dict[Position, Piece]",
    "Positions": "list[Position]",
}
C_ONLY = {"__cinit__", "__dealloc__", "__repr__", "__str__"}
OPERATORS = {"__eq__", "__lt__", "__le__", "__gt__", "__ge__", "__contains__"}
OPERATORS |= {f"__{side}{name}__" for name in ("and", "or", "xor", "sub") for side in ("", "r")}
KEEPING_THE_SUBCLASS = {"empty", "copy", "root", "mirror"}
HEADER = """\
# Written by scripts/kernel_stub.py; edit the source and run `make stubs`.

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, Self, final

from typing_extensions import disjoint_base

from kingsafe.errors import IllegalMoveError
from kingsafe.kernel.board.playouts import Playouts
from kingsafe.rules.color import Color
from kingsafe.rules.outcome import Outcome
from kingsafe.rules.pieces import Piece
from kingsafe.rules.variant import Variant

__all__ = ["MAX_PERFT_DEPTH", "Board", "Move", "Position", "SquareSet"]

MAX_PERFT_DEPTH: int
"""


class PythonTypes(ast.NodeTransformer):
    def visit_Name(self, node: ast.Name) -> ast.Name:
        return ast.Name(PYTHON_TYPES.get(node.id, node.id))


def without_body(method: ast.FunctionDef) -> ast.FunctionDef:
    method.body = method.body[:1] if ast.get_docstring(method) else [ast.Expr(ast.Constant(...))]
    method.decorator_list = [
        decorator for decorator in method.decorator_list if not isinstance(decorator, ast.Call)
    ]
    return method


def stub_class(name: str, file: str) -> str:
    tree = ast.parse((KERNEL / file).read_text(encoding="utf-8"))
    source = next(node for node in tree.body if getattr(node, "name", None) == name)
    assert isinstance(source, ast.ClassDef)
    methods = [node for node in source.body if isinstance(node, ast.FunctionDef)]
    names = {method.name for method in methods}
    # A class's docstring opens with its signature, which is how `inspect` finds a compiled one.
    _, _, about = (ast.get_docstring(source, clean=False) or "").partition("\n--\n\n")
    body: list[ast.stmt] = [ast.Expr(ast.Constant(about.lstrip()))]
    for node in source.body:
        if isinstance(node, ast.Assign):
            body += ast.parse(f"{ast.unparse(node.targets[0])}: ClassVar[int]").body
    if "__hash__" not in names:
        body += ast.parse("__hash__: ClassVar[None]").body
    for method in methods:
        if method.name == "__cinit__" and "__init__" not in names:
            method.name, method.args.args[0].arg, method.returns = (
                "__new__",
                "cls",
                ast.Name("Self"),
            )
        if method.name in KEEPING_THE_SUBCLASS:
            method.returns = ast.Name("Self")
        if method.name in OPERATORS:
            method.args.posonlyargs, method.args.args = method.args.args, []
        if method.name not in C_ONLY:
            body.append(without_body(method))
    is_final = any(ast.unparse(decorator) == "final" for decorator in source.decorator_list)
    source.decorator_list = [ast.Name("final" if is_final else "disjoint_base")]
    source.body = body
    text = ast.unparse(PythonTypes().visit(source))
    return text.replace("ClassVar[None]", "ClassVar[None]  # type: ignore[assignment]")


def stub_functions(file: str) -> list[str]:
    tree = ast.parse((KERNEL / file).read_text(encoding="utf-8"))
    functions = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
    return [ast.unparse(PythonTypes().visit(without_body(node))) for node in functions]


def stub() -> str:
    classes = [stub_class(name, file) for name, file in CLASSES.items()]
    text = "\n".join([HEADER, *classes, *stub_functions("board/internal.py")])
    return formatted(text, KERNEL / "core.pyi")


def formatted(text: str, path: Path) -> str:
    for job in (["check", "--select=I", "--fix"], ["format"]):
        command = [sys.executable, "-m", "ruff", *job, "--stdin-filename", str(path)]
        text = subprocess.run(
            command, input=text, capture_output=True, text=True, check=True
        ).stdout
    return text


if __name__ == "__main__":
    (KERNEL / "core.pyi").write_text(stub(), encoding="utf-8")
