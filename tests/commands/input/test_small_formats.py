"""Orientation in PNG and WebP, run-length BMP, and TGA."""

import itertools
import os
import struct

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from PIL import Image, ImageOps
from program import noise, pixels_of, refusal


@pytest.mark.parametrize(
    ("name", "orientation"), [*(("a.png", each) for each in range(2, 9)), ("a.webp", 5), ("a.webp", 8)]
)
def test_a_picture_is_turned_upright(tmp_path, name, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    Image.fromarray(noise(7, 12, 3)).save(tmp_path / name, exif=exif.tobytes(), lossless=True)
    expected = ImageOps.exif_transpose(Image.open(tmp_path / name))
    assert not np.array_equal(expected, noise(7, 12, 3))
    assert_array_equal(pixels_of(tmp_path / name, tmp_path), expected)


def write_run_length_bmp(file, indices, palette):
    bits = 4 if len(palette) == 16 else 8
    runs = b""
    for row in indices[::-1]:
        for index, run in itertools.groupby(row):
            runs += bytes([len(list(run)), index * 17 if bits == 4 else index])
        runs += b"\0\0"
    runs += b"\0\1"
    colours = np.pad(palette[:, ::-1], ((0, 0), (0, 1))).tobytes()
    start, (height, width) = 54 + len(colours), indices.shape
    header = struct.pack("<2sI4xI", b"BM", start + len(runs), start)
    header += struct.pack("<3I2H2I8x2I", 40, width, height, 1, bits, 8 // bits, len(runs), len(palette), 0)
    file.write_bytes(header + colours + runs)
    return file


@pytest.mark.parametrize("colours", [16, 256])
def test_run_length_bmp(tmp_path, colours):
    indices = np.uint8(np.repeat(noise(19, 11), 3, axis=1).astype(int) % colours)
    palette = noise(colours, 3, seed=1)
    file = write_run_length_bmp(tmp_path / "a.bmp", indices, palette)
    assert_array_equal(pixels_of(file, tmp_path), palette[indices])


def test_a_run_length_bmp_that_was_cut_short_is_refused(tmp_path):
    file = write_run_length_bmp(tmp_path / "a.bmp", noise(19, 11), noise(256, 3))
    os.truncate(file, file.stat().st_size - 150)
    assert "cut short" in refusal("info", file, status=1)


@pytest.mark.parametrize(
    ("mode", "options"),
    [
        ("RGB", {}),
        ("RGBA", {"rle": True, "orientation": 1}),
        ("L", {"rle": True, "id_section": b"comments"}),
        ("P", {}),
    ],
    ids=str,
)
def test_tga(tmp_path, mode, options):
    picture = Image.fromarray(np.repeat(noise(9, 7, 3), 3, axis=1)).convert(mode)
    picture.save(tmp_path / "a.TGA", **options)
    assert (np.atleast_3d(pixels_of(tmp_path / "a.TGA", tmp_path)) == np.array(picture.convert("RGB"))).all()


@pytest.mark.parametrize(("rle", "length"), [(True, 600), (False, 600), (False, 1200)])
def test_a_tga_that_was_cut_short_is_refused(tmp_path, rle, length):
    Image.fromarray(noise(20, 20, 3)).save(tmp_path / "a.tga", rle=rle)
    os.truncate(tmp_path / "a.tga", length)
    assert "cut short" in refusal("info", tmp_path / "a.tga", status=1)
