"""HEIC and AVIF, against the pictures that were encoded."""

import os
import shutil
import struct
import subprocess

import numpy as np
import pytest
from PIL import Image
from program import info, photo, pixels_of, refusal, run, write_picture

PICTURE = photo("chelsea")[60:188, 120:312]


def encode(file, *pictures, options=()):
    if not shutil.which("heif-enc"):
        pytest.skip("this needs the heif-enc command")
    sources = [file.with_name(f"source{index}.png") for index in range(len(pictures))]
    for source, picture in zip(sources, pictures, strict=True):
        if picture.dtype == np.uint16:
            write_picture(source, picture)
        else:
            Image.fromarray(picture).save(source)
    speed = ["-A", "-p", "speed=9"] if file.suffix == ".avif" else ["-p", "preset=ultrafast"]
    command = ["heif-enc", "-q", "95", *speed, *options, "-o", file, *sources]
    subprocess.run(command, check=True, capture_output=True)
    return file


def assert_close(found, expected):
    """As close as the lossy coding allows."""
    assert found.shape == expected.shape
    assert np.abs(found - np.int16(expected)).mean() < 3


def box(name, *parts):
    return struct.pack(">I4s", 8 + sum(map(len, parts)), name) + b"".join(parts)


def box_in(content, name):
    start = content.index(name) - 4
    return content[start : start + int.from_bytes(content[start : start + 4], "big")]


def assemble(file, tiles, size, changes=()):
    """Joins files of one 64x64 px picture each, three to a row. A single one gets no grid."""
    kind, settings = (b"av01", b"av1C") if file.suffix == ".avif" else (b"hvc1", b"hvcC")
    extents = [box(b"ispe", struct.pack(">3I", 0, *each)) for each in ((64, 64), size)]
    properties = [box_in(tiles[0], settings), *extents, *changes]
    last = [3, *(0x84 + index for index in range(len(changes)))]
    items = [(kind, box_in(tile, b"mdat")[8:], [0x81, 2]) for tile in tiles]
    if len(tiles) == 1:
        items, references = [(*items[0][:2], [0x81, *last])], b""
    else:
        items.append((b"grid", struct.pack(">4B2H", 0, 0, len(tiles) // 3 - 1, 2, *size), last))
        numbers = struct.pack(f">{len(items) + 1}H", len(items), len(tiles), *range(1, len(items)))
        references = box(b"iref", bytes(4), box(b"dimg", numbers))
    head = box_in(tiles[0], b"ftyp")
    entries, places, uses, data = [], [], [], b""
    for number, (name, content, used) in enumerate(items, 1):
        entries.append(box(b"infe", struct.pack(">B2xBHH4sx", 2, number < len(items), number, 0, name)))
        places.append(struct.pack(">3H2I", number, 0, 1, len(head) + 8 + len(data), len(content)))
        uses.append(struct.pack(">HB", number, len(used)) + bytes(used))
        data += content
    count = struct.pack(">H", len(items))
    meta = [
        box(b"hdlr", bytes(8), b"pict", bytes(13)),
        box(b"pitm", bytes(4), count),
        box(b"iloc", bytes(4), b"\x44\0", count, *places),
        box(b"iinf", bytes(4), count, *entries),
        references,
        box(b"iprp", box(b"ipco", *properties), box(b"ipma", bytes(6), count, *uses)),
    ]
    file.write_bytes(head + box(b"mdat", data) + box(b"meta", bytes(4), *meta))
    return file


@pytest.fixture(scope="module", params=["heic", "avif"])
def extension(request):
    return request.param


@pytest.fixture(scope="module")
def tiles(extension, tmp_path_factory):
    file = tmp_path_factory.mktemp("tiles") / f"tile.{extension}"
    parts = [PICTURE[y : y + 64, x : x + 64] for y in (0, 64) for x in (0, 64, 128)]
    return [encode(file, part).read_bytes() for part in parts]


@pytest.fixture
def file(tmp_path, extension):
    return tmp_path / f"a.{extension}"


def test_odd_sides_and_a_thumbnail(tmp_path, file):
    encode(file, PICTURE[:75, :101], options=["--thumb", "32"])
    described = run("info", file)
    assert described.stderr == "" and file.suffix[1:].upper() in described.stdout
    assert_close(pixels_of(file, tmp_path), PICTURE[:75, :101])


@pytest.mark.parametrize("quarters", [0, 3])
def test_tiles_are_joined_trimmed_and_turned_as_a_phones_are(tmp_path, file, tiles, quarters):
    assemble(file, tiles, (180, 110), [box(b"irot", bytes([quarters]))])
    assert_close(pixels_of(file, tmp_path), np.rot90(PICTURE[:110, :180], quarters))


@pytest.mark.parametrize(
    ("changes", "change"),
    [
        ([box(b"irot", b"\1")], np.rot90),
        ([box(b"imir", b"\0")], np.flipud),
        ([box(b"irot", b"\1"), box(b"imir", b"\1")], lambda picture: np.fliplr(np.rot90(picture))),
    ],
    ids=["turned", "mirrored", "both"],
)
def test_orientation(tmp_path, file, tiles, changes, change):
    assemble(file, tiles[:1], (64, 64), changes)
    assert_close(pixels_of(file, tmp_path), change(PICTURE[:64, :64]))


def test_several_pictures_are_series(tmp_path, file):
    encode(file, PICTURE[:64, :64], PICTURE[64:, 100:])
    assert "it holds 2 series" in run("info", file).stderr
    assert_close(pixels_of(file, tmp_path, "--series=1"), PICTURE[64:, 100:])
    assert "the last is 1" in refusal("info", file, "--series=2", status=1)


@pytest.mark.parametrize(("transfer", "warning"), [(13, "10-bit values are scaled"), (16, "it is HDR")])
def test_10_bits_are_scaled_with_a_warning(tmp_path, file, transfer, warning):
    # heif-enc aborts on deep AVIF in 4:2:0, and does not write the transfer function.
    deep = encode(file, PICTURE[:64, :64] * np.uint16(257), options=["-p", "chroma=422"]).read_bytes()
    assemble(file, [deep], (64, 64), [box(b"colr", b"nclx", struct.pack(">3HB", 1, transfer, 6, 0x80))])
    assert warning in run("info", file).stderr
    assert_close(pixels_of(file, tmp_path), PICTURE[:64, :64])


@pytest.mark.parametrize("is_opaque", [True, False])
def test_alpha_gets_a_warning_unless_it_is_opaque(file, is_opaque):
    alpha = np.full((64, 64), 255, np.uint8)
    alpha[:32] = 255 * is_opaque
    encode(file, np.dstack([PICTURE[:64, :64], alpha]))
    assert ("alpha" in run("info", file).stderr) != is_opaque


def test_a_cut_file_and_the_limits(file, tiles):
    file.write_bytes(tiles[0][:-200])
    assert "cut short" in refusal("info", file, status=1)
    assert "268 megapixels" in refusal("info", assemble(file, tiles, (20000, 20000)), status=1)
    file.write_bytes(tiles[0])
    assert info(file)["width"] == 64
    os.truncate(file, (512 << 20) + 1)
    assert "limit of 512 MB" in refusal("info", file, status=1)
