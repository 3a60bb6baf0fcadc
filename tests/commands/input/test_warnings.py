"""What is guessed or left out gets one warning, and what is known gets none."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from PIL import Image
from program import ffmpeg, noise, pixels_of, run, write_picture


def assert_warns(file, text):
    """With no text, there must be no warning."""
    lines = run("info", file).stderr.splitlines()
    assert [text in line for line in lines] == ([True] if text else []), lines


def write_clip(file, options):
    ffmpeg("-f", "lavfi", "-i", "testsrc2=size=64x48:rate=30", "-frames:v", 4, *options.split(), file)
    return file


@pytest.mark.parametrize(
    ("name", "options", "is_guessed"),
    [
        ("a.mjpeg", "", True),
        ("a.hevc", "-x265-params log-level=none:vui-timing-info=0", True),
        ("a.h264", "", False),
        ("a.m2v", "", False),
        ("a.y4m", "", False),
        ("a.avi", "-c:v mjpeg", False),
    ],
)
def test_a_guessed_rate(tmp_path, name, options, is_guessed):
    assert_warns(write_clip(tmp_path / name, options), "is a guess" if is_guessed else "")


@pytest.mark.parametrize("name", ["a.gif", "a.png"])
@pytest.mark.parametrize("milliseconds", [0, 50])
def test_an_animation_without_delays_has_a_guessed_rate(tmp_path, name, milliseconds):
    first, *rest = map(Image.fromarray, noise(3, 8, 8))
    first.save(tmp_path / name, save_all=True, append_images=rest, duration=milliseconds)
    assert_warns(tmp_path / name, "" if milliseconds else "is a guess")
    assert_array_equal(pixels_of(tmp_path / name, tmp_path, "--grey", "--frame", 2), noise(3, 8, 8)[2])


@pytest.mark.parametrize(("captured", "warning"), [(240, "slow motion, filmed at 240"), (30, "")])
def test_slow_motion(tmp_path, captured, warning):
    note = f"-movflags use_metadata_tags -metadata com.android.capture.fps={captured}.000000"
    assert_warns(write_clip(tmp_path / "a.mp4", note), warning)


@pytest.mark.parametrize(
    ("transfer", "warning"), [("smpte2084", "HDR"), ("arib-std-b67", "HDR"), ("bt709", "10-bit values")]
)
def test_hdr(tmp_path, transfer, warning):
    assert_warns(write_clip(tmp_path / "a.mp4", f"-pix_fmt yuv420p10le -color_trc {transfer}"), warning)


def drawing(is_opaque):
    rgba = np.dstack([noise(16, 16, 3), np.full((16, 16), 255, np.uint8)])
    rgba[12:, 12:, 3] = 255 * is_opaque
    return Image.fromarray(rgba)


@pytest.mark.parametrize("is_opaque", [False, True])
@pytest.mark.parametrize("kind", ["RGBA.png", "LA.png", "P.png", "RGBA.tif", "RGBA.webp", "RGBA.tga"])
def test_alpha_in_a_picture(tmp_path, kind, is_opaque):
    drawing(is_opaque).convert(kind.split(".")[0]).save(tmp_path / kind)
    assert_warns(tmp_path / kind, "" if is_opaque else "alpha")


@pytest.mark.parametrize(("index", "warning"), [(1, "alpha"), (2, "")])
def test_a_gifs_transparent_colour_counts_only_if_it_is_used(tmp_path, index, warning):
    Image.fromarray(noise(8, 8) % 2).convert("P").save(tmp_path / "a.gif", transparency=index, optimize=False)
    assert_warns(tmp_path / "a.gif", warning)


@pytest.mark.parametrize(
    ("name", "codec", "is_opaque"),
    [("a.mov", "qtrle", False), ("a.mov", "qtrle", True), ("a.webm", "libvpx-vp9", False)],
)
def test_alpha_in_a_clip(tmp_path, name, codec, is_opaque):
    drawing(is_opaque).save(tmp_path / "a.png")
    ffmpeg("-loop", 1, "-i", tmp_path / "a.png", "-frames:v", 2, "-c:v", codec, tmp_path / name)
    assert_warns(tmp_path / name, "" if is_opaque else "alpha")


@pytest.mark.parametrize(
    ("names", "warning"),
    [
        (["at 1.5ms", "at 1.25ms", "at 2ms"], "at 1.5ms.png is played before at 1.25ms.png"),
        (["scan", "scan (1)", "scan (2)"], "scan (2).png is played before scan.png"),
        (["at 1.25ms", "at 1.50ms", "at 10.00ms"], ""),
        (["scan (1)", "scan (2)", "scan (10)"], ""),
        (["frame.9", "frame.10", "frame.11"], ""),
    ],
)
def test_names_that_may_mean_another_order(tmp_path, names, warning):
    for name in names:
        write_picture(tmp_path / f"{name}.png", noise(4, 4))
    assert_warns(tmp_path, warning)
