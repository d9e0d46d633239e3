"""Turns a case's JSON values into a function's arguments, and its answer into text.

A kind is "int", "float", "plain", "any", "nothing", "list" for a linked list, "tree", or a list of
one kind, for a list of those.
"""

from __future__ import annotations

import json
from typing import Any

# A node may be in an answer twice, so only the number of nodes shows a cycle.
MAX_NODES = 3_000_000
NODE_NAMES = {"list": "ListNode", "tree": "TreeNode"}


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


def innermost(kind: Any) -> Any:
    return innermost(kind[0]) if isinstance(kind, list) else kind


class Reader:
    """Reads one case. Nodes are of the solution's own classes, if it declares them."""

    def __init__(self, request: bytes, names: dict[str, Any]) -> None:
        self.values = iter(json.loads("[" + request.decode().strip().replace("\n", ",") + "]"))
        self.names = names
        self.first_tree: list[Any] = []

    def integer(self) -> int:
        return int(next(self.values))

    def arguments(self, kinds: list[Any]) -> list[Any]:
        return [self.decode(next(self.values), kind) for kind in kinds]

    def decode(self, value: Any, kind: Any) -> Any:
        if innermost(kind) in ("int", "plain", "any"):
            return value
        if kind == "list":
            return self.linked_list(value or [])
        if kind == "tree":
            return self.tree(value)
        if value is None:
            return None
        return float(value) if kind == "float" else [self.decode(item, kind[0]) for item in value]

    def linked_list(self, values: list[Any]) -> Any:
        head = None
        make = self.names.get("ListNode", ListNode)
        for val in reversed(values):
            node = make(val)
            node.next, head = head, node
        return head

    def tree(self, value: Any) -> Any:
        # A bare number is the node with that value in the first tree.
        if isinstance(value, int):
            return next(node for node in self.first_tree if node.val == value)
        nodes = []
        make = self.names.get("TreeNode", TreeNode)
        for slot, val in enumerate(value or []):
            if val is not None:
                nodes.append(make(val))
                if slot > 0:
                    setattr(nodes[(slot - 1) // 2], "left" if slot % 2 else "right", nodes[-1])
        self.first_tree = self.first_tree or nodes
        return nodes[0] if nodes else None


def flattened(value: Any) -> list[Any]:
    """A linked list's values, a tree's in level order, or the items of any other collection."""
    if not hasattr(value, "val"):
        return list(value)
    is_tree = hasattr(value, "left")
    nodes = [value]
    values: list[Any] = []
    for node in nodes:
        if len(values) > MAX_NODES:
            raise ValueError("the answer's nodes form a cycle")
        values.append(None if node is None else node.val)
        if node is not None:
            nodes += (node.left, node.right) if is_tree else (node.next,)
    while values and values[-1] is None:
        values.pop()
    return values


def misfit(value: Any, declared: str) -> TypeError:
    return TypeError(f"the answer has a {type(value).__name__} where `{declared}` is declared")


def refusing_nodes(value: Any) -> list[Any]:
    if hasattr(value, "val"):
        raise TypeError(f"the answer has a {type(value).__name__} where no node is declared")
    return list(value)


LENIENT = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=flattened)
STRICT = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=refusing_nodes)


def encode(value: Any, kind: Any, is_strict: bool) -> str:
    """With `is_strict`, as on LeetCode: `None` is an empty list, and a wrong type is an error."""
    if kind == "nothing":
        return "null"
    if kind == "int" and type(value) is int:
        return str(value)
    if is_strict and isinstance(kind, list) and value is None:
        return "[]"
    item = innermost(kind)
    if isinstance(kind, list) and item in ("float", "list", "tree") and value is not None:
        return "[" + ",".join([encode(each, kind[0], is_strict) for each in value]) + "]"
    if kind in ("list", "tree"):
        if value is None:
            return "[]"
        if is_strict and not hasattr(value, "next" if kind == "list" else "left"):
            raise misfit(value, NODE_NAMES[kind])
        return LENIENT.encode(value)
    text = (STRICT if is_strict and item != "any" else LENIENT).encode(value)
    # Only a float is written with a point or a sign of its exponent, or as `Infinity`.
    if is_strict and item == "int" and '"' not in text and any(mark in text for mark in ".+I"):
        raise misfit(0.0, "int")
    # Five decimals, as LeetCode prints, unless that would lose digits.
    if isinstance(value, float) and float(f"{value:.5f}") == value:
        return f"{value:.5f}"
    return text
