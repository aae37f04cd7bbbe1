"""Chess without castling or en passant, written to be obviously right. It is only an oracle.

A position is a dict from (row, col) to a FEN letter. C is a cannon, and H a knight that a piece
beside it blocks.
"""

from typing import NamedTuple

STRAIGHT = [(1, 0), (-1, 0), (0, 1), (0, -1)]
DIAGONAL = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
LEAPS = [(r, c) for r in (-2, -1, 1, 2) for c in (-2, -1, 1, 2) if abs(r) != abs(c)]
MOVEMENT = {
    "N": (LEAPS, 1),
    "K": (STRAIGHT + DIAGONAL, 1),
    "B": (DIAGONAL, 7),
    "R": (STRAIGHT, 7),
    "Q": (STRAIGHT + DIAGONAL, 7),
    "H": (LEAPS, 1),
}
SQUARES = [(row, col) for row in range(8) for col in range(8)]
BOARD = frozenset(SQUARES)


class Regions(NamedTuple):
    """By FEN letter: where a piece may land, and where it moves as another letter does."""

    allowed: dict
    moves_as: dict
    kings_may_face: bool


NO_REGIONS = Regions({}, {}, True)


def name(square):
    return "abcdefgh"[square[1]] + str(square[0] + 1)


def is_enemy(position, square, white):
    return square in position and position[square].isupper() != white


def pawn_targets(position, square, white):
    row, col = square
    up = 1 if white else -1
    targets = [(row + up, col + side) for side in (-1, 1)]
    targets = [target for target in targets if is_enemy(position, target, white)]
    if (row + up, col) in BOARD and (row + up, col) not in position:
        targets.append((row + up, col))
        if row == (1 if white else 6) and (row + 2 * up, col) not in position:
            targets.append((row + 2 * up, col))
    return targets


def cannon_targets(position, square, white):
    targets = []
    for rows, cols in STRAIGHT:
        passed = 0
        for distance in range(1, 8):
            target = (square[0] + rows * distance, square[1] + cols * distance)
            is_move = passed == 0 and target in BOARD and target not in position
            if is_move or (passed == 1 and is_enemy(position, target, white)):
                targets.append(target)
            passed += target in position
    return targets


def targets_of(position, square, regions=NO_REGIONS):
    letter = position[square]
    other, within = regions.moves_as.get(letter, (letter, ()))
    targets = free_targets(position, square, (other if square in within else letter).upper())
    return [target for target in targets if target in regions.allowed.get(letter, BOARD)]


def free_targets(position, square, letter):
    white = position[square].isupper()
    if letter == "P":
        return pawn_targets(position, square, white)
    if letter == "C":
        return cannon_targets(position, square, white)
    steps, reach = MOVEMENT[letter]
    targets = []
    for rows, cols in steps:
        if letter == "H" and (square[0] + int(rows / 2), square[1] + int(cols / 2)) in position:
            continue
        for distance in range(1, reach + 1):
            target = (square[0] + rows * distance, square[1] + cols * distance)
            if target not in BOARD:
                break
            if target not in position or is_enemy(position, target, white):
                targets.append(target)
            if target in position:
                break
    return targets


def kings_face(position):
    low, high = sorted(square for square in position if position[square] in "Kk")
    return high in free_targets(position, low, "R")


def in_check(position, white, regions=NO_REGIONS):
    if not regions.kings_may_face and kings_face(position):
        return True
    king = next(square for square in position if position[square] == ("K" if white else "k"))
    enemies = (square for square in position if is_enemy(position, square, white))
    return any(king in targets_of(position, square, regions) for square in enemies)


def analyse(position, white, regions=NO_REGIONS):
    moves = []
    for square, letter in position.items():
        if letter.isupper() != white:
            continue
        for target in targets_of(position, square, regions):
            after = {**position, target: letter}
            del after[square]
            if not in_check(after, white, regions):
                promotes = letter in "Pp" and target[0] == (7 if white else 0)
                endings = "qrbn" if promotes else [""]
                moves += [name(square) + name(target) + ending for ending in endings]
    if in_check(position, white, regions):
        return "check" if moves else "checkmate", sorted(moves)
    return "play" if moves else "stalemate", sorted(moves)


class Kin:
    """A game like shogi on a small board, from the fields of its Variant.

    A position's pieces are such as `+s`, and `hands` is a string of both sides' letters.
    """

    GOLD = ((1, -1), (1, 1), *STRAIGHT)
    # By letter: its Betza string, White's steps, and how often a step may be repeated.
    PIECES = {  # noqa: RUF012
        "K": ("K", *MOVEMENT["K"]),
        "R": ("R", *MOVEMENT["R"]),
        "P": ("fW", [(1, 0)], 1),
        "L": ("fR", [(1, 0)], 7),
        "N": ("ffN", [(2, -1), (2, 1)], 1),
        "S": ("FfW", [(1, 0), *DIAGONAL], 1),
        "+P": ("WfF", GOLD, 1),
        "+L": ("B", *MOVEMENT["B"]),
        "+S": ("bW", [(-1, 0)], 1),
    }

    def __init__(self, width, height, fields):
        self.squares = [(row, col) for row in range(height) for col in range(width)]
        self.height, self.fields, self.drops = height, fields, fields["drops"]

    def targets(self, position, square, piece):
        _, steps, reach = self.PIECES[piece.upper()]
        sign = 1 if piece.isupper() else -1
        for rows, cols in steps:
            for far in range(1, reach + 1):
                target = (square[0] + sign * rows * far, square[1] + sign * cols * far)
                is_own = target in position and not is_enemy(position, target, piece.isupper())
                if target in self.squares and not is_own:
                    yield target
                if target in position:
                    break

    def in_check(self, position, white):
        king = next(square for square in position if position[square] == ("K" if white else "k"))
        enemies = [square for square in position if is_enemy(position, square, white)]
        return any(king in self.targets(position, at, position[at]) for at in enemies)

    def may_stand(self, square, piece):
        return self.fields.get("dead_ends", True) or any(self.targets({}, square, piece))

    def in_zone(self, square, white):
        rank = square[0] + 1 if white else self.height - square[0]
        return rank > self.height - self.fields.get("promotion_ranks", 1)

    def arrivals(self, position, square, target):
        piece, rules = position[square], self.fields.get("piece_promotion", {})
        ends = tuple(self.in_zone(each, piece.isupper()) for each in (square, target))
        occasion = {(0, 1): "entering", (1, 1): "within", (1, 0): "leaving"}.get(ends)
        promotes = (
            f"+{piece.upper()}" in self.PIECES
            and occasion in rules.get("when", ["entering", "within", "leaving"])
            and (target in position or not rules.get("captures_only"))
        )
        limit = self.fields.get("promotion_limits", {}).get(f"+{piece.upper()}", 99)
        promotes = promotes and list(position.values()).count(f"+{piece}") < limit
        if promotes:
            yield "+"
        if self.may_stand(target, piece) and not (promotes and rules.get("forced")):
            yield ""

    def may_drop(self, position, hands, square, piece, is_reply):
        white, after = piece.isupper(), {**position, square: piece}
        on_file = sum(at[1] == square[1] and position[at] == piece for at in position)
        if (
            not self.may_stand(square, piece)
            or on_file >= self.drops.get("per_file", {}).get(piece.upper(), 99)
            or name(square) not in self.drops.get("region", [name(square)])
            or self.in_check(after, white)
        ):
            return False
        if not self.in_check(after, not white):
            return True
        may_mate = is_reply or piece.upper() not in self.drops.get("no_mate", "")
        return self.drops.get("checks", True) and (
            may_mate or any(self.moves(after, hands, not white, is_reply=True))
        )

    def moves(self, position, hands, white, is_reply=False):
        """Each legal move in UCI, with the position and the hands after it."""
        for square, piece in position.items():
            for target in self.targets(position, square, piece) if piece.isupper() == white else ():
                won = position.get(target, "")[-1:] if self.drops.get("captures", True) else ""
                for plus in self.arrivals(position, square, target):
                    after = {**position, target: plus + piece}
                    del after[square]
                    if not self.in_check(after, white):
                        yield name(square) + name(target) + plus, after, hands + won.swapcase()
        for piece in {letter for letter in hands if letter.isupper() == white}:
            left = hands.replace(piece, "", 1)
            for square in self.squares:
                if square not in position and self.may_drop(
                    position, left, square, piece, is_reply
                ):
                    yield f"{piece.upper()}@{name(square)}", {**position, square: piece}, left
