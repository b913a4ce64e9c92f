"""Runs `mbi-eval` and `mbi-asym` for the tests in this folder, which `make test-peers` starts.

The tests check the programs against peers, which are tools written by others: python-chess, NumPy
and SciPy.
"""

import json
import subprocess

# These commands get a small hash, which is quick to clear.
ENGINE_COMMANDS = {"run", "deepen", "hunt", "moves", "validate", "playout", "replay", "verify"}


def run(folder, line, *arguments):
    """Runs a command in `folder`, and returns its stdout.

    `line` is split at spaces. The further `arguments` are passed as they are.
    """
    argv = [*line.split(), *arguments, "--quiet"]
    if argv[1] in ENGINE_COMMANDS:
        argv += ["--hash", "16"]
    return subprocess.run(argv, cwd=folder, check=True, stdout=subprocess.PIPE, text=True).stdout


def run_json(folder, line, *arguments):
    """Like `run`, for a command that prints JSON."""
    return json.loads(run(folder, line, *arguments))
