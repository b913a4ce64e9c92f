"""python-chess and SciPy read the exported games, books and figures as they are meant."""

import csv
import io

import chess
import chess.pgn
import pytest
from programs import run, run_json
from scipy.stats import spearmanr

# The test for each value of a game's `Ending` tag.
ENDINGS = {
    "checkmate": chess.Board.is_checkmate,
    "stalemate": chess.Board.is_stalemate,
    "insufficient material": chess.Board.is_insufficient_material,
    "threefold repetition": chess.Board.is_repetition,
    "fifty-move rule": chess.Board.is_fifty_moves,
}

# The flags by which each program takes all the starts of its source.
SOURCE_FLAGS = {"mbi-eval": "--builtin", "mbi-asym": "--dir asym-run --min-edge 0"}


@pytest.fixture(scope="module")
def pair_run(tmp_path_factory):
    """A folder with a search of 150 pairs, and with self-play that runs to each game's end."""
    folder = tmp_path_factory.mktemp("pairs")
    run(folder, "mbi-asym run --stages 1k:999 --sample 150 --doublings 0")
    run(folder, "mbi-asym validate --sample 12 --games 2 --move-nodes 1k --no-adjudication")
    return folder


def test_games_are_legal_and_end_where_the_rules_say(pair_run):
    pgn = io.StringIO(run(pair_run, "mbi-asym export --format pgn"))
    games = 0
    castlings = {chess.WHITE: 0, chess.BLACK: 0}
    while game := chess.pgn.read_game(pgn):
        assert not game.errors
        board = game.board()
        assert board.chess960
        for move in game.mainline_moves():
            assert not any(has_ended(board) for has_ended in ENDINGS.values())
            castlings[board.turn] += board.is_castling(move)
            board.push(move)
        assert ENDINGS[game.headers["Ending"]](board)
        assert board.result(claim_draw=True) == game.headers["Result"]
        games += 1
    assert games >= 24
    assert all(castlings.values())


@pytest.mark.parametrize("program", ["mbi-eval", "mbi-asym"])
def test_books_hold_the_right_positions_and_castling_rights(pair_run, program):
    rows = list(csv.DictReader(io.StringIO(run(pair_run, f"{program} export"))))
    book = run(pair_run, f"{program} export --format epd {SOURCE_FLAGS[program]}").splitlines()
    assert len(rows) >= 150
    for row, line in zip(rows, book, strict=True):
        board, _ = chess.Board.from_epd(line, chess960=True)
        for colour, column in [(chess.WHITE, "white_sp"), (chess.BLACK, "black_sp")]:
            expected = chess.Board.from_chess960_pos(int(row.get(column) or row["sp"]))
            for piece in chess.PIECE_TYPES:
                assert board.pieces(piece, colour) == expected.pieces(piece, colour)
        assert board.is_valid()
        assert board.turn == chess.WHITE
        assert board.clean_castling_rights() == board.rooks


def test_spearman_equals_scipy_s_on_tied_scores(pair_run):
    validation = run_json(pair_run, "mbi-asym validate --json")
    values = [start["eval_cp"] for start in validation["positions"]]
    scores = [start["white_score"] for start in validation["positions"]]
    assert len(set(scores)) < len(scores)
    assert validation["spearman"] == pytest.approx(spearmanr(values, scores).statistic, abs=1e-12)


@pytest.mark.parametrize("variant", ["chess960", "fischerandom"])
@pytest.mark.parametrize("program", ["mbi-eval", "mbi-asym"])
def test_rounds_are_read_with_their_starts_and_castling_rights(pair_run, program, variant):
    event = f"{program}-{variant}.json"
    new = f"{program} event new {event} --rounds 5 {SOURCE_FLAGS[program]}"
    run(pair_run, new, "--name", '<script> "]')
    for seed in range(5):
        state = run_json(pair_run, f"{program} event draw {event} --json --seed {seed}")
    run(pair_run, f"{program} event sheet {event} -o rounds.pgn --pgn-variant {variant}")

    pgn = io.StringIO((pair_run / "rounds.pgn").read_text())
    for drawn in state["rounds"]:
        game = chess.pgn.read_game(pgn)
        assert not game.errors
        assert game.board().chess960
        assert game.board().shredder_fen() == drawn["fen"]
        assert game.headers["Round"] == str(drawn["round"])
        assert game.headers["Event"].replace("\\", "") == '<script> "]'
    assert chess.pgn.read_game(pgn) is None
