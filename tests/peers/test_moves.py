"""The moves that the programs rate agree with the engine's own output and with python-chess."""

import csv
import gzip
import io
import json
import random
import subprocess
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import chess
import chess.pgn
import pytest
from boards import board_of
from engines import (
    engine_flags,
    last_complete_iteration,
    rated_moves,
    search,
    stockfish_17_1,
    system_stockfish,
)
from programs import run, run_json

BUILT_IN_DATA = Path(__file__).parents[2] / "crates/chess960-balance/data"
NODES = 30_000
MOVE_FIELDS = ["uci", "san", "eval_cp", "loss_cp", "pv"]

# How many moves the programs rate by default in a start, and in the position after a first move.
FIRST_MOVE_LINES = 5
REPLY_LINES = 3


def assert_match_the_engine(command, cases):
    """Searches each case again. A case is a board, a MultiPV, and our analysis of that board."""
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as engine:
        for board, multi_pv, analysis in cases:
            infos = search(engine, board, multi_pv, analysis["nodes"])
            iteration = last_complete_iteration(infos, multi_pv, analysis["nodes"])
            our_moves = [{name: move[name] for name in MOVE_FIELDS} for move in analysis["moves"]]
            assert analysis["depth"] == iteration[0].depth
            assert our_moves == rated_moves(iteration, board)
    assert len(cases) >= 30


def sample_reply_cases(analyses):
    """Returns 30 of these analyses of replies, as cases for `assert_match_the_engine`."""
    cases = []
    for analysis in random.Random(13).sample(analyses, 30):
        white, black = analysis["pair"].split("/")
        board = board_of(int(white), int(black))
        board.push_uci(analysis["after"])
        cases.append((board, REPLY_LINES, analysis))
    return cases


@pytest.mark.parametrize("find_engine", [system_stockfish, stockfish_17_1])
def test_fifty_analyses_equal_the_engine_s_output(tmp_path, find_engine):
    command = find_engine()
    flags = engine_flags(command)
    rng = random.Random(13)

    # 44 analyses are of starts, and come from a run.
    starts = sorted(rng.sample(range(960), 44))
    run(tmp_path, f"mbi-eval moves --nodes {NODES} --sp {','.join(map(str, starts))}", *flags)
    stored = run_json(tmp_path, "mbi-eval export --format moves")
    cases = [
        (board_of(sp, sp), FIRST_MOVE_LINES, analysis)
        for sp, analysis in zip(starts, stored, strict=True)
    ]

    # Six are of pairs after some random moves, each with another MultiPV.
    for plies, multi_pv in enumerate([99, 3, 1, 5, 2, 8]):
        white, black = rng.sample(range(960), 2)
        board = board_of(white, black)
        for _ in range(plies):
            board.push(rng.choice(list(board.legal_moves)))
        after = board.root().variation_san(board.move_stack)
        line = f"mbi-asym moves {white}/{black} --nodes {NODES} --lines {multi_pv} --json"
        analysis = run_json(tmp_path, line, "--after", after, *flags)
        cases.append((board, min(multi_pv, board.legal_moves.count()), analysis))

    assert_match_the_engine(command, cases)


def test_thirty_built_in_replies_equal_the_engine_s_output(tmp_path):
    stored = run_json(tmp_path, "mbi-eval export --format replies")
    # The last stage would take minutes here, and `verify` is tested on it.
    shallow = [analysis for analysis in stored if analysis["nodes"] <= 2_000_000]
    assert_match_the_engine(stockfish_17_1(), sample_reply_cases(shallow))


def test_thirty_staged_replies_equal_the_engine_s_output(tmp_path):
    command = stockfish_17_1()
    line = f"mbi-eval moves --replies --stages 2k,{NODES},60k --sp 0-11"
    run(tmp_path, line, *engine_flags(command))
    stored = run_json(tmp_path, "mbi-eval export --format replies")
    deeper = [analysis for analysis in stored if analysis["nodes"] > 2000]
    assert_match_the_engine(command, sample_reply_cases(deeper))


def built_in_analyses(part):
    """Yields the start's number and the analysis of each record in a built-in part's journal."""
    journal = gzip.decompress((BUILT_IN_DATA / part / "journal.jsonl.gz").read_bytes())
    for line in journal.splitlines():
        record = json.loads(line)["record"]["analysis"]
        yield int(record["pair"].split("/")[0]), record["analysis"]


def weighted_mean(searches):
    """Returns the mean of `(nodes, cp)` pairs, each weighted by the square root of its nodes."""
    return sum(cp * nodes**0.5 for nodes, cp in searches) / sum(nodes**0.5 for nodes, _ in searches)


def test_built_in_values_are_the_weighted_means_of_the_packed_searches(tmp_path):
    # Both hold a list of searches for each start and first move.
    of_start = defaultdict(lambda: defaultdict(list))
    of_replies = defaultdict(lambda: defaultdict(list))
    for sp, analysis in built_in_analyses("moves"):
        for line in analysis["best"]:
            of_start[sp][line["pv"].split()[0]].append((analysis["nodes"], line["score"]))
    for sp, analysis in built_in_analyses("replies"):
        of_replies[sp][analysis["after"]].append((analysis["nodes"], analysis["best"][0]["score"]))

    exported = run_json(tmp_path, "mbi-eval export --format moves")
    summary = csv.DictReader((BUILT_IN_DATA / "summary/moves.csv").read_text().splitlines())
    for sp, analysis, row in zip(range(960), exported, summary, strict=True):
        for move in analysis["moves"]:
            mean = weighted_mean(of_start[sp][move["uci"]] + of_replies[sp][move["uci"]])
            assert move["eval_cp"] == pytest.approx(mean, abs=0.5001), sp
        highest = max(map(weighted_mean, of_replies[sp].values()))
        assert int(row["replies_cp"]) == pytest.approx(highest, abs=0.5001), sp


def hanging_black_pawns(board):
    """Returns the names of the squares of Black's pawns that are attacked and undefended."""
    return [
        chess.square_name(square)
        for square in board.pieces(chess.PAWN, chess.BLACK)
        if board.attackers(chess.WHITE, square) and not board.attackers(chess.BLACK, square)
    ]


def test_the_pgn_of_every_start_is_legal_and_holds_its_good_moves(tmp_path):
    exported = run_json(tmp_path, "mbi-eval export --format moves")
    with ThreadPoolExecutor(2) as pool:
        pgns = pool.map(lambda sp: run(tmp_path, f"mbi-eval moves {sp} -o -"), range(960))

    threats = 0
    for sp, (pgn, analysis) in enumerate(zip(pgns, exported, strict=True)):
        game = chess.pgn.read_game(io.StringIO(pgn))
        assert not game.errors
        assert game.board().chess960_pos() == sp

        good_moves = analysis["moves"][: analysis["good_moves"]]
        for node, move in zip(game.variations, good_moves, strict=True):
            assert node.move.uci() == move["uci"]
            assert node.eval().white().score() == move["eval_cp"]
            assert len(node.variations) == REPLY_LINES
            assert all(reply.eval() for reply in node.variations)

            line = [node.move.uci(), *(later.uci() for later in node.mainline_moves())]
            assert line == move["pv"].split()[: len(line)]

            pawns = hanging_black_pawns(node.board())
            assert move["attacks"] == pawns
            assert ("attacks the undefended" in " ".join(node.comments)) == bool(pawns)
            if pawns:
                threats += 1
    assert threats > 100
