"""Runs xtask_run.py on a thread with a large stack.

On Windows and macOS, the main thread's stack is a few megabytes whatever the memory limit is, and
a recursion that the judge takes would crash there. The arguments are those of xtask_run.py.
"""

from __future__ import annotations

import os
import sys
import threading

# Python on Windows refuses a stack of 256 MiB or more.
STACK = (255 if sys.platform == "win32" else 512) << 20

set_stack_size = threading.stack_size
failures: list[BaseException] = []


def set_allowed_stack_size(size: int = 0) -> int:
    """A program may ask for a larger stack for its own threads, as it can on the judge."""
    return set_stack_size(min(size, STACK))


def run() -> None:
    path = os.path.join(os.path.dirname(__file__), "xtask_run.py")
    with open(path, "rb") as file:
        code = compile(file.read(), path, "exec", dont_inherit=True)
    try:
        exec(code, {"__name__": "__main__"})
    except BaseException as failure:
        failures.append(failure)


set_stack_size(STACK)
threading.stack_size = set_allowed_stack_size
thread = threading.Thread(target=run)
thread.start()
thread.join()
# An exception or an exit ends the process only from the main thread.
if failures:
    raise failures[0]
