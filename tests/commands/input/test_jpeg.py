"""JPEG against OpenCV, value for value."""

import io

import cv2
import numpy as np
import pytest
from numpy.testing import assert_array_equal
from PIL import Image
from program import ffmpeg, info, noise, photo, pixels_of, refusal, run

END = b"\xff\xd9"


def jpeg(mode="RGB", left=150, **options):
    stream = io.BytesIO()
    Image.fromarray(photo("chelsea")[80:147, left : left + 93]).convert(mode).save(stream, "JPEG", **options)
    return stream.getvalue()


def opencvs(content):
    return cv2.imdecode(np.frombuffer(content, np.uint8), cv2.IMREAD_COLOR)[..., ::-1]


def segment(marker, content):
    return bytes([0xFF, marker]) + (len(content) + 2).to_bytes(2, "big") + content


def before(marker, extra):
    return lambda whole: whole.replace(bytes([0xFF, marker]), extra + bytes([0xFF, marker]), 1)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "a.jpg"


@pytest.mark.parametrize(
    "options",
    [
        {"subsampling": 0},
        {"subsampling": 1, "quality": 20},
        {"subsampling": 2, "optimize": True},
        {"progressive": True},
        {"mode": "L"},
        {"mode": "CMYK"},
    ],
    ids=str,
)
def test_pixels_equal_opencvs(tmp_path, file, options):
    file.write_bytes(jpeg(**options))
    assert (np.atleast_3d(pixels_of(file, tmp_path)) == opencvs(file.read_bytes())).all()


ODDITIES = {
    "no Huffman tables": lambda whole: whole[: whole.index(b"\xff\xc4")] + whole[whole.index(b"\xff\xda") :],
    "no end mark": lambda whole: whole[:-2],
    "zeros for the end mark": lambda whole: whole[:-2] + bytes(700),
    "stray bytes before a segment": before(0xC4, b"\0\1\2"),
    "stray bytes before the end": lambda whole: whole[:-2] + bytes(9) + END,
    "fill bytes": before(0xDA, b"\xff" * 5),
    "a scan header of zeros": lambda whole: whole.replace(b"\x03\x11\x00\x3f\x00", b"\x03\x11\0\0\0", 1),
    "a thumbnail and long notes": before(0xDB, segment(0xE1, jpeg("L")) + segment(0xE4, bytes(60000)) * 2),
    "a preview behind it": lambda whole: whole + cv2.imencode(".jpg", noise(16, 16, 3))[1].tobytes(),
    "a second view": lambda whole: before(0xDB, segment(0xE2, b"MPF\0" + bytes(20)))(whole) + jpeg(left=9),
    "a clip behind it": lambda whole: whole + b"\0\0\0\x18ftypmp42" + noise(3000).tobytes(),
}


@pytest.mark.parametrize("oddity", ODDITIES)
def test_what_webcams_drones_and_phones_write_changes_nothing(tmp_path, file, oddity):
    file.write_bytes(ODDITIES[oddity](jpeg()))
    assert file.read_bytes() != jpeg()
    described = run("info", file)
    assert described.stderr == "" and "frames    1\n" in described.stdout
    assert_array_equal(pixels_of(file, tmp_path), opencvs(jpeg()))


def test_damage_in_the_middle_gets_a_warning_and_opencvs_picture(tmp_path, file):
    whole = cv2.imencode(".jpg", noise(64, 64, 3), [cv2.IMWRITE_JPEG_RST_INTERVAL, 2])[1].tobytes()
    lost = whole.index(b"\xff\xd3")
    file.write_bytes(whole[: lost - 100] + whole[lost:])
    assert "a part of the picture may be wrong" in run("info", file).stderr
    assert_array_equal(pixels_of(file, tmp_path), opencvs(file.read_bytes()))


def test_a_progressive_file_that_lacks_its_last_scan_is_cut_short(file):
    file.write_bytes(jpeg(progressive=True).rpartition(b"\xff\xc4")[0])
    assert "cut short" in refusal("info", file, status=1)


@pytest.mark.parametrize(("progressive", "kept"), [(False, 0.5), (False, 0.97), (True, 0.5), (True, 0.9)])
def test_a_file_that_was_cut_short_and_filled_with_zeros_is_not_read_in_silence(file, progressive, kept):
    """A download or a memory card that was interrupted leaves this."""
    whole = jpeg(progressive=progressive)
    file.write_bytes(whole[: int(len(whole) * kept)] + bytes(20000))
    assert "cut short" in refusal("info", file, status=1)


def test_a_flat_picture_is_coded_as_zeros_and_is_sound(file):
    Image.new("L", (200, 200), 128).save(file, optimize=True)
    whole = file.read_bytes()
    assert bytes(100) in whole[-120:]
    for content in whole, whole[:-2], whole[:-2] + bytes(700):
        file.write_bytes(content)
        assert run("info", file).stderr == ""


def test_a_webcams_stream_is_a_clip(tmp_path, file):
    frames = [jpeg("L", left) for left in (0, 100, 200)]
    file.write_bytes(b"\0\0".join(frames))
    assert info(file)["frames"] == 3
    # FFmpeg decodes clips, and rounds differently.
    assert np.abs(pixels_of(file, tmp_path, "--frame=2") - np.int16(opencvs(frames[2])[..., 0])).max() <= 1


def test_the_limits_and_a_lossless_file(file):
    whole = jpeg(progressive=True)
    last_scan = whole[whole.rindex(b"\xff\xda") : -2]
    file.write_bytes(whole[:-2] + last_scan * 500 + END)
    assert "limit of 500 scans" in refusal("info", file, status=1)
    size = whole.index(b"\xff\xc2") + 5
    file.write_bytes(whole[:size] + b"\x7f\xff" * 2 + whole[size + 4 :])
    assert "268 megapixels" in refusal("info", file, status=1)
    ffmpeg("-f", "lavfi", "-i", "testsrc=size=16x16", "-frames:v", 1, "-c:v", "ljpeg", file)
    assert "lossless" in refusal("info", file, status=1)
