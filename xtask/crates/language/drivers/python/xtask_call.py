"""Calls a function or plays a design problem's calls, with what LeetCode would have imported."""

from __future__ import annotations

import contextlib
import json
import os
import sys
import time
from types import CodeType
from typing import Any, NoReturn

from xtask_values import ListNode, Reader, TreeNode, encode
from xtask_wire import answer_batches, as_reply

STARRED = (
    "string re datetime collections heapq bisect copy math random statistics itertools functools "
    "operator io sys json"
)
RECURSION_LIMIT = 550_000

if sys.platform == "win32":

    def max_rss() -> int:
        """Unknown on Windows. The launcher still stops a program that takes too much memory."""
        return 0

else:
    import resource

    def max_rss() -> int:
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def add_prelude(source: bytes, names: dict[str, Any]) -> None:
    modules = STARRED.split()
    lines = [f"from {module} import *" for module in [*modules, "builtins"]]
    lines += [f"import {module}" for module in [*modules, "os"]]
    exec("\n".join([*lines, "from typing import *"]), names)
    if b"Sorted" in source:
        with contextlib.suppress(ImportError):
            exec("import sortedcontainers\nfrom sortedcontainers import *", names)
    names.update(ListNode=ListNode, TreeNode=TreeNode)
    sys.setrecursionlimit(RECURSION_LIMIT)


def reject(why: str) -> NoReturn:
    """How an adapter gives WA. It exits, since the solution might catch an exception."""
    sys.stdout.flush()
    os.write(2, f"\nthe adapter rejects the answer: {why}\n".encode(errors="replace"))
    os._exit(1)


class Call:
    def __init__(self, signature: str, source: bytes, names: dict[str, Any]) -> None:
        self.signature = json.loads(signature)
        self.is_strict = self.signature["prelude"]
        self.names = names
        if self.signature["prelude"]:
            add_prelude(source, names)

    def load(self, solution: CodeType) -> None:
        """Runs the solution's code. The solution and an adapter see each other's names."""
        if self.signature["adapter"] is None:
            exec(solution, self.names)
            return
        copy, path = self.signature["adapter"]
        shared, own = self.names, {**self.names, "__name__": "adapter", "reject": reject}
        with open(copy, "rb") as file:
            exec(compile(file.read(), path, "exec", dont_inherit=True), own)
        for name, value in own.items():
            if not name.startswith("_") and name not in ("Adapter", "reject"):
                shared[name] = value
        exec(solution, shared)
        for name, value in shared.items():
            own.setdefault(name, value)
        self.names = own

    def call_function(self, reader: Reader) -> tuple[int, str]:
        function = self.signature["function"]
        name, kinds, changed = function["name"], function["parameters"], function["changed"]
        arguments = reader.arguments(kinds)
        owner = self.names.get(self.signature["class"])
        started = time.process_time_ns()
        solve = getattr(owner(), name) if owner and hasattr(owner, name) else self.names[name]
        result = solve(*arguments)
        cpu = time.process_time_ns() - started
        returns = function["returns"]
        if result is None and returns == "any" and ("list" in kinds or "tree" in kinds):
            returns = "list"
        text = encode(result, returns, self.is_strict)
        if changed is not None:
            text += "\n" + encode(arguments[changed], kinds[changed], False)
        return cpu, text

    def call_methods(self, reader: Reader) -> tuple[int, str]:
        arguments = reader.arguments(self.signature["function"]["parameters"])
        calls = []
        for _ in range(reader.integer()):
            method = self.signature["methods"][reader.integer()]
            calls.append((method, reader.arguments(method["parameters"])))
        started = time.process_time_ns()
        target = self.names[self.signature["class"]](*arguments)
        results = ["null"]
        for method, given in calls:
            result = getattr(target, method["name"])(*given)
            results.append(encode(result, method["returns"], self.is_strict))
        return time.process_time_ns() - started, f"[{','.join(results)}]"

    def replies_to(self, requests: list[bytes]) -> list[bytes]:
        call = self.call_methods if "methods" in self.signature else self.call_function
        answers = [call(Reader(request, self.names)) for request in requests]
        peak = max_rss()
        return [as_reply(f"{text}\n".encode(errors="replace"), cpu, peak) for cpu, text in answers]

    def answer(self, solution: CodeType, reply_path: str) -> None:
        with open(0, "rb", closefd=False) as stdin:
            request = stdin.read()
        self.load(solution)
        [reply] = self.replies_to([request])
        with open(reply_path, "wb") as file:
            file.write(reply)

    def serve(self, solution: CodeType) -> None:
        """Answers every case in this one process, as LeetCode does."""
        socket = os.dup(0)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        self.load(solution)
        answer_batches(socket, self.replies_to)
