"""Kernels write escape codes into a buffer with these.

Each takes the place to write at, and returns the place after what it wrote.
"""

from core.render.compiled import Byte1, helper

ZERO = ord("0")
# Each number below 256 takes three bytes here, so that writing one needs no division.
DIGITS = b"".join(b"%-3d" % number for number in range(256))
DIGIT_COUNTS = bytes(len(str(number)) for number in range(256))


@helper
def not_negative(at: int) -> int:
    """Return a place unchanged, in a way that shows the compiler that it is not negative.

    Otherwise each use of it as an index tests whether it counts from the end.
    """
    return at & 0x7FFFFFFF


@helper
def put_byte(buffer: Byte1, at: int, byte: int) -> int:
    buffer[at] = byte
    return at + 1


@helper
def put_text(buffer: Byte1, at: int, text: bytes) -> int:
    for index in range(len(text)):
        buffer[at + index] = text[index]
    return at + len(text)


@helper
def put_small_number(buffer: Byte1, at: int, number: int) -> int:
    """Write a number below 256 in decimal. The two bytes after it may be overwritten."""
    buffer[at] = DIGITS[3 * number]
    buffer[at + 1] = DIGITS[3 * number + 1]
    buffer[at + 2] = DIGITS[3 * number + 2]
    return at + DIGIT_COUNTS[number]


@helper
def put_number(buffer: Byte1, at: int, number: int) -> int:
    """Write any number that is not negative in decimal."""
    if number < 256:
        return put_small_number(buffer, at, number)
    place = 100
    while place * 10 <= number:
        place *= 10
    while place > 0:
        at = put_byte(buffer, at, ZERO + number // place % 10)
        place //= 10
    return at


@helper
def put_utf8(buffer: Byte1, at: int, code: int) -> int:
    """Write a character in UTF-8, whose later bytes hold six bits each."""
    if code < 0x80:
        return put_byte(buffer, at, code)
    if code < 0x800:
        at = put_byte(buffer, at, 0xC0 | (code >> 6))
    elif code < 0x10000:
        at = put_byte(buffer, at, 0xE0 | (code >> 12))
        at = put_byte(buffer, at, 0x80 | ((code >> 6) & 63))
    else:
        at = put_byte(buffer, at, 0xF0 | (code >> 18))
        at = put_byte(buffer, at, 0x80 | ((code >> 12) & 63))
        at = put_byte(buffer, at, 0x80 | ((code >> 6) & 63))
    return put_byte(buffer, at, 0x80 | (code & 63))
