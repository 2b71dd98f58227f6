"""The generator of `java.util.Random`, with which the thesis drew its test posts."""

from collections.abc import Iterator

MULTIPLIER = 0x5DEECE66D
MODULUS = 2**48


def digits(seed: int) -> Iterator[int]:
    """The stream of `new Random(seed).nextInt(10)`."""
    state = (seed ^ MULTIPLIER) % MODULUS
    while True:
        state = (state * MULTIPLIER + 11) % MODULUS
        bits = state >> 17
        if bits - bits % 10 + 9 < 2**31:  # Java redraws in the last, incomplete run of ten
            yield bits % 10
