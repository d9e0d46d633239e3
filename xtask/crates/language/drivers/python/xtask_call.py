"""Calls a function or plays a design problem's calls, with what LeetCode would have imported."""

from __future__ import annotations

import contextlib
import json
import resource
import struct
import sys
import time
from collections.abc import Iterator
from typing import Any

STARRED = (
    "string re datetime collections heapq bisect copy math random statistics itertools functools "
    "operator io sys json"
)
RECURSION_LIMIT = 550_000


class ListNode:
    def __init__(self, val: Any = 0, next: ListNode | None = None) -> None:
        self.val = val
        self.next = next


class TreeNode:
    def __init__(
        self, val: Any = 0, left: TreeNode | None = None, right: TreeNode | None = None
    ) -> None:
        self.val = val
        self.left = left
        self.right = right


def add_prelude(source: bytes, names: dict[str, Any]) -> None:
    modules = STARRED.split()
    lines = [f"from {module} import *" for module in [*modules, "builtins"]]
    lines += [f"import {module}" for module in modules]
    exec("\n".join([*lines, "from typing import *"]), names)
    if b"Sorted" in source:
        with contextlib.suppress(ImportError):
            exec("import sortedcontainers\nfrom sortedcontainers import *", names)
    names.update(ListNode=ListNode, TreeNode=TreeNode)
    sys.setrecursionlimit(RECURSION_LIMIT)


def flattened(value: Any) -> list[Any]:
    """A linked list's values, a tree's in level order, or the items of any other collection."""
    if not hasattr(value, "val"):
        return list(value)
    is_tree = hasattr(value, "left")
    # A node may be in an answer twice, so only a count tells of a cycle.
    nodes = [value]
    values: list[Any] = []
    for node in nodes:
        if len(values) > 3_000_000:
            raise ValueError("the answer's nodes form a cycle")
        values.append(None if node is None else node.val)
        if node is not None:
            nodes += (node.left, node.right) if is_tree else (node.next,)
    while values and values[-1] is None:
        values.pop()
    return values


ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=flattened)


def encode(value: Any, kind: Any) -> str:
    if kind == "nothing":
        return "null"
    if isinstance(kind, list) and value is not None:
        return "[" + ",".join(encode(item, kind[0]) for item in value) + "]"
    if value is None and kind in ("list", "tree"):
        return "[]"
    # Five decimals, as LeetCode prints, unless that would lose digits.
    if isinstance(value, float) and float(f"{value:.5f}") == value:
        return f"{value:.5f}"
    return ENCODER.encode(value)


class Call:
    def __init__(self, signature: str, source: bytes, names: dict[str, Any]) -> None:
        self.signature = json.loads(signature)
        self.names = names
        self.first_tree: list[Any] = []
        if self.signature["prelude"]:
            add_prelude(source, names)

    def decode(self, value: Any, kind: Any) -> Any:
        if isinstance(kind, list):
            return [self.decode(item, kind[0]) for item in value]
        if kind == "float":
            return float(value)
        if kind == "list":
            head = None
            for val in reversed(value or []):
                node = self.names.get("ListNode", ListNode)(val)
                node.next, head = head, node
            return head
        return self.decode_tree(value) if kind == "tree" else value

    def decode_tree(self, value: Any) -> Any:
        # A bare number is the node with that value in the first tree.
        if isinstance(value, int):
            return next(node for node in self.first_tree if node.val == value)
        nodes = []
        for slot, val in enumerate(value or []):
            if val is not None:
                nodes.append(self.names.get("TreeNode", TreeNode)(val))
                if slot > 0:
                    setattr(nodes[(slot - 1) // 2], "left" if slot % 2 else "right", nodes[-1])
        self.first_tree = self.first_tree or nodes
        return nodes[0] if nodes else None

    def arguments(self, function: dict[str, Any], values: Iterator[Any]) -> list[Any]:
        return [self.decode(next(values), kind) for kind in function["parameters"]]

    def call_function(self, values: Iterator[Any]) -> tuple[int, str]:
        function = self.signature["function"]
        name, kinds, changed = function["name"], function["parameters"], function["changed"]
        arguments = self.arguments(function, values)
        owner = self.names.get("Solution")
        started = time.process_time_ns()
        solve = getattr(owner(), name) if owner and hasattr(owner, name) else self.names[name]
        result = solve(*arguments)
        cpu = time.process_time_ns() - started
        returns = function["returns"]
        if result is None and returns == "plain" and ("list" in kinds or "tree" in kinds):
            returns = "list"
        lines = [encode(result, returns)]
        if changed is not None:
            lines.append(encode(arguments[changed], kinds[changed]))
        return cpu, "\n".join(lines)

    def call_methods(self, values: Iterator[Any]) -> tuple[int, str]:
        arguments = self.arguments(self.signature["function"], values)
        calls = []
        for _ in range(next(values)):
            method = self.signature["methods"][next(values)]
            calls.append((method, self.arguments(method, values)))
        started = time.process_time_ns()
        target = self.names[self.signature["class"]](*arguments)
        results = ["null"]
        for method, given in calls:
            results.append(encode(getattr(target, method["name"])(*given), method["returns"]))
        return time.process_time_ns() - started, f"[{','.join(results)}]"

    def answer(self, reply_path: str) -> None:
        with open(0, "rb", closefd=False) as request:
            values = iter(json.loads(b"[" + request.read().strip().replace(b"\n", b",") + b"]"))
        call = self.call_methods if "class" in self.signature else self.call_function
        cpu, text = call(values)
        answer = f"{text}\n".encode(errors="replace")
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        peak *= 1 if sys.platform == "darwin" else 1024
        with open(reply_path, "wb") as reply:
            reply.write(answer + struct.pack("<QQQ", cpu, peak, len(answer)))
