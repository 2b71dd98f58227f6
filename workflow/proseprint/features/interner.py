"""An exact, compiled dictionary from short sequences of integers to consecutive numbers.

Words are sequences of characters and n-grams are sequences of tokens, so this one table numbers both.
"""

import numpy as np
from numba import uint64

from proseprint.compiled import inlined, kernel, prefetch

GROWTH, LOAD = 4, 0.75
AHEAD = 16  # look-ups for which the slot is already on its way from memory
_GOLDEN = uint64(0x9E3779B97F4A7C15)
KEY_BITS = 60
_HASHED = uint64(15 << 60)


class Interner:
    """Numbers sequences in order of first appearance. Number `k` is `pool[offsets[k]:offsets[k + 1]]`.

    It is quickest for sequences of at most `usual` items that fit into their share of KEY_BITS.
    """

    def __init__(self, usual: int) -> None:
        self.size, self._width = 0, max(KEY_BITS // usual, 5)  # so no length reaches the mark of a hash
        self._slots = np.zeros((1024, 2), np.uint64)  # (key, number); key 0 is a free slot
        self._offsets = np.zeros(int(LOAD * 1024), np.int64)
        self._pool = np.zeros(4096, np.uint32)

    @property
    def offsets(self) -> np.ndarray:
        return self._offsets[: self.size + 1]

    @property
    def pool(self) -> np.ndarray:
        return self._pool[: self.offsets[-1]]

    def number(self, items: np.ndarray, starts: np.ndarray, stops: np.ndarray, grow: bool) -> np.ndarray:
        """The number of each `items[start:stop]`. Without `grow`, every unknown sequence gets `size`."""
        keys = _keys(items, starts, stops, self._width)
        numbers = np.empty(len(keys), np.uint32)
        done = 0
        while True:
            table = self._slots, self._pool, self._offsets
            done, self.size = _look_up(*table, self.size, items, starts, stops, keys, numbers, done, grow)
            if done == len(keys):
                return numbers
            if self.size + 1 == len(self._offsets):
                # NumPy allocates, for its huge pages. Growing fourfold halves the copying.
                self._slots = _rehash(self._slots, np.zeros((GROWTH * len(self._slots), 2), np.uint64))
                self._offsets = extend_array(self._offsets, int(LOAD * len(self._slots)))
            else:
                self._pool = extend_array(self._pool, GROWTH * len(self._pool))


def extend_array(array: np.ndarray, length: int) -> np.ndarray:
    """The new part is left untouched, so it takes no memory until it is used."""
    longer = np.empty(length, array.dtype)
    longer[: len(array)] = array
    return longer


@kernel
def _keys(items: np.ndarray, starts: np.ndarray, stops: np.ndarray, width: int) -> np.ndarray:
    """A sequence that fits at `width` bits an item is its own key, below its length. Others get a marked hash."""
    # The latest items before each place, and how many so far were too wide. Most keys then need no loop.
    packed, wide = np.empty(len(items) + 1, np.uint64), np.empty(len(items) + 1, np.uint32)
    packed[0] = wide[0] = 0
    bits, latest, count = uint64(width), uint64(0), uint64(0)
    for i in range(len(items)):
        latest, count = latest << bits | items[i], count + uint64(items[i] >> bits != 0)
        packed[i + 1], wide[i + 1] = latest, count
    keys = np.empty(len(starts), np.uint64)
    for k in range(len(starts)):
        start, stop = uint64(starts[k]), uint64(stops[k])
        key = length = stop - start
        if length * bits <= KEY_BITS and wide[start] == wide[stop]:
            keys[k] = packed[stop] & ((uint64(1) << length * bits) - uint64(1)) | length << uint64(KEY_BITS)
        else:
            for i in range(start, stop):
                key = (key ^ items[i]) * _GOLDEN
                key ^= key >> uint64(32)
            keys[k] = key | _HASHED
    return keys


@inlined
def _home(key: np.uint64, mask: np.uint64) -> np.uint64:
    return ((key ^ key >> uint64(29)) * _GOLDEN >> uint64(32)) & mask


@kernel
def _look_up(
    slots: np.ndarray,
    pool: np.ndarray,
    offsets: np.ndarray,
    size: int,
    items: np.ndarray,
    starts: np.ndarray,
    stops: np.ndarray,
    keys: np.ndarray,
    numbers: np.ndarray,
    first: int,
    grow: bool,
) -> tuple[int, int]:
    """Fill `numbers` from `first` on, by linear probing. Stops early where an array is full."""
    mask = uint64(len(slots) - 1)
    for k in range(uint64(first), uint64(len(keys))):
        prefetch(slots, _home(keys[min(k + uint64(AHEAD), uint64(len(keys) - 1))], mask))
        key = keys[k]
        slot = _home(key, mask)
        while slots[slot, 0]:
            if slots[slot, 0] == key:
                if key < _HASHED:
                    break
                known = offsets[slots[slot, 1]]
                same = offsets[slots[slot, 1] + uint64(1)] - known == stops[k] - starts[k]
                for i in range(stops[k] - starts[k]):
                    same = same and pool[known + i] == items[starts[k] + i]
                if same:
                    break
            slot = (slot + uint64(1)) & mask
        if slots[slot, 0]:
            numbers[k] = slots[slot, 1]
            continue
        numbers[k] = size
        if grow:
            end = offsets[size] + stops[k] - starts[k]
            if size + 1 == len(offsets) or end > len(pool):
                return int(np.int64(k)), size
            for i in range(stops[k] - starts[k]):
                pool[offsets[size] + i] = items[starts[k] + i]
            slots[slot, 0], slots[slot, 1] = key, size
            size += 1
            offsets[size] = end
    return len(keys), size


@kernel
def _rehash(slots: np.ndarray, larger: np.ndarray) -> np.ndarray:
    mask = uint64(len(larger) - 1)
    for old in range(len(slots)):
        if slots[old, 0]:
            slot = _home(slots[old, 0], mask)
            while larger[slot, 0]:
                slot = (slot + uint64(1)) & mask
            larger[slot, 0], larger[slot, 1] = slots[old, 0], slots[old, 1]
    return larger
