"""Chess without castling or en passant, written to be obviously right. It is only an oracle.

A position is a dict from (row, col) to a FEN letter.
"""

STRAIGHT = [(1, 0), (-1, 0), (0, 1), (0, -1)]
DIAGONAL = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
LEAPS = [(r, c) for r in (-2, -1, 1, 2) for c in (-2, -1, 1, 2) if abs(r) != abs(c)]
MOVEMENT = {
    "N": (LEAPS, 1),
    "K": (STRAIGHT + DIAGONAL, 1),
    "B": (DIAGONAL, 7),
    "R": (STRAIGHT, 7),
    "Q": (STRAIGHT + DIAGONAL, 7),
}
SQUARES = [(row, col) for row in range(8) for col in range(8)]


def name(square):
    return "abcdefgh"[square[1]] + str(square[0] + 1)


def is_enemy(position, square, white):
    return square in position and position[square].isupper() != white


def pawn_targets(position, square, white):
    row, col = square
    up = 1 if white else -1
    targets = [(row + up, col + side) for side in (-1, 1)]
    targets = [target for target in targets if is_enemy(position, target, white)]
    if (row + up, col) in SQUARES and (row + up, col) not in position:
        targets.append((row + up, col))
        if row == (1 if white else 6) and (row + 2 * up, col) not in position:
            targets.append((row + 2 * up, col))
    return targets


def targets_of(position, square):
    letter, white = position[square].upper(), position[square].isupper()
    if letter == "P":
        return pawn_targets(position, square, white)
    steps, reach = MOVEMENT[letter]
    targets = []
    for rows, cols in steps:
        for distance in range(1, reach + 1):
            target = (square[0] + rows * distance, square[1] + cols * distance)
            if target in SQUARES and (target not in position or is_enemy(position, target, white)):
                targets.append(target)
            if target in position:
                break
    return targets


def in_check(position, white):
    king = next(square for square in position if position[square] == ("K" if white else "k"))
    enemies = [square for square in position if is_enemy(position, square, white)]
    return any(king in targets_of(position, square) for square in enemies)


def analyse(position, white):
    moves = []
    for square, letter in position.items():
        if letter.isupper() != white:
            continue
        for target in targets_of(position, square):
            after = {**position, target: letter}
            del after[square]
            if not in_check(after, white):
                promotes = letter in "Pp" and target[0] == (7 if white else 0)
                endings = "qrbn" if promotes else [""]
                moves += [name(square) + name(target) + ending for ending in endings]
    if in_check(position, white):
        return "check" if moves else "checkmate", sorted(moves)
    return "play" if moves else "stalemate", sorted(moves)
