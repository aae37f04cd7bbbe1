"""Turning a Variant's mechanics into what the rule table says of them."""

import cython
from cython import address, bint, cfunc, exceptval, pointer
from cython.cimports.kingsafe.kernel.native import Any, Text, i32, u64
from cython.cimports.kingsafe.kernel.state.native import (
    BLACK,
    BLAST,
    BOTH_ROYAL,
    CHECK_LIMIT,
    DRAW,
    DROPS,
    EMPTY,
    EXTINCTION,
    GOAL,
    LOSS,
    MUST_CAPTURE,
    NO_CHECKS,
    OTHER_ENDING,
    PAWN,
    ROYAL_PIECES,
    WHITE,
    RuleTable,
    Squares,
)

from kingsafe.rules.color import Color
from kingsafe.rules.mechanic_checks import ALL_PIECES, drop_rules, for_side
from kingsafe.rules.pieces import split_letters

if not cython.compiled:
    from kingsafe.kernel.movegen.mechanics.extinction import ALL_KINDS
    from kingsafe.kernel.state.bits import (
        bit,
        common,
        no_squares,
        toggle_square,
        with_square,
        without,
    )
    from kingsafe.kernel.state.encoding import color_of, has_promoted_kinds, piece_code
    from kingsafe.kernel.values.ending_table import fill_endings
    from kingsafe.kernel.values.position import as_position
    from kingsafe.kernel.values.promotion_table import dead_ends_of, rank_squares
    from kingsafe.kernel.values.ruleset import COLORS


@cfunc
def named_squares(table: pointer[RuleTable], names: Any) -> Squares:
    squares = no_squares()
    for name in names:
        squares = with_square(squares, table.square_at[as_position(name).grid_index])
    return squares


@cfunc
def lettered_kinds(variant: Any, letters: Text) -> u64:
    named = split_letters(letters)
    numbers = [number for number, letter in enumerate(variant.kinds, start=1) if letter in named]
    kinds: u64 = 0
    for number in numbers:
        kinds |= bit(number)
    return ALL_KINDS if letters == ALL_PIECES else kinds


@cfunc
@exceptval(-1, check=False)
def fill_mechanics(table: pointer[RuleTable], variant: Any) -> i32:
    table.royal = variant.is_royal(Color.WHITE) | variant.is_royal(Color.BLACK) << BLACK
    fill_endings(table, variant)
    has_other_results: bint = (
        table.stalemate != DRAW or table.checkmate != LOSS or table.repetition_decides
    )
    table.tally_limit = variant._tally_limit
    uses = {
        DROPS: variant.drops,
        BLAST: variant.blast,
        MUST_CAPTURE: variant.must_capture,
        CHECK_LIMIT: variant.check_limit,
        GOAL: variant.goal,
        EXTINCTION: variant.extinction or variant.bare_king,
        ROYAL_PIECES: variant.royal_pieces,
        NO_CHECKS: not variant.checks,
        OTHER_ENDING: table.royal != BOTH_ROYAL or has_other_results,
    }
    table.mechanics = sum([mechanic for mechanic, is_used in uses.items() if is_used])
    if variant.drops:
        fill_drops(table, variant)
    table.has_fen_extras = bool(
        variant.drops or table.tally_limit or variant.walls or variant.counting
    )
    table.has_fen_extras |= has_promoted_kinds(table)
    table.is_plain_eight_by_eight = table.width == table.height == 8 and not table.has_fen_extras
    return 0


@cfunc
@exceptval(-1, check=False)
def fill_drops(table: pointer[RuleTable], variant: Any) -> i32:
    options = drop_rules(variant)
    table.pockets_captures = options["captures"]
    table.demotes = options["captures"] and not options["keep_promoted"]
    table.demotes &= table.promotion_count[WHITE] + table.promotion_count[BLACK] > 0
    table.drops_reset_clock = options["resets_clock"]
    table.drops_may_check = options["checks"]
    wary = options["no_mate"] if options["checks"] else ALL_PIECES
    table.wary_drops = lettered_kinds(variant, wary) & ~bit(EMPTY)
    for square in range(table.size):
        toggle_square(address(table.files[table.col[square]]), square)
    kind: i32
    color: i32
    for kind, letter in enumerate(variant.kinds, start=1):
        if len(letter) == 1 and letter != "K" and letter not in variant.unused:
            table.pocket_kinds |= bit(kind)
        table.most_on_file[kind] = options["per_file"].get(letter, 0)
        if options["per_file"].get(letter) == 0:
            continue
        for color in range(2):
            fill_drop_zone(table, variant, options, piece_code(kind, color))
    return 0


@cfunc
@exceptval(-1, check=False)
def fill_drop_zone(table: pointer[RuleTable], variant: Any, options: Any, code: i32) -> i32:
    color = color_of(code)
    zone: Squares = table.region[code]
    if options["region"] is not None:
        zone = common(zone, named_squares(table, for_side(options["region"], COLORS[color])))
    if not variant.dead_ends:
        zone = without(zone, dead_ends_of(table, code))
    if table.role[code] == PAWN:
        if not options["first_rank"]:
            zone = without(zone, rank_squares(table, table.last_row[color ^ 1]))
        if not options["promotion_zone"]:
            zone = without(zone, table.piece_zone[color])
            zone = without(zone, rank_squares(table, table.last_row[color]))
        table.barred_to_pawns[color] = without(table.barred_to_pawns[color], zone)
    table.drop_zone[code] = zone
    return 0
