"""Runs a copy of a source as if it were the file that it was copied from.

The arguments are the copy, the file, the folder that it may import from, a function's signature
or nothing, `deep` or nothing, and then the program's own.
"""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from threading import ExceptHookArgs


def end_on_a_threads_exception(failure: ExceptHookArgs) -> None:
    """Python itself would print the exception, and then exit with 0."""
    if failure.exc_value is not None and failure.exc_type is not SystemExit:
        sys.stdout.flush()
        sys.excepthook(failure.exc_type, failure.exc_value, failure.exc_traceback)
        sys.stderr.flush()
        os._exit(1)


def allow_deep_recursion_through_c() -> None:
    """CPython 3.12 and 3.13 count calls through C, as `@cache` makes, against a small limit that
    has no setting. In a thread's state, that count comes right after the usual limit."""
    try:
        import ctypes
    except ImportError:
        return
    usual, marker, fields_searched = sys.getrecursionlimit(), 123_456_789, 20
    ctypes.pythonapi.PyThreadState_Get.restype = ctypes.POINTER(ctypes.c_int)
    state = ctypes.pythonapi.PyThreadState_Get()
    sys.setrecursionlimit(marker)
    for index in range(fields_searched):
        if state[index] == marker:
            state[index + 1] = marker
            break
    sys.setrecursionlimit(usual)


copy, path, folder, signature, depth, *arguments = sys.argv[1:]
with open(copy, "rb") as file:
    source = file.read()
code = compile(source, path, "exec", dont_inherit=True)
module = type(sys)("solution" if signature else "__main__")
module.__file__ = path
mode = os.environ.pop("XTASK_SERVE", "")

if b"thread" in source:
    import threading

    threading.excepthook = end_on_a_threads_exception
if depth and sys.implementation.name == "cpython" and sys.version_info[:2] in ((3, 12), (3, 13)):
    allow_deep_recursion_through_c()
if signature:
    import xtask_call

    call = xtask_call.Call(signature, source, vars(module))
elif mode:
    import xtask_serve

driver = sys.modules["__main__"]
sys.modules[module.__name__] = module
sys.argv = [path, *arguments]
sys.path[:1] = [folder] if folder else []

# The drivers' frames must not count against the program's depth of recursion.
sys.setrecursionlimit(sys.getrecursionlimit() + (7 if signature or mode else 2))
if signature and mode:
    call.serve(code)
elif signature:
    call.answer(code, arguments[0])
elif mode:
    xtask_serve.serve(mode, code, vars(module))
else:
    exec(code, vars(module))
