"""Looks at the source on stdin without running it.

`builds PATH MODULE...` fails on a syntax error, or if the source needs one of these modules and it
is not installed. `imports` prints the line and the name of each import that is not standard.
"""

from __future__ import annotations

import ast
import importlib.util
import sys
from collections.abc import Iterator

# The modules whose package has another name.
PACKAGES = {
    "acl_cpp": "acl-cpp-python",
    "atcoder": "ac-library-python",
    "sklearn": "scikit-learn",
    "z3": "z3-solver",
}


def imports(node: ast.AST) -> Iterator[tuple[int, str]]:
    """The line and module of each import, except the optional ones in a `try`."""
    if isinstance(node, ast.Import):
        yield from ((node.lineno, alias.name.split(".")[0]) for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        yield node.lineno, "." * node.level + (node.module or "").split(".")[0]
    elif not (isinstance(node, ast.Try) and node.handlers):
        for child in ast.iter_child_nodes(node):
            yield from imports(child)


def check_builds(source: bytes, path: str, offered: list[str]) -> None:
    try:
        compile(source, path, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        import traceback

        report = "".join(traceback.format_exception_only(type(error), error))
        sys.exit(report if report.startswith("  File") else f'  File "{path}"\n{report}')
    tree = ast.parse(source)
    needed = {name for _, name in imports(tree)}
    # LeetCode imports these for the user.
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    defined = {node.name for node in ast.walk(tree) if isinstance(node, ast.ClassDef)}
    if {"SortedList", "SortedDict", "SortedSet"} & used - defined:
        needed.add("sortedcontainers")
    for name in sorted(needed & set(offered)):
        if importlib.util.find_spec(name) is None:
            package = PACKAGES.get(name, name)
            sys.exit(f"the judge has `{name}` and this machine does not; `pip install {package}`")


def is_standard(name: str) -> bool:
    if sys.version_info >= (3, 10):
        return name in sys.stdlib_module_names
    spec = None if name.startswith(".") else importlib.util.find_spec(name)
    return spec is not None and spec.origin is not None and "-packages" not in spec.origin


def main() -> None:
    source = sys.stdin.buffer.read()
    if sys.argv[1] == "builds":
        import warnings

        warnings.simplefilter("ignore")
        check_builds(source, sys.argv[2], sys.argv[3:])
        return
    for line, name in imports(ast.parse(source)):
        if not is_standard(name):
            print(line, name)


main()
