"""Checks on the fields that say when a game ends, and who has then won."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType

from kingsafe.errors import VariantError
from kingsafe.rules.color import Color
from kingsafe.rules.field_checks import flag, one_of, refuse, whole_number
from kingsafe.rules.mechanic_checks import (
    ALL_PIECES,
    each_side,
    for_side,
    option_table,
    piece_letters,
    side_regions,
)
from kingsafe.rules.pieces import split_letters

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kingsafe.rules.variant import Variant

MAX_GROUPS = 26
MAX_REPETITIONS = 99
MAX_IDLE_MOVES = 999
MAX_COUNTED_MOVES = 127  # a position keeps twice this in a byte
MAX_COUNTING_ENTRIES = 16
_RESULTS = ("draw", "win", "loss")


def _without_defaults(options: dict[str, Any], defaults: dict[str, Any]) -> Mapping[str, Any]:
    """So that a variant is stored as it was before there were such options."""
    return MappingProxyType(
        {key: each for key, each in options.items() if key not in defaults or each != defaults[key]}
    )


def _check_counts(field: str, options: dict[str, Any], key: str, least: int, most: int) -> None:
    """`key` has the count that ends a game, and `claim` may have an earlier one."""
    count, claim = options[key], options["claim"]
    if type(count) is not int or not least <= count <= most:
        raise refuse(f"{field}.{key}", f"a whole number from {least} to {most}", count)
    if claim is not None and (type(claim) is not int or not least <= claim < count):
        raise refuse(f"{field}.claim", f"at least {least} and less than {field}.{key}", claim)


def repetition(field: str, value: object, variant: Variant) -> object:
    if isinstance(value, bool):
        return value
    usual = {"claim": None, "result": "draw", "perpetual_check": False, "perpetual_chase": False}
    options = option_table(field, value, times=None, **usual)
    _check_counts(field, options, "times", 2, MAX_REPETITIONS)
    options["result"] = each_side(
        "repetition.result",
        options["result"],
        lambda each: one_of("repetition.result", each, *_RESULTS),
    )
    if flag("repetition.perpetual_check", options["perpetual_check"], variant):
        require_checks("repetition.perpetual_check", variant)
    options["perpetual_chase"] = _chasers(options["perpetual_chase"], variant)
    kept = _without_defaults(options, usual)
    if "claim" in kept and kept.keys() != {"times", "claim"}:
        raise VariantError("Only a draw can be claimed: leave repetition.claim out.")
    return kept


def _chasers(value: object, variant: Variant) -> object:
    """The kinds that may not chase for ever, in groups of like strength with the weakest first."""
    field = "repetition.perpetual_chase"
    if value is False:
        return value
    if value is True:
        exempt = {"K", *split_letters(variant.pawns)}
        return ("".join(letter for letter in variant.kinds if letter not in exempt),)
    if not isinstance(value, list | tuple) or not value or ALL_PIECES in value:
        raise refuse(field, "true, or letters by strength, such as ['NB', 'R', 'Q']", value)
    groups = tuple(piece_letters(field, each, variant) for each in value)
    letters = split_letters("".join(groups))
    for letter in letters:
        if letter == "K":
            raise VariantError(f"{field} cannot hold K: a king may always chase.")
        if letters.count(letter) > 1:
            raise VariantError(f"{field} gives the letter {letter} twice.")
    return groups


def require_checks(field: str, variant: Variant) -> None:
    if not (any(map(variant.is_royal, Color)) or variant.royal_pieces) or not variant.checks:
        raise VariantError(f"{field} needs a royal piece, and checks that are legal.")


def move_limit(field: str, value: object, _: Variant) -> object:
    if isinstance(value, bool):
        return value
    options = option_table(field, value, moves=None, claim=None)
    _check_counts(field, options, "moves", 1, MAX_IDLE_MOVES)
    return _without_defaults(options, {"claim": None})


def zeroing(field: str, value: object, variant: Variant) -> object:
    return each_side(
        field,
        value,
        lambda each: each if isinstance(each, bool) else piece_letters(field, each, variant),
    )


def counting(field: str, value: object, variant: Variant) -> object:
    if variant.blast:
        raise VariantError("counting cannot be combined with blast.")
    usual: dict[str, Any] = {"moves": None, "bare_king": {}, "from_pieces": True}
    options = option_table(field, value, **usual)
    if options["moves"] is not None:
        whole_number("counting.moves", options["moves"], MAX_COUNTED_MOVES)
    limits = options["bare_king"]
    if not isinstance(limits, Mapping) or len(limits) > MAX_COUNTING_ENTRIES:
        expected = (
            f"a table such as {{ RR = 8, R = 16 }}, of at most {MAX_COUNTING_ENTRIES} entries"
        )
        raise refuse("counting.bare_king", expected, limits)
    checked = {}
    for letters, moves in limits.items():
        pieces = piece_letters("counting.bare_king", letters, variant)
        if len(set(split_letters(pieces))) > 1 or pieces == ALL_PIECES:
            raise refuse("Each key of counting.bare_king", "of one kind, such as 'RR'", letters)
        checked[pieces] = whole_number(f"counting.bare_king.{pieces}", moves, MAX_COUNTED_MOVES)
    if not (checked or options["moves"]):
        raise VariantError("counting needs moves, bare_king or both.")
    options["bare_king"] = MappingProxyType(checked)
    flag("counting.from_pieces", options["from_pieces"], variant)
    return _without_defaults(options, usual)


def checkmate(field: str, value: object, variant: Variant) -> object:
    if one_of(field, value, *_RESULTS) != "loss":
        require_checks(field, variant)
    return value


def stalemate(field: str, value: object, _: Variant) -> object:
    return one_of(field, value, *_RESULTS, "fewer_pieces", "more_pieces")


def goal(field: str, value: object, variant: Variant) -> object:
    usual = {"count": 1, "safe": False}
    options = option_table(field, value, piece="K", squares=None, last_reply=False, **usual)
    options["piece"] = each_side(
        "goal.piece", options["piece"], lambda each: piece_letters("goal.piece", each, variant)
    )
    options["squares"] = side_regions("goal.squares", options["squares"], variant)
    for color, rank in zip(Color, (variant.height, 1), strict=True):
        ranks = {int(name[1:]) for name in for_side(options["squares"], color)}
        must_promote = variant.promotions_for(color) and variant.pawn_promotion == "forced"
        if for_side(options["piece"], color) == variant.pawns and must_promote and ranks == {rank}:
            raise VariantError(
                f"A pawn promotes on rank {rank}, and so never stands on its goal: "
                "let goal.piece name what it promotes to."
            )
    room = max(len(for_side(options["squares"], color)) for color in Color)
    whole_number("goal.count", options["count"], room)
    flag("goal.last_reply", options["last_reply"], variant)
    flag("goal.safe", options["safe"], variant)
    return _without_defaults(options, usual)


def extinction(field: str, value: object, variant: Variant) -> object:
    usual = {"opponent_has": 0, "last_reply": False}
    options = option_table(field, value, pieces=ALL_PIECES, result="loss", fewer_than=1, **usual)
    groups, size = options["pieces"], variant.width * variant.height
    if isinstance(groups, list | tuple) and 0 < len(groups) <= MAX_GROUPS:
        options["pieces"] = tuple(
            piece_letters("extinction.pieces", each, variant) for each in groups
        )
    else:
        options["pieces"] = piece_letters("extinction.pieces", groups, variant)
    one_of("extinction.result", options["result"], "loss", "win")
    whole_number("extinction.fewer_than", options["fewer_than"], size)
    if options["opponent_has"] != 0:
        whole_number("extinction.opponent_has", options["opponent_has"], size)
    if (
        flag("extinction.last_reply", options["last_reply"], variant)
        and not options["opponent_has"]
    ):
        raise VariantError("extinction.last_reply needs opponent_has, or no reply could help.")
    return _without_defaults(options, usual)


def bare_king(field: str, value: object, variant: Variant) -> object:
    if variant.extinction:
        raise VariantError("Give bare_king or extinction, not both.")
    if not all(map(variant.is_royal, Color)):
        raise VariantError("bare_king needs a royal king on each side.")
    table = value if isinstance(value, Mapping) else {"result": one_of(field, value, "loss", "win")}
    options = option_table(field, table, result="loss", last_reply=False)
    one_of("bare_king.result", options["result"], "loss", "win")
    flag("bare_king.last_reply", options["last_reply"], variant)
    return MappingProxyType(options)


def royal_pieces(field: str, value: object, variant: Variant) -> object:
    if variant.blast:
        raise VariantError("royal_pieces cannot be combined with blast.")
    usual = {"at_most": None, "duple_check": False}
    table = value if isinstance(value, Mapping) else {"pieces": value}
    options = option_table(field, table, pieces=None, **usual)
    options["pieces"] = piece_letters(field, options["pieces"], variant)
    if options["at_most"] is not None:
        whole_number("royal_pieces.at_most", options["at_most"], variant.width * variant.height)
    if flag("royal_pieces.duple_check", options["duple_check"], variant) and not options["at_most"]:
        raise VariantError(
            "royal_pieces.duple_check needs at_most: without it each is royal anyway."
        )
    return _without_defaults(options, usual)
