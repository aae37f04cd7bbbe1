"""Say what can be played in a position, and why one move cannot."""

from kingsafe import Board, IllegalMoveError

board = Board("4k3/8/8/8/1b6/2N5/8/4K3 w")
print(board)
print("Legal:", *sorted(map(board.san, board.legal_moves())))
try:
    board.push_san("Nd5")
except IllegalMoveError as error:
    print(f"{error.reason}: {error}")
