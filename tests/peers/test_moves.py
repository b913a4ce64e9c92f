"""Rated moves equal a plain reading of the engine's output, and facts equal python-chess's."""

import csv
import gzip
import io
import json
import os
import random
import re
import shutil
import subprocess
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import chess
import chess.pgn
import pytest
from programs import run

NODES = 30_000
INFO = re.compile(r"info depth (\d+) .*multipv (\d+) score (\w+) (-?\d+) .*?nodes (\d+) .* pv (.*)")


def board_of(white, black):
    ranks = [chess.Board.from_chess960_pos(sp).board_fen().split("/") for sp in (black, white)]
    return chess.Board("/".join(ranks[0][:4] + ranks[1][4:]) + " w KQkq - 0 1", chess960=True)


def engine_command(version):
    if version == "17.1":
        return ["node", os.environ["STOCKFISH_17_1_JS"]]
    return [shutil.which("stockfish") or "/usr/games/stockfish"]


def output_of(engine, board, lines, nodes):
    moves = " ".join(move.uci() for move in board.move_stack)
    commands = [
        "setoption name Hash value 16",
        "setoption name UCI_Chess960 value true",
        f"setoption name MultiPV value {lines}",
        "ucinewgame",
        "isready",
    ]
    print(*commands, sep="\n", file=engine.stdin, flush=True)
    while engine.stdout.readline().strip() != "readyok":
        pass
    position = f"position fen {board.root().shredder_fen()} moves {moves}"
    print(position, f"go nodes {nodes}", sep="\n", file=engine.stdin, flush=True)
    while not (line := engine.stdout.readline().strip()).startswith("bestmove"):
        yield line


def read_plainly(output, board, lines, nodes):
    """The last exact set at one depth, below the budget, that a deeper iteration followed."""
    printed = [(found, "bound" in line) for line in output if (found := INFO.match(line))]
    sets = [printed[at : at + lines] for at in range(0, len(printed), lines)]
    deepest = max(int(found[1]) for found, _ in printed)
    last = [
        [found for found, _ in one]
        for one in sets
        if len({found[1] for found, _ in one}) == 1
        and all(not bound and int(f[5]) < nodes and int(f[1]) < deepest for f, bound in one)
    ][-1]
    moves = []
    for found in last:
        assert found[3] == "cp"
        uci, own = found[6].split()[0], int(found[4])
        value = own if board.turn == chess.WHITE else -own
        san = board.san(board.parse_uci(uci))
        moves.append([uci, san, value, int(last[0][4]) - own, found[6]])
    return int(last[0][1]), moves


def assert_as_the_engine_says(command, cases):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as engine:
        for board, lines, found in cases:
            nodes, fields = found["nodes"], ["uci", "san", "eval_cp", "loss_cp", "pv"]
            ours = found["depth"], [[move[name] for name in fields] for move in found["moves"]]
            assert ours == read_plainly(output_of(engine, board, lines, nodes), board, lines, nodes)
    assert len(cases) >= 30


@pytest.mark.parametrize("version", ["the system's", "17.1"])
def test_fifty_analyses_equal_the_engine_s_output(tmp_path, version):
    command, draws = engine_command(version), random.Random(13)
    flags = ["--engine", command[0], *(f"--engine-arg={arg}" for arg in command[1:])]
    starts = sorted(draws.sample(range(960), 44))
    run(tmp_path, f"mbi-eval moves --nodes {NODES} --sp {','.join(map(str, starts))}", *flags)
    stored = json.loads(run(tmp_path, "mbi-eval export --format moves"))
    cases = [(board_of(sp, sp), 5, found) for sp, found in zip(starts, stored, strict=True)]
    for plies, lines in enumerate([99, 3, 1, 5, 2, 8]):
        white, black = draws.sample(range(960), 2)
        board = board_of(white, black)
        for _ in range(plies):
            board.push(draws.choice(list(board.legal_moves)))
        after = board.root().variation_san(board.move_stack)
        line = f"mbi-asym moves {white}/{black} --nodes {NODES} --lines {lines} --json"
        found = json.loads(run(tmp_path, line, "--after", after, *flags))
        cases.append((board, min(lines, board.legal_moves.count()), found))

    assert_as_the_engine_says(command, cases)


def test_thirty_built_in_replies_equal_the_engine_s_output(tmp_path):
    stored, cases = json.loads(run(tmp_path, "mbi-eval export --format replies")), []
    # The last stage would take minutes here, and `verify` is tested on it.
    stored = [found for found in stored if found["nodes"] <= 2_000_000]
    for found in random.Random(13).sample(stored, 30):
        board = board_of(*map(int, found["pair"].split("/")))
        board.push_uci(found["after"])
        cases.append((board, 3, found))
    assert_as_the_engine_says(engine_command("17.1"), cases)


def analyses_in(journal):
    for line in journal.splitlines():
        record = json.loads(line)["record"]["analysis"]
        yield int(record["pair"].split("/")[0]), record["analysis"]


def weighted_mean(searches):
    return sum(cp * nodes**0.5 for nodes, cp in searches) / sum(nodes**0.5 for nodes, _ in searches)


def test_built_in_values_are_the_weighted_means_of_the_packed_searches(tmp_path):
    data = Path(__file__).parents[2] / "crates/chess960-balance/data"
    own, replies = defaultdict(list), defaultdict(lambda: defaultdict(list))
    for sp, found in analyses_in(gzip.decompress((data / "moves/journal.jsonl.gz").read_bytes())):
        for line in found["best"]:
            own[sp, line["pv"].split()[0]].append((found["nodes"], line["score"]))
    journal = gzip.decompress((data / "replies/journal.jsonl.gz").read_bytes())
    for sp, found in analyses_in(journal):
        replies[sp][found["after"]].append((found["nodes"], found["best"][0]["score"]))

    advice = json.loads(run(tmp_path, "mbi-eval export --format moves"))
    summary = csv.DictReader((data / "summary/moves.csv").read_text().splitlines())
    for sp, found, row in zip(range(960), advice, summary, strict=True):
        for move in found["moves"]:
            mean = weighted_mean(own[sp, move["uci"]] + replies[sp][move["uci"]])
            assert move["eval_cp"] == pytest.approx(mean, abs=0.5001), sp
        highest = max(map(weighted_mean, replies[sp].values()))
        assert int(row["replies_cp"]) == pytest.approx(highest, abs=0.5001), sp


def castling_by_trial(start, colour, rook):
    """Finds what a castling needs by asking python-chess whether it is legal."""
    board = start.copy()
    board.turn = colour
    king = board.king(colour)
    move, first_move = chess.Move(king, rook), board.is_legal(chess.Move(king, rook))
    rank = chess.SquareSet(chess.BB_RANKS[chess.square_rank(king)])
    others = [square for square in rank if square not in (king, rook)]
    for square in others:
        board.remove_piece_at(square)
    clear = []
    for square in others:
        blocked = board.copy()
        blocked.set_piece_at(square, chess.Piece(chess.KNIGHT, colour))
        if not blocked.is_legal(move):
            clear.append(chess.square_name(square))
    side = "kingside" if board.is_kingside_castling(move) else "queenside"
    board.push(move)
    king_to, (rook_to,) = board.king(colour), board.pieces(chess.ROOK, colour)
    methods = {(king, rook_to): "rook", (king_to, rook): "king", (rook, king): "swap"}
    squares = {"king_from": king, "king_to": king_to, "rook_from": rook, "rook_to": rook_to}
    return {
        "colour": chess.COLOR_NAMES[colour],
        "side": side,
        **{name: chess.square_name(square) for name, square in squares.items()},
        "method": methods.get((king_to, rook_to), "double"),
        "clear": clear,
        "first_move": first_move,
    }


def assert_facts(ours, board):
    undefended, castling = [], []
    for colour in (chess.WHITE, chess.BLACK):
        pawns = board.pieces(chess.PAWN, colour)
        undefended += [chess.square_name(at) for at in pawns if not board.attackers(colour, at)]
        rooks = reversed(board.pieces(chess.ROOK, colour))
        castling += [castling_by_trial(board, colour, rook) for rook in rooks]
    assert (ours["undefended"], ours["castling"]) == (undefended, castling), board.fen()


def test_the_facts_of_every_start(tmp_path):
    listed = json.loads(run(tmp_path, "mbi-eval positions --json"))
    for sp, ours in zip(range(960), listed, strict=True):
        assert_facts(ours, chess.Board.from_chess960_pos(sp))


def test_the_facts_of_two_thousand_pairs(tmp_path):
    pairs = [divmod(number, 960) for number in random.Random(13).sample(range(960 * 960), 2000)]
    lines = [f"mbi-asym show {white}/{black} --json" for white, black in pairs]
    with ThreadPoolExecutor(2) as pool:
        for pair, shown in zip(
            pairs, pool.map(lambda line: run(tmp_path, line), lines), strict=True
        ):
            assert_facts(json.loads(shown), board_of(*pair))


def undefended_and_attacked(board, side):
    pawns = board.pieces(chess.PAWN, not side)
    return {at for at in pawns if board.attackers(side, at) and not board.attackers(not side, at)}


def test_the_preparation_of_every_start_is_legal_and_holds_its_good_moves(tmp_path):
    stored = json.loads(run(tmp_path, "mbi-eval export --format moves"))
    with ThreadPoolExecutor(2) as pool:
        texts = pool.map(lambda sp: run(tmp_path, f"mbi-eval moves {sp} -o -"), range(960))
    threats = 0
    for sp, (text, found) in enumerate(zip(texts, stored, strict=True)):
        game, good = chess.pgn.read_game(io.StringIO(text)), found["moves"][: found["good_moves"]]
        assert not game.errors and game.board().chess960_pos() == sp
        for node, move in zip(game.variations, good, strict=True):
            assert (node.move.uci(), node.eval().white().score()) == (move["uci"], move["eval_cp"])
            assert len(node.variations) == 3 and all(reply.eval() for reply in node.variations)
            line = [node.move.uci(), *(later.uci() for later in node.mainline_moves())]
            assert line == move["pv"].split()[: len(line)]
            pawns = sorted(undefended_and_attacked(node.board(), chess.WHITE))
            assert move["attacks"] == [chess.square_name(at) for at in pawns]
            assert ("attacks the undefended" in " ".join(node.comments)) == bool(pawns)
            threats += bool(pawns)
    assert threats > 100


def test_thirty_staged_replies_equal_the_engine_s_output(tmp_path):
    command = engine_command("17.1")
    flags = ["--engine", command[0], *(f"--engine-arg={arg}" for arg in command[1:])]
    run(tmp_path, f"mbi-eval moves --replies --stages 2k,{NODES},60k --sp 0-11", *flags)
    stored = json.loads(run(tmp_path, "mbi-eval export --format replies"))
    deeper, cases = [found for found in stored if found["nodes"] > 2000], []
    for found in random.Random(13).sample(deeper, 30):
        board = board_of(*map(int, found["pair"].split("/")))
        board.push_uci(found["after"])
        cases.append((board, 3, found))
    assert_as_the_engine_says(command, cases)
