"""Two other engine drivers, which replay a script of the UCI commands that our program sent.

Usage: rivals.py bare|python-chess ENGINE SCRIPT. Prints the engine's best moves, one a line.
"""

import subprocess
import sys
from pathlib import Path

# How many searches our program makes to probe an engine, before it gives the engine any work.
PROBE_SEARCHES = 6
FEN_FIELDS = 6


def bare(program: str, commands: list[str]) -> None:
    """The thinnest possible driver, which sends each command and only waits for its answer."""
    answer_to = {"uci": b"uciok", "isready": b"readyok", "go": b"bestmove"}
    with subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as engine:
        assert engine.stdin and engine.stdout
        for command in commands:
            engine.stdin.write(f"{command}\n".encode())
            if answer := answer_to.get(command.partition(" ")[0]):
                engine.stdin.flush()
                line = next(line for line in engine.stdout if line.startswith(answer))
                if answer == b"bestmove":
                    print(line.split()[1].decode())


def python_chess(program: str, commands: list[str]) -> None:
    """Makes the same searches through python-chess, as its users would, and skips the probe."""
    import chess
    import chess.engine

    board = chess.Board(chess960=True)
    game = 0
    multipv = 1
    searches = 0
    with chess.engine.SimpleEngine.popen_uci(program) as engine:
        for command in commands:
            match command.split():
                case ["setoption", "name", "MultiPV", "value", value]:
                    multipv = int(value)
                case ["setoption", "name", "Hash" | "Threads" | "UCI_ShowWDL" as name, _, value]:
                    engine.configure({name: value})
                case ["ucinewgame"]:
                    game += 1
                case ["position", "fen", *fields] if len(fields) == FEN_FIELDS:
                    board = chess.Board(" ".join(fields), chess960=True)
                case ["position", *_, move] if searches >= PROBE_SEARCHES:
                    board.push_uci(move)
                    # Our self-play checks for the game's end after each move, so this does too.
                    board.outcome(claim_draw=True)
                case ["go", "nodes", nodes]:
                    searches += 1
                    if searches > PROBE_SEARCHES:
                        limit = chess.engine.Limit(nodes=int(nodes))
                        with engine.analysis(board, limit, multipv=multipv, game=game) as analysis:
                            print(analysis.wait().move)


if __name__ == "__main__":
    driver = {"bare": bare, "python-chess": python_chess}[sys.argv[1]]
    driver(sys.argv[2], Path(sys.argv[3]).read_text().splitlines())
