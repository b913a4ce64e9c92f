"""Runs our programs for the tests."""

import subprocess

SEARCHING = {"run", "deepen", "hunt", "moves", "validate", "playout", "replay", "verify"}


def run(folder, line, *more):
    words = [*line.split(), *more, "--quiet"]
    if words[1] in SEARCHING:
        words += ["--hash", "16"]
    return subprocess.run(words, cwd=folder, check=True, stdout=subprocess.PIPE, text=True).stdout
