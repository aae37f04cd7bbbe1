"""Turning a Variant into the table that the generators read."""

import cython
from cython import (
    address,
    bint,
    cfunc,
    exceptval,
    nogil,
    pointer,
    void,
)
from cython.cimports.kingsafe.kernel.native import Any, i32
from cython.cimports.kingsafe.kernel.notation.native import (
    FEN_DIGIT,
    FEN_STEP,
    RANK_END,
    STEPS_OF_A_SLASH,
)
from cython.cimports.kingsafe.kernel.state.native import (
    EMPTY,
    GRID_SIDE,
    KING,
    KINGSIDE,
    NO_SQUARE,
    OFF_GRID,
    OTHER,
    PAWN,
    PLUS,
    WHITE,
    RuleTable,
)
from cython.cimports.libc.string import memset

from kingsafe.rules.betza import parse_betza
from kingsafe.rules.field_checks import WINGS
from kingsafe.rules.pieces import King, Pawn, is_scripted
from kingsafe.rules.placement import FILES
from kingsafe.rules.variant import fits_bitboards, has_standard_rules

if not cython.compiled:
    from kingsafe.kernel.movegen.general.rays import direction_of
    from kingsafe.kernel.state.bits import (
        has_square,
        toggle_square,
        without,
    )
    from kingsafe.kernel.state.encoding import (
        grid_index_of,
        piece_code,
        right_of,
    )
    from kingsafe.kernel.values.conversion import letter_byte
    from kingsafe.kernel.values.mechanic_table import fill_mechanics, named_squares
    from kingsafe.kernel.values.movement_table import fill_movement
    from kingsafe.kernel.values.promotion_table import fill_promotions
    from kingsafe.kernel.values.ruleset import COLORS


@cfunc
def fill_geometry(table: pointer[RuleTable], variant: Any) -> void:
    table.width = variant.width
    table.height = variant.height
    table.size = table.width * table.height
    memset(table.square_at, NO_SQUARE, OFF_GRID + 1)
    square: i32
    for square in range(table.size):
        row: i32 = square // table.width
        col: i32 = square % table.width
        table.row[square] = row
        table.col[square] = col
        table.square_at[grid_index_of(row, col)] = square
        toggle_square(address(table.floor), square)
        if col == 0:
            toggle_square(address(table.first_file), square)
        if col == table.width - 1:
            toggle_square(address(table.last_file), square)
    table.floor = without(table.floor, named_squares(table, variant.walls))
    for square in range(table.size):
        for rows in range(-3, 4):
            for cols in range(-3, 4):
                if rows or cols:
                    fill_span(table, square, rows, cols)


@cfunc
@nogil
@exceptval(check=False)
def fill_fen_punctuation(table: pointer[RuleTable]) -> void:
    for digit in range(2 if table.width > 9 else 1, 10):  # on a wide board, 1 may start a number
        table.fen_meaning[ord("0") + digit] = FEN_DIGIT | digit * FEN_STEP
    table.fen_meaning[ord("/")] = RANK_END | STEPS_OF_A_SLASH * FEN_STEP


@cfunc
@nogil
@exceptval(check=False)
def fill_span(table: pointer[RuleTable], square: i32, rows: i32, cols: i32) -> void:
    direction = direction_of(rows, cols)
    stride = rows * table.width + cols
    steps: i32 = min(
        steps_to_edge(table.row[square], rows, table.height),
        steps_to_edge(table.col[square], cols, table.width),
    )
    if steps and max(rows, -rows, cols, -cols) == 1:
        toggle_square(address(table.beside[square]), square + stride)
    for step in range(steps, -1, -1):
        if not has_square(table.floor, square + step * stride):
            steps = max(step - 1, 0)  # a wall is like the edge
    table.stride[direction] = stride
    table.room[square][direction] = steps
    for step in range(1, steps + 1):
        toggle_square(address(table.span[square][direction]), square + step * stride)


@cfunc
@nogil
@exceptval(check=False)
def steps_to_edge(start: i32, step: i32, length: i32) -> i32:
    if step == 0:
        return GRID_SIDE
    return (length - 1 - start) // step if step > 0 else start // -step


@cfunc
def fill_pawn_rules(table: pointer[RuleTable], variant: Any, color: i32) -> void:
    table.last_row[color] = table.height - 1 if color == WHITE else 0
    double_steps = [
        ray
        for letter in variant.pawns
        for ray in parse_betza(variant.kinds[letter].betza or "W")
        if ray.moves
        and 2 in (ray.rows, ray.rows * min(ray.limit, 2))
        and ray.cols in (0, ray.rows, -ray.rows)
    ]
    anywhere: bint = not all([ray.initial for ray in double_steps])  # noqa: C419
    table.pawns_slant = any([ray.cols for ray in double_steps])  # noqa: C419
    table.pawns_step_straight = not all([ray.cols for ray in double_steps])  # noqa: C419
    square: i32
    for square in range(table.size):
        rank: i32 = table.row[square] + 1 if color == WHITE else table.height - table.row[square]
        table.double_steps[color][square] = variant._steps_twice_from(
            COLORS[color], table.row[square], table.col[square]
        )
        if table.double_steps[color][square]:
            toggle_square(address(table.double_steppers[color]), square)
        is_exempt: bint = rank == 1 and isinstance(variant.double_step_rank, tuple)
        table.passes[color][square] = anywhere or (
            table.double_steps[color][square] and not is_exempt
        )


@cfunc
def fill_castling(table: pointer[RuleTable], variant: Any, color: i32) -> void:
    row, king_col = variant._start.king_square(COLORS[color])
    first: i32 = row * table.width
    table.castling_row[color] = row
    table.king_start[color] = first + king_col
    wing: i32
    for wing in range(2):
        right = right_of(color, wing)
        rook_file = variant.castling_rook_files[WINGS[wing]]
        table.rook_start[right] = first + FILES.index(rook_file)
        table.king_end[right] = first + FILES.index(variant.castling_king_files[WINGS[wing]])
        table.rook_end[right] = table.king_end[right] + (-1 if wing == KINGSIDE else 1)
        partner = "R" if table.chess960 else variant._start.partner(COLORS[color], rook_file)
        on_its_wing = (table.rook_start[right] > table.king_start[color]) == (wing == KINGSIDE)
        if partner and (on_its_wing or table.chess960):
            table.partner[right] = piece_code(list(variant.kinds).index(partner) + 1, color)


@cfunc
def fill_kind(table: pointer[RuleTable], variant: Any, kind: i32, piece: Any, rays: Any) -> void:
    letter = variant._letter(piece) or "?"
    if kind >= table.first_guest and len(letter) > 1:
        letter = "?"  # another variant's promoted form
    role = variant._role(piece)
    if is_scripted(piece):
        table.has_scripted = True
        table.clock_bounds_repeats &= role is not Pawn  # it may be able to step back
    color: i32
    for color in range(2):
        code = piece_code(kind, color)
        table.role[code] = {King: KING, Pawn: PAWN}.get(role, kind if PAWN < kind < KING else OTHER)
        table.letter[code] = letter_byte(letter if color == WHITE else letter.lower())
        table.scripted[code] = is_scripted(piece)
        fill_movement(table, variant, code, piece(COLORS[color]), rays)
        table.has_unusual_pawns |= table.role[code] == PAWN and table.moves_as[code] != PAWN
        if letter != "?" and table.code_of[table.letter[code]] == EMPTY:
            table.code_of[table.letter[code]] = code
        if kind < table.first_guest and not table.letter[code] & PLUS:
            table.fen_meaning[table.letter[code]] = code | FEN_STEP


@cfunc
def fill_rule_table(table: pointer[RuleTable], variant: Any, kinds: Any, rays: Any) -> void:
    """Fill a zeroed table. `kinds` starts with the variant's own; `rays` keeps its rays alive."""
    table.has_standard_rules = has_standard_rules(variant)
    table.fits_bitboards = fits_bitboards(variant)
    table.chess960 = variant.chess960
    table.has_regions = bool(variant.regions or variant.moves_within or variant.unused)
    table.bans_facing_kings = not variant.facing_kings
    table.castles = variant.castling_king_files is not None
    table.clock_bounds_repeats = not variant.drops
    table.first_guest = len(variant.kinds) + 1
    table.has_guests = len(kinds) > len(variant.kinds)
    table.roles_name_kinds = variant.pawns == "P" and not table.has_guests
    fill_geometry(table, variant)
    fill_fen_punctuation(table)
    for color in range(2):
        fill_pawn_rules(table, variant, color)
        if table.castles:
            fill_castling(table, variant, color)
    for index, piece in enumerate(kinds):
        fill_kind(table, variant, index + 1, piece, rays)
    fill_promotions(table, variant, len(kinds))
    fill_mechanics(table, variant)
