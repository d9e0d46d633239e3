"""Runs a copy of a source as if it were the file that it was copied from.

The arguments are the copy, the file, the folder that it may import from, a function's signature
or nothing, and then the program's own.
"""

import os
import sys

copy, path, folder, signature, *arguments = sys.argv[1:]
with open(copy, "rb") as file:
    source = file.read()
code = compile(source, path, "exec", dont_inherit=True)
module = type(sys)("solution" if signature else "__main__")
module.__file__ = path
mode = os.environ.pop("XTASK_SERVE", "")

if signature:
    import xtask_call

    call = xtask_call.Call(signature, source, vars(module))
if mode:
    import xtask_serve

driver = sys.modules["__main__"]
sys.modules[module.__name__] = module
sys.argv = [path, *arguments]
sys.path[:1] = [folder] if folder else []


def run() -> None:
    """The source's own code, and then the call if it is a function."""
    exec(code, vars(module))
    if signature:
        call.answer(sys.argv[1])


# This script's frames must not count against the program's depth of recursion.
sys.setrecursionlimit(sys.getrecursionlimit() + (5 if mode else 3))
if mode:
    xtask_serve.serve(mode, code, run, vars(module))
else:
    run()
