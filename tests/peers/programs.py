"""Runs our programs for the tests."""

import subprocess


def run(folder, line, *more):
    words = [*line.split(), *more, "--hash", "16", "--quiet"]
    return subprocess.run(words, cwd=folder, check=True, stdout=subprocess.PIPE, text=True).stdout
