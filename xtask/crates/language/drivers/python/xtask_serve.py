"""Forks a waiting interpreter once for each case, so that every case has fresh globals.

A case that raises an exception gets an empty reply. Any other fault ends the server, and xtask
then tries the case in a process of its own.
"""

from __future__ import annotations

import atexit
import gc
import os
import sys

from xtask_wire import as_reply, serve_batches

# Every module that is loaded makes each fork slower.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType

# The exit code of a child whose program raised an exception.
RAISED = 70

# For a Python before 3.10, which cannot list its standard modules.
USUAL_MODULES = ("bisect", "collections", "functools", "heapq", "itertools", "math", "random", "re")


def scratch_file() -> int:
    if hasattr(os, "memfd_create"):
        return os.memfd_create("served")
    import tempfile

    with tempfile.TemporaryFile() as file:
        return os.dup(file.fileno())


def refill(file: int, content: bytes) -> None:
    os.ftruncate(file, 0)
    os.pwrite(file, content, 0)
    os.lseek(file, 0, os.SEEK_SET)


def import_ahead(code: CodeType) -> None:
    """Loads the standard modules that the code imports, ahead of the forks, to save time."""
    import opcode

    operations = zip(code.co_code[::2], code.co_code[1::2])
    names = {code.co_names[at] for kind, at in operations if kind == opcode.opmap["IMPORT_NAME"]}
    # Past 256 names, an index takes more than one byte.
    if len(code.co_names) <= 256:
        for name in sorted(names & set(getattr(sys, "stdlib_module_names", USUAL_MODULES))):
            try:
                __import__(name)
            except ImportError:
                continue


def run_to_exit(code: CodeType, names: dict[str, object]) -> None:
    """Runs the code, and exits as the interpreter does, without the slow freeing of modules."""
    status = 1
    try:
        try:
            exec(code, names)
        except SystemExit as request:
            if request.code:
                raise
        if "threading" in sys.modules:
            sys.modules["threading"]._shutdown()
        atexit._run_exitfuncs()
        if not sys.stdout.closed:
            sys.stdout.flush()
        names.clear()
        status = 0
    except (MemoryError, RecursionError):
        raise
    except Exception:
        status = RAISED
    finally:
        os._exit(status)


def keep_to_this_core() -> set[int]:
    """Waking another core for a child takes longer than a case. Returns the earlier cores."""
    if sys.platform != "linux" or not hasattr(os, "sched_getaffinity"):
        return set()
    allowed = os.sched_getaffinity(0)
    with open("/proc/self/stat", "rb") as status:
        os.sched_setaffinity(0, {int(status.read().rsplit(b")", 1)[1].split()[36])})
    return allowed


def await_reply(child: int, output: int) -> bytes:
    _, status, usage = os.wait4(child, 0)
    if os.WIFEXITED(status) and os.WEXITSTATUS(status) == RAISED:
        return b""
    if status != 0:
        os._exit(1)
    printed = os.pread(output, os.fstat(output).st_size, 0)
    return as_reply(printed, int((usage.ru_utime + usage.ru_stime) * 1e9), usage.ru_maxrss)


def serve(mode: str, code: CodeType, names: dict[str, object]) -> None:
    import_ahead(code)
    socket, stdin, output = os.dup(0), scratch_file(), scratch_file()
    os.dup2(stdin, 0)
    os.dup2(output, 1)
    # A collection in a child would copy every page that it looks at.
    getattr(gc, "freeze", gc.collect)()

    def replies_to(requests: list[bytes]) -> list[bytes]:
        replies = []
        cores = keep_to_this_core()
        for request in requests:
            refill(stdin, b"" if mode == "seed" else request)
            refill(output, b"")
            child = os.fork()
            if child == 0:
                if mode == "seed":
                    sys.argv.append(request.decode())
                run_to_exit(code, names)
            replies.append(await_reply(child, output))
        if cores:
            os.sched_setaffinity(0, cores)
        return replies

    serve_batches(socket, replies_to)
