"""Finds the engines, and reads their output without any of the project's code."""

import os
import re
import shutil
from dataclasses import dataclass

import chess

INFO = re.compile(
    r"info depth (?P<depth>\d+) .*multipv \d+ score (?P<unit>\w+) (?P<score>-?\d+) "
    r".*?nodes (?P<nodes>\d+) .* pv (?P<pv>.*)"
)


@dataclass
class Info:
    """An `info` line with a score, which is for the side to move."""

    depth: int
    unit: str
    score: int
    is_bound: bool
    nodes: int
    pv: str


def system_stockfish():
    """Returns the command that starts the system's Stockfish."""
    return [shutil.which("stockfish") or "/usr/games/stockfish"]


def stockfish_17_1():
    """Returns the command that starts Stockfish 17.1 as WebAssembly."""
    return ["node", os.environ["STOCKFISH_17_1_JS"]]


def engine_flags(command):
    """Returns the flags that make our programs start an engine with `command`."""
    return ["--engine", command[0], *(f"--engine-arg={argument}" for argument in command[1:])]


def search(engine, board, multi_pv, nodes):
    """Searches `board` afresh with the process `engine`, and returns each `Info` that it prints."""

    def send(*commands):
        print(*commands, sep="\n", file=engine.stdin, flush=True)

    send(
        "setoption name Hash value 16",
        "setoption name UCI_Chess960 value true",
        f"setoption name MultiPV value {multi_pv}",
        "ucinewgame",
        "isready",
    )
    while engine.stdout.readline().strip() != "readyok":
        pass

    moves = " ".join(move.uci() for move in board.move_stack)
    send(f"position fen {board.root().shredder_fen()} moves {moves}", f"go nodes {nodes}")
    infos = []
    while not (line := engine.stdout.readline().strip()).startswith("bestmove"):
        if match := INFO.match(line):
            infos.append(
                Info(
                    depth=int(match["depth"]),
                    unit=match["unit"],
                    score=int(match["score"]),
                    is_bound="bound" in line,
                    nodes=int(match["nodes"]),
                    pv=match["pv"],
                )
            )
    return infos


def last_complete_iteration(infos, multi_pv, nodes):
    """Returns the last set of MultiPV lines that the engine is known to have finished.

    Its scores are exact, of one depth and within the budget, and a deeper iteration followed it.
    """
    deepest = max(info.depth for info in infos)

    def is_complete(lines):
        has_one_depth = len({info.depth for info in lines}) == 1
        return has_one_depth and all(
            not info.is_bound and info.nodes < nodes and info.depth < deepest for info in lines
        )

    iterations = [infos[start : start + multi_pv] for start in range(0, len(infos), multi_pv)]
    return [lines for lines in iterations if is_complete(lines)][-1]


def rated_moves(iteration, board):
    """Returns the moves of an iteration, with the fields that `moves --json` gives them."""
    moves = []
    for info in iteration:
        assert info.unit == "cp"
        uci = info.pv.split()[0]
        moves.append(
            {
                "uci": uci,
                "san": board.san(board.parse_uci(uci)),
                "eval_cp": info.score if board.turn == chess.WHITE else -info.score,
                "loss_cp": iteration[0].score - info.score,
                "pv": info.pv,
            }
        )
    return moves
