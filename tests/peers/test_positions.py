"""The undefended pawns and the castlings of each start are those that python-chess finds."""

import random
from concurrent.futures import ThreadPoolExecutor

import chess
from boards import board_of
from programs import run_json


def castling_by_trial(start, colour, rook):
    """Describes castling with the rook on `rook`, by asking python-chess when it is legal."""
    board = start.copy()
    board.turn = colour
    king = board.king(colour)
    move = chess.Move(king, rook)
    is_legal_at_once = board.is_legal(move)

    # Empty the back rank, and then put a piece on each square in turn to see whether it blocks.
    back_rank = chess.SquareSet(chess.BB_RANKS[chess.square_rank(king)])
    other_squares = [square for square in back_rank if square not in (king, rook)]
    for square in other_squares:
        board.remove_piece_at(square)
    must_be_clear = []
    for square in other_squares:
        blocked = board.copy()
        blocked.set_piece_at(square, chess.Piece(chess.KNIGHT, colour))
        if not blocked.is_legal(move):
            must_be_clear.append(chess.square_name(square))

    side = "kingside" if board.is_kingside_castling(move) else "queenside"
    board.push(move)
    king_to = board.king(colour)
    (rook_to,) = board.pieces(chess.ROOK, colour)
    if king_to == king:
        method = "rook"
    elif rook_to == rook:
        method = "king"
    elif king_to == rook and rook_to == king:
        method = "swap"
    else:
        method = "double"

    return {
        "colour": chess.COLOR_NAMES[colour],
        "side": side,
        "king_from": chess.square_name(king),
        "king_to": chess.square_name(king_to),
        "rook_from": chess.square_name(rook),
        "rook_to": chess.square_name(rook_to),
        "method": method,
        "clear": must_be_clear,
        "first_move": is_legal_at_once,
    }


def assert_facts(facts, board):
    """Checks the `undefended` and `castling` fields that a program gives for `board`."""
    undefended = []
    castlings = []
    for colour in (chess.WHITE, chess.BLACK):
        for square in board.pieces(chess.PAWN, colour):
            if not board.attackers(colour, square):
                undefended.append(chess.square_name(square))
        for rook in reversed(board.pieces(chess.ROOK, colour)):
            castlings.append(castling_by_trial(board, colour, rook))
    assert facts["undefended"] == undefended, board.fen()
    assert facts["castling"] == castlings, board.fen()


def test_the_facts_of_every_start(tmp_path):
    listed = run_json(tmp_path, "mbi-eval positions --json")
    for sp, facts in zip(range(960), listed, strict=True):
        assert_facts(facts, chess.Board.from_chess960_pos(sp))


def test_the_facts_of_two_thousand_pairs(tmp_path):
    pairs = [divmod(number, 960) for number in random.Random(13).sample(range(960 * 960), 2000)]
    lines = [f"mbi-asym show {white}/{black} --json" for white, black in pairs]
    with ThreadPoolExecutor(2) as pool:
        shown = pool.map(lambda line: run_json(tmp_path, line), lines)
        for (white, black), facts in zip(pairs, shown, strict=True):
            assert_facts(facts, board_of(white, black))
