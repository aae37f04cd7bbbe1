"""The fields for endings, written to be obviously right on top of `reference`. It is an oracle.

`fields` are a Variant's arguments, with each rule given in full as a table.
"""

from tests import reference

_OPPOSITE = {"win": "loss", "loss": "win", "draw": "draw"}


def own(position, white):
    return {at: letter.upper() for at, letter in position.items() if letter.isupper() == white}


def is_attacked(position, square):
    enemies = own(position, not position[square].isupper())
    return any(square in reference.targets_of(position, enemy) for enemy in enemies)


def in_check(position, white, fields):
    ours, rule = own(position, white), fields.get("royal_pieces", {"pieces": ""})
    letters = list(ours.values())
    listed = [square for square in ours if ours[square] in rule["pieces"]]
    royals = [square for square in listed if letters.count(ours[square]) <= rule.get("at_most", 64)]
    royals += [square for square in ours if ours[square] == fields.get("royal", "K")]
    if rule.get("duple_check") and listed and all(is_attacked(position, at) for at in listed):
        return True
    return any(is_attacked(position, square) for square in royals)


class Referee:
    """One game, from a position whose pawns have left their second rank."""

    def __init__(self, position, fields):
        self.fields, self.white = fields, True
        self.history = [position]
        self.clock, self.count_limit = 0, None
        self.playable = self._playable()

    @property
    def position(self):
        return self.history[-1]

    def _playable(self):
        """What each move leads to, by its UCI, whether or not a rule has ended the game."""
        found = {}
        for square, letter in own(self.position, self.white).items():
            for target in reference.targets_of(self.position, square):
                promotes = letter == "P" and target[0] in (0, 7)
                for becomes in "QRBN" if promotes else letter:
                    after = {**self.position, target: becomes if self.white else becomes.lower()}
                    del after[square]
                    uci = reference.name(square) + reference.name(target)
                    if not in_check(after, self.white, self.fields):
                        found[uci + becomes.lower() * promotes] = after
        captures = {uci: after for uci, after in found.items() if len(after) < len(self.position)}
        return captures if captures and self.fields.get("must_capture") else found

    def moves(self):
        return {} if self._bared() else self.playable

    def play(self, uci):
        before, after = self.position, self.playable[uci]
        mover = next(before[square].upper() for square in before if square not in after)
        is_capture = len(after) < len(before)
        is_advance = mover == "P" and self.fields.get("zeroing", True)
        is_progress = is_capture or is_advance or len(uci) == 5
        self.clock = 0 if is_progress and not self.count_limit else self.clock + 1
        self.history.append(after)
        self.white = not self.white
        self.playable = self._playable()
        if "counting" in self.fields and "P" not in "".join(after.values()).upper():
            self._count(is_capture)

    def _count(self, is_capture):
        rule = self.fields["counting"]
        is_bare = len(own(self.position, self.white)) == 1
        theirs = "".join(sorted(own(self.position, not self.white).values()))
        if len(theirs) == 1 or (self.count_limit and not (is_bare and is_capture)):
            return
        limits = [moves for pieces, moves in rule["bare_king"].items() if pieces in theirs]
        if moves := min(limits if is_bare else [], default=rule.get("moves")):
            self.count_limit = 2 * moves
            self.clock = 2 * len(self.position) if is_bare and rule["from_pieces"] else 0

    def _bared(self):
        rule = self.fields.get("bare_king")
        ours, theirs = (len(own(self.position, side)) for side in (self.white, not self.white))
        if not rule or (rule["last_reply"] and ours == 1 and theirs <= 2):
            return None
        if theirs == 1:
            return _OPPOSITE[rule["result"]]
        return rule["result"] if ours == 1 else None

    def _stalemate(self):
        rule = self.fields.get("stalemate", "draw")
        lead = len(own(self.position, self.white)) - len(own(self.position, not self.white))
        if rule in _OPPOSITE:
            return rule
        return "draw" if lead == 0 else "win" if (lead > 0) == (rule == "more_pieces") else "loss"

    def _repetition(self):
        rule = self.fields["repetition"]
        now = len(self.history) - 1
        stood = [ply for ply in range(now, -1, -2) if self.history[ply] == self.position]
        if not rule or len(stood) < rule["times"]:
            return None
        plies = range(stood[rule["times"] - 1] + 1, now + 1)
        checked = [
            all(in_check(self.history[p], white, self.fields) for p in plies if p % 2 != white)
            for white in (self.white, not self.white)
        ]
        if rule["perpetual_check"] and any(checked):
            return "draw" if all(checked) else "win" if checked[0] else "loss"
        result = rule["result"]
        mover = "black" if self.white else "white"
        return _OPPOSITE[result[mover] if isinstance(result, dict) else result]

    def result(self):
        """For the side to move: "win", "draw", "loss" or None. Material is not judged."""
        if not self.moves():
            is_mate = in_check(self.position, self.white, self.fields)
            mated = self.fields.get("checkmate", "loss")
            return self._bared() or (mated if is_mate else self._stalemate())
        if self.count_limit:
            is_late = self.clock > self.count_limit
        else:
            limit = self.fields["move_limit"]
            is_late = limit and self.clock >= 2 * limit["moves"]
        return self._repetition() or ("draw" if is_late else None)
