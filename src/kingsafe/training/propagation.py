"""A network in floating point, forwards to each position's worth and back to the slopes.

A group of positions goes through one tile of neurons at a time. The weights of one tile fit the
processor's nearest cache, which those of all would not.
"""

import numpy as np
from cython import address, cast, cfunc, declare, exceptval, inline, nogil, p_void, pointer, void
from cython.cimports.kingsafe.kernel.native import Any, i32, p_i32, p_i64, p_u8, prefetch
from cython.cimports.kingsafe.training.native import (
    GROUP,
    LANES,
    LOOKAHEAD,
    TILE,
    BatchArrays,
    Group,
    Tile,
    WeightArrays,
    exponential,
    f32,
    first_item,
    p_f32,
    p_i16,
    p_vector,
)


def propagate(batch: Any, weights: Any) -> tuple[Any, Any]:
    """The worths in log odds, and the slopes of their mean cross-entropy along the weights."""
    row_count, width = weights.hidden.shape
    tiled: Any = weights._replace(hidden=aligned_zeros((width // TILE, row_count, TILE)))
    tiled.hidden[:] = weights.hidden.reshape(row_count, -1, TILE).swapaxes(0, 1)
    slopes: Any = weights._make([aligned_zeros(part.shape) for part in tiled])
    worths: Any = np.empty_like(batch.targets)
    rows: Any = np.zeros(2 * GROUP * int(batch.counts.max()) + 2, np.int32)
    neurons: Any = aligned_zeros((2 * GROUP, width))
    group = declare(Group)
    group.rows, group.neurons = cast(p_i32, items_of(rows, np.int32)), floats_of(neurons)
    positions, network, changes = batch_arrays(batch), weight_arrays(tiled), weight_arrays(slopes)
    positions.worths = floats_of(worths)
    with nogil:
        learn(address(positions), address(group), address(network), address(changes))
    return worths, slopes._replace(hidden=slopes.hidden.swapaxes(0, 1).reshape(row_count, width))


@cfunc
@nogil
@exceptval(check=False)
def learn(
    batch: pointer[BatchArrays],
    group: pointer[Group],
    weights: pointer[WeightArrays],
    slopes: pointer[WeightArrays],
) -> void:
    for number in range((batch.size + GROUP - 1) // GROUP):
        first: i32 = number * GROUP
        list_rows(batch, first, group)
        sum_rows(group, weights)
        for member in range(group.size):
            error = find_error(batch, first + member, group, member, weights)
            add_slopes(batch, first + member, group, member, weights, slopes, error)
        spread_over_rows(group, slopes)


@cfunc
@nogil
@exceptval(check=False)
def list_rows(batch: pointer[BatchArrays], first: i32, group: pointer[Group]) -> void:
    group.size = min(GROUP, batch.size - first)
    group.starts[0] = 0
    for view in range(2 * group.size):
        index: i32 = first + view // 2
        ahead: i32 = min(index + LOOKAHEAD, batch.size - 1)
        prefetch(batch.inputs + batch.starts[ahead] + view % 2 * batch.counts[ahead])
        inputs = batch.inputs + batch.starts[index]
        row_of = batch.rows + batch.views[view % 2 * batch.size + index]
        rows = group.rows + group.starts[view]
        for place in range(batch.counts[index]):
            rows[place] = row_of[inputs[place]]
        group.starts[view + 1] = group.starts[view] + batch.counts[index]


@cfunc
@inline
@nogil
@exceptval(check=False)
def add_tile(sums: p_f32, terms: p_f32) -> void:
    for part in range(TILE // LANES):
        cast(p_vector, sums)[part] += cast(p_vector, terms)[part]


@cfunc
@inline
@nogil
@exceptval(check=False)
def copy_tile(copy: p_f32, original: p_f32) -> void:
    for part in range(TILE // LANES):
        cast(p_vector, copy)[part] = cast(p_vector, original)[part]


@cfunc
@nogil
@exceptval(check=False)
def sum_rows(group: pointer[Group], weights: pointer[WeightArrays]) -> void:
    registers = declare(Tile)
    sums: p_f32 = registers.of
    for tile in range(weights.width // TILE):
        hidden = weights.hidden + tile * weights.row_count * TILE
        for view in range(2 * group.size):
            copy_tile(sums, hidden + group.rows[group.starts[view]] * TILE)
            for place in range(group.starts[view] + 1, group.starts[view + 1]):
                add_tile(sums, hidden + group.rows[place] * TILE)
            copy_tile(group.neurons + view * weights.width + tile * TILE, sums)


@cfunc
@nogil
@exceptval(check=False)
def spread_over_rows(group: pointer[Group], slopes: pointer[WeightArrays]) -> void:
    """Rows are read two ahead, since a load may wait until each store before it has its address."""
    registers = declare(Tile)
    of_sums: p_f32 = registers.of
    rows = group.rows
    for tile in range(slopes.width // TILE):
        hidden = slopes.hidden + tile * slopes.row_count * TILE
        row, next_row = hidden + rows[0] * TILE, hidden + rows[1] * TILE
        for view in range(2 * group.size):
            copy_tile(of_sums, group.neurons + view * slopes.width + tile * TILE)
            for place in range(group.starts[view], group.starts[view + 1]):
                later_row = hidden + rows[place + 2] * TILE
                add_tile(row, of_sums)
                row, next_row = next_row, later_row


@cfunc
@nogil
@exceptval(check=False)
def find_error(
    batch: pointer[BatchArrays],
    index: i32,
    group: pointer[Group],
    member: i32,
    weights: pointer[WeightArrays],
) -> f32:
    """Clip a position's sums, note its worth, and return its share of the mean error."""
    count: i32 = 2 * weights.width
    neurons, outputs = group.neurons + member * count, weights.outputs + batch.stages[index] * count
    # Each step has a loop of its own, or the compiler would branch instead of using vectors.
    for neuron in range(count):
        neurons[neuron] = max(cast(f32, 0), neurons[neuron])
    for neuron in range(count):
        neurons[neuron] = min(cast(f32, 1), neurons[neuron])
    registers = declare(Tile)
    totals: p_f32 = registers.of
    for lane in range(TILE):
        totals[lane] = 0
    for tile in range(count // TILE):
        first: i32 = tile * TILE
        for part in range(TILE // LANES):
            clipped = cast(p_vector, neurons + first)[part]
            cast(p_vector, totals)[part] += (
                clipped * clipped * cast(p_vector, outputs + first)[part]
            )
    worth: f32 = weights.offsets[batch.stages[index]] + weights.share[0] * batch.written[index]
    for lane in range(TILE):
        worth += totals[lane]
    mover, other = group.rows + group.starts[2 * member], group.rows + group.starts[2 * member + 1]
    for place in range(batch.counts[index]):
        worth += weights.linear[mover[place]] - weights.linear[other[place]]
    batch.worths[index] = worth
    return (1 / (1 + exponential(-worth)) - batch.targets[index]) / batch.size


@cfunc
@nogil
@exceptval(check=False)
def add_slopes(
    batch: pointer[BatchArrays],
    index: i32,
    group: pointer[Group],
    member: i32,
    weights: pointer[WeightArrays],
    slopes: pointer[WeightArrays],
    error: f32,
) -> void:
    """Add a position's part to all slopes but the hidden. Its neurons become their own slopes."""
    count: i32 = 2 * weights.width
    stage: i32 = batch.stages[index]
    neurons, outputs = group.neurons + member * count, weights.outputs + stage * count
    of_outputs = slopes.outputs + stage * count
    for neuron in range(count):
        of_outputs[neuron] += error * neurons[neuron] * neurons[neuron]
    for neuron in range(count):  # a full neuron has no slope
        neurons[neuron] = neurons[neuron] if neurons[neuron] < 1 else cast(f32, 0)
    for neuron in range(count):
        neurons[neuron] *= (error + error) * outputs[neuron]
    mover, other = group.rows + group.starts[2 * member], group.rows + group.starts[2 * member + 1]
    for place in range(batch.counts[index]):
        slopes.linear[mover[place]] += error
        slopes.linear[other[place]] -= error
    slopes.offsets[stage] += error
    slopes.share[0] += error * batch.written[index]


def aligned_zeros(shape: Any) -> Any:
    """A tile that straddles the cache's lines takes longer to load."""
    size = np.prod(shape)
    floats = np.zeros(size + TILE, np.float32)
    return floats[-floats.ctypes.data // floats.itemsize % TILE :][:size].reshape(shape)


@cfunc
def weight_arrays(weights: Any) -> WeightArrays:
    arrays = declare(WeightArrays)
    arrays.row_count, arrays.width = len(weights.linear), weights.outputs.shape[2]
    arrays.hidden, arrays.outputs = floats_of(weights.hidden), floats_of(weights.outputs)
    arrays.linear, arrays.offsets = floats_of(weights.linear), floats_of(weights.offsets)
    arrays.share = floats_of(weights.share)
    return arrays


@cfunc
def batch_arrays(batch: Any) -> BatchArrays:
    arrays = declare(BatchArrays)
    arrays.size = len(batch.targets)
    arrays.inputs = cast(p_i16, items_of(batch.inputs, np.int16))
    arrays.rows = cast(p_i32, items_of(batch.rows, np.int32))
    arrays.starts = cast(p_i64, items_of(batch.starts, np.int64))
    arrays.counts = cast(p_i16, items_of(batch.counts, np.int16))
    arrays.views = cast(p_i32, items_of(batch.views, np.int32))
    arrays.stages = cast(p_u8, items_of(batch.stages, np.uint8))
    arrays.written, arrays.targets = floats_of(batch.written), floats_of(batch.targets)
    return arrays


@cfunc
def floats_of(array: Any) -> p_f32:
    return cast(p_f32, items_of(array, np.float32))


@cfunc
def items_of(array: Any, dtype: Any) -> p_void:
    if array.dtype != dtype or not array.flags.c_contiguous:
        raise TypeError(f"Expected a contiguous array of {dtype.__name__}.")
    return first_item(array)
