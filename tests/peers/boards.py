"""Builds starting positions with python-chess alone."""

import chess


def board_of(white_sp, black_sp):
    """Returns the start in which each side has the back rank of its own number."""
    white_rows = chess.Board.from_chess960_pos(white_sp).board_fen().split("/")
    black_rows = chess.Board.from_chess960_pos(black_sp).board_fen().split("/")
    placement = "/".join(black_rows[:4] + white_rows[4:])
    return chess.Board(f"{placement} w KQkq - 0 1", chess960=True)
