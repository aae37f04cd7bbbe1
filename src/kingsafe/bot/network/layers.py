"""A network's weights, laid out for the search."""

import cython
from cython import (
    address,
    bint,
    cast,
    cclass,
    cfunc,
    declare,
    final,
    p_char,
    p_void,
    sizeof,
)
from cython.cimports.kingsafe.bot.network.native import (
    FULL,
    LEAD_FOR_ODDS_OF_E,
    LINEAR_UNIT,
    MIRRORED,
    MOST_COUNTED,
    MOST_NEURONS,
    OUTPUT_UNIT,
    SHARE_UNIT,
    TILE,
    VIEWS,
    Layers,
    has_vectors,
    p_i16,
    p_u16,
)
from cython.cimports.kingsafe.kernel.native import Any, i16, i32, p_u8
from cython.cimports.libc.stdlib import free, malloc

NETWORK_NUMBERS = {
    "full": FULL,
    "views": VIEWS,
    "mirrored": MIRRORED,
    "most_counted": MOST_COUNTED,
    "output_unit": OUTPUT_UNIT,
    "linear_unit": LINEAR_UNIT,
    "share_unit": SHARE_UNIT,
    "lead_for_odds_of_e": LEAD_FOR_ODDS_OF_E,
}
CACHE_LINE = declare(i32, 64)


@final
@cclass
class NetworkLayers:
    """`packed` has the weights as a file does: hidden, outputs, linear, offsets and the share."""

    core: Layers
    memory: p_void
    layout: object

    def __cinit__(self, layout: Any, width: i32, packed: bytes, with_vectors: bint = True) -> None:
        core = address(self.core)
        rows: i32 = layout.input_count + VIEWS - 1
        stages: i32 = max(layout.stages) + 1
        count: i32 = rows * width + stages * 2 * width + rows + stages + 1
        if width % TILE or not 0 <= width <= MOST_NEURONS or len(packed) != 2 * count:
            raise ValueError("its weights do not fit its shape")
        self.memory = malloc(CACHE_LINE + (count + VIEWS * layout.input_count) * sizeof(i16))
        if not self.memory:
            raise MemoryError
        self.layout = layout
        core.width = width
        core.input_count = layout.input_count
        core.with_vectors = with_vectors and has_vectors()
        core.hidden = aligned(self.memory)
        core.outputs = core.hidden + rows * width
        core.linear = core.outputs + stages * 2 * width
        core.offsets = core.linear + rows
        core.rows = cast(p_u16, core.hidden + count)
        source = cast(p_u8, cast(p_char, packed))
        for index in range(count):
            core.hidden[index] = cast(i16, source[2 * index] | source[2 * index + 1] << 8)
        core.share = core.offsets[stages]
        for index in range(stages * 2 * width):
            if not -OUTPUT_UNIT < core.outputs[index] < OUTPUT_UNIT:
                raise ValueError("a weight is out of range")
        for index, row in enumerate(layout.rows):
            core.rows[index] = row
        for index, stage in enumerate(layout.stages):
            core.stage[index] = stage
        for index, mirror in enumerate(layout.mirrors):
            core.mirrors[index] = mirror

    def __dealloc__(self) -> None:
        free(self.memory)


@cfunc
def aligned(memory: p_void) -> p_i16:
    """A row that straddles the cache's lines takes longer to load."""
    return cast(p_i16, cast(p_u8, memory) + -cast(cython.size_t, memory) % CACHE_LINE)
