"""Every colour type and depth of PNG, written here byte by byte."""

import struct
import zlib

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from program import pixels_of, refusal, run

GREY, RGB, PALETTE, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6
CHANNELS = {GREY: 1, RGB: 3, PALETTE: 1, GREY_ALPHA: 2, RGBA: 4}
DEPTHS = {GREY: (1, 2, 4, 8, 16), RGB: (8, 16), PALETTE: (1, 2, 4, 8), GREY_ALPHA: (8, 16), RGBA: (8, 16)}
# Each pass's first row and column, and its steps down and across.
ADAM7 = [(0, 0, 8, 8), (0, 4, 8, 8), (4, 0, 8, 4), (0, 2, 4, 4), (2, 0, 4, 2), (0, 1, 2, 2), (1, 0, 2, 1)]


def chunk(name, content=b""):
    return struct.pack(">I", len(content)) + name + content + struct.pack(">I", zlib.crc32(name + content))


def png(values, kind, depth, interlaced=False, chunks=b""):
    def packed(row):
        return np.packbits(row.reshape(-1, 1) >> np.arange(depth)[::-1] & 1).tobytes()

    passes = [values[y::down, x::across] for y, x, down, across in ADAM7] if interlaced else [values]
    rows = b"".join(b"\0" + packed(row) for part in passes if part.size for row in part)
    header = struct.pack(">IIBBBBB", values.shape[1], values.shape[0], depth, kind, 0, 0, interlaced)
    parts = chunk(b"IHDR", header), chunks, chunk(b"IDAT", zlib.compress(rows)), chunk(b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(parts)


@pytest.mark.parametrize(("kind", "depth"), [(kind, depth) for kind in DEPTHS for depth in DEPTHS[kind]])
@pytest.mark.parametrize(("interlaced", "has_clear_colour"), [(False, True), (True, False)])
def test_every_kind_gives_its_values(tmp_path, kind, depth, interlaced, has_clear_colour):
    random = np.random.default_rng(depth)
    levels = random.integers(0, 2 ** min(depth, 8), (11, 13, CHANNELS[kind]))
    values = levels * (257 if depth == 16 else 1)
    chunks = b""
    if kind == PALETTE:
        palette = random.integers(
            0, 256, (256 if interlaced else 2**depth, 3), np.uint8
        )  # some writers give all 256
        chunks, expected = chunk(b"PLTE", palette.tobytes()), palette[levels[..., 0]]
    else:
        expected = (levels[..., :3] if kind & RGB else levels[..., 0]) * 255 // (2 ** min(depth, 8) - 1)
    has_alpha = kind in (GREY_ALPHA, RGBA)
    if has_clear_colour and not has_alpha:
        chunks += chunk(b"tRNS", bytes(2**depth) if kind == PALETTE else values[0, 0].astype(">u2").tobytes())
    file = tmp_path / "a.png"
    file.write_bytes(png(values, kind, depth, interlaced, chunks))
    flags = ["--levels=0:65535"] if depth == 16 else []
    assert_array_equal(pixels_of(file, tmp_path, *flags), expected)
    assert ("alpha" in run("blur", file, "-o", tmp_path / "b.png").stderr) == (has_alpha or has_clear_colour)


def test_faults_beside_the_pixels_do_no_harm_and_missing_pixels_are_named(tmp_path):
    values = np.random.default_rng(0).integers(0, 256, (20, 30, 3))
    file = tmp_path / "a.png"
    for chunks in (
        chunk(b"iCCP", b"name\0\0no profile"),
        chunk(b"gAMA", bytes(4)) * 2,
        chunk(b"tEXt", b"Comment\0text")[:-4] + bytes(4),
        chunk(b"tEXt", b"Comment\0text") * 3000,
        chunk(b"tRNS", bytes(1)),
        chunk(b"eXIf", b"?"),
    ):
        file.write_bytes(png(values, RGB, 8, chunks=chunks))
        assert_array_equal(pixels_of(file, tmp_path), values)
    file.write_bytes(png(values, RGB, 8)[:-200])
    assert "the PNG is cut short" in refusal("blur", file, "-o", tmp_path / "b.png", status=1)
