"""python-chess reads opening trees and classical books as they are meant."""

import io
import re
import subprocess
from pathlib import Path

import chess
import chess.engine
import chess.pgn
import pytest
from boards import board_of
from engines import engine_flags, stockfish_17_1, system_stockfish
from programs import run, run_json


def descendants(node):
    """Yields every node below a node of a PGN game, in all its variations."""
    for child in node.variations:
        yield child
        yield from descendants(child)


# In each of these positions, a side can castle at once.
@pytest.mark.parametrize(
    ("white", "black", "after"),
    [(3, 3, ""), (113, 113, "e4 e5 Ng3 Ng6"), (123, 3, ""), (518, 3, "e4 e5 Nf3 d6 Be2")],
)
def test_a_tree_s_pgn_and_book_hold_the_moves_of_its_json(tmp_path, white, black, after):
    command = f"mbi-asym moves {white}/{black} --tree 40 --nodes 6k"
    tree = run_json(tmp_path, f"{command} --json -o tree.pgn", "--after", after)["tree"]
    run(tmp_path, f"{command} -o leaves.epd", "--after", after)

    moves_in_json = {}
    for position in tree:
        board = board_of(white, black)
        for uci in position["after"].split():
            board.push_uci(uci)
        moves_in_json[board.epd()] = [(move["uci"], move["eval_cp"]) for move in position["moves"]]
    assert len(moves_in_json) == 40

    game = chess.pgn.read_game(io.StringIO((tmp_path / "tree.pgn").read_text()))
    assert not game.errors
    root = game
    for _ in after.split():
        root = root.next()
    nodes = [root, *descendants(root)]
    moves_in_pgn = {
        node.board().epd(): [
            (child.move.uci(), child.eval().white().score()) for child in node.variations
        ]
        for node in nodes
        if node.variations
    }
    assert moves_in_pgn == moves_in_json
    assert any(node.san().startswith("O-O") for node in nodes[1:])

    leaves = {node.board().epd() for node in nodes} - set(moves_in_pgn)
    lines = (tmp_path / "leaves.epd").read_text().splitlines()
    book = [chess.Board.from_epd(line, chess960=True)[0].epd() for line in lines]
    assert sorted(book) == sorted(leaves)


def test_an_engine_without_chess960_castles_from_a_classical_book(tmp_path):
    book = run(tmp_path, "mbi-eval export --white R???K??R --castling KQkq").splitlines()
    castlings = 0
    with chess.engine.SimpleEngine.popen_uci(system_stockfish()) as engine:
        for line in book:
            board, _ = chess.Board.from_epd(line)
            assert not board.chess960
            assert board.is_valid()
            while board.ply() < 30 and not board.is_game_over():
                move = engine.play(board, chess.engine.Limit(nodes=1000)).move
                castlings += board.is_castling(move)
                board.push(move)
    assert castlings >= len(book)


def test_the_guide_shows_the_tree_that_stockfish_17_1_gives(tmp_path):
    guide = (Path(__file__).parents[2] / "docs/guide.md").read_text()
    command, shown = re.search(r"```text\n\$ (.*?--tree.*?)\n(.*?)```", guide, re.DOTALL).groups()

    argv = [*command.split(), *engine_flags(stockfish_17_1())]
    printed = subprocess.check_output(argv, cwd=tmp_path, text=True)
    # The paragraphs below the tree name the engine, whose WebAssembly build has a longer name.
    assert printed.partition("Main line")[0] == shown.partition("Main line")[0]
