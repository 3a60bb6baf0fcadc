"""Clips whose headers, timing or shape are unusual."""

import os
import struct

import numpy as np
import pytest
from levels import deep_noise, windowed
from numpy.testing import assert_array_equal
from program import ffmpeg, info, noise, pixels_of, run, shared, turned_mp4
from rodinia_avi import write_avi


def pattern(size, frames):
    return ["-f", "lavfi", "-i", f"testsrc=size={size}:rate=25", "-frames:v", frames]


@pytest.mark.parametrize(
    ("encoding", "container"),
    [
        ("-c:v libx264 -bf 2 -pix_fmt yuv420p", "h264"),
        ("-c:v libx264 -bf 2 -pix_fmt yuv420p", "avi"),
        ("-c:v libx265 -pix_fmt yuv420p -x265-params log-level=none", "mkv"),
        ("-c:v mjpeg", "avi"),
        ("-c:v png", "avi"),
        ("-c:v libvpx-vp9", "webm"),
        ("-c:v mpeg4", "avi"),
    ],
)
def test_a_change_of_size_ends_the_clip(tmp_path, encoding, container):
    first, clip = tmp_path / f"a.{container}", tmp_path / f"clip.{container}"

    if "x265" in encoding:  # so that the headers stay in the stream
        first = first.with_suffix(".ts")
    ffmpeg(*pattern("96x64", 6), *encoding.split(), first)
    ffmpeg(*pattern("64x48", 4), *encoding.split(), first.with_stem("b"))
    if container == "h264":
        clip.write_bytes(first.read_bytes() + first.with_stem("b").read_bytes())
    else:
        (tmp_path / "list").write_text(f"file a{first.suffix}\nfile b{first.suffix}\n")
        ffmpeg("-f", "concat", "-i", tmp_path / "list", "-c", "copy", clip)
    assert "frame 6 is 64x48 px, not 96x64" in run("info", clip).stderr
    assert info(clip)["frames"] == 6
    assert_array_equal(pixels_of(clip, tmp_path, "--frame=5"), pixels_of(first, tmp_path, "--frame=5"))


def test_pixels_that_are_not_square(tmp_path):
    ffmpeg(*pattern("96x64", 2), "-vf", "setsar=4/3", tmp_path / "a.mp4")
    turned_mp4(tmp_path / "a.mp4", tmp_path / "turned.mp4", 90)
    assert info(tmp_path / "a.mp4")["pixel_aspect"] == pytest.approx(3 / 4)
    assert info(tmp_path / "turned.mp4")["pixel_aspect"] == pytest.approx(4 / 3)


def test_a_variable_rate_is_given_as_its_mean(tmp_path):
    ffmpeg(*pattern("96x64", 11), "-vf", "setpts=N*N", "-fps_mode", "passthrough", tmp_path / "a.mkv")
    ffmpeg("-f", "lavfi", "-i", "testsrc=size=96x64:rate=30000/1001", "-frames:v", 11, tmp_path / "b.mkv")
    variable, steady = info(tmp_path / "a.mkv"), info(tmp_path / "b.mkv")
    assert not variable["steady_rate"] and variable["frames_per_second"] == pytest.approx(10 / 4)
    assert steady["steady_rate"] and steady["frames_per_second"] == pytest.approx(30000 / 1001)


def test_odd_sides_with_shared_chroma(tmp_path):
    clip = tmp_path / "a.mkv"
    ffmpeg(*pattern("61x35", 3), "-pix_fmt", "yuv420p", "-c:v", "ffv1", clip)
    exact = "bilinear+accurate_rnd+full_chroma_int"
    rgb = np.frombuffer(
        ffmpeg("-i", clip, "-sws_flags", exact, "-pix_fmt", "rgb24", "-f", "rawvideo", "-"), np.uint8
    )
    assert np.abs(pixels_of(clip, tmp_path, "--frame=2") - np.int16(rgb).reshape(3, 35, 61, 3)[2]).max() <= 1


def test_deep_grey_video_has_one_window(tmp_path):
    frames = deep_noise(3, 8, 10) * np.uint16([1, 3, 2])[:, None, None]
    raw = ["-f", "rawvideo", "-pix_fmt", "gray16le", "-s", "10x8", "-i", "-"]
    ffmpeg(*raw, "-c:v", "ffv1", tmp_path / "a.mkv", data=frames.tobytes())
    assert_array_equal(pixels_of(tmp_path / "a.mkv", tmp_path, "--frame=2"), windowed(frames)[2])


def test_an_avi_without_its_index(tmp_path):
    whole, clip = tmp_path / "whole.avi", tmp_path / "a.avi"
    ffmpeg(*pattern("96x64", 20), "-c:v", "mpeg4", "-g", 6, "-bf", 2, whole)
    clip.write_bytes(whole.read_bytes().rpartition(b"idx1")[0])
    assert info(clip)["frames"] == 20
    for frame in 7, 19:
        assert_array_equal(
            pixels_of(clip, tmp_path, "--frame", frame), pixels_of(whole, tmp_path, "--frame", frame)
        )


@pytest.mark.parametrize("claimed", [0, 2, 900])
def test_a_header_with_the_wrong_count_of_frames(tmp_path, claimed):
    frames = noise(6, 8, 8)
    clip = write_avi(tmp_path / "a.avi", frames)
    content = bytearray(clip.read_bytes())
    struct.pack_into("<I", content, content.index(b"avih") + 24, claimed)
    struct.pack_into("<I", content, content.index(b"strh") + 40, claimed)
    clip.write_bytes(content)
    assert info(clip)["frames"] == 6
    assert_array_equal(pixels_of(clip, tmp_path, "--frame=5"), frames[5])


def test_an_avi_whose_frames_lie_past_4_gb(tmp_path):
    frames = noise(4, 8, 8)
    header, _, movie = (
        write_avi(tmp_path / "a.avi", frames).read_bytes().rpartition(b"idx1")[0].partition(b"movi")
    )
    # As recorders write it: a further RIFF for each gigabyte. The filling is a hole, and takes no room.
    with open(tmp_path / "a.avi", "wb") as clip:
        for frame in range(4):
            filling = 1500 << 20
            content = movie[frame * 72 : frame * 72 + 72] + b"JUNK" + struct.pack("<I", filling)
            start = header[8:-4] if frame == 0 else b"AVIXLIST"
            size = 4 + len(content) + filling
            clip.write(b"RIFF" + struct.pack("<I", len(start) + 4 + size) + start + struct.pack("<I", size))
            clip.write(b"movi" + content)
            clip.seek(filling, os.SEEK_CUR)
        clip.truncate()
    assert info(tmp_path / "a.avi")["frames"] == 4
    assert_array_equal(pixels_of(tmp_path / "a.avi", tmp_path, "--frame=3"), frames[3])


def test_a_real_uncompressed_avi(tmp_path):
    clip = shared("formats/avi/rawvideo_demo.avi")
    described = info(clip)
    rgb = np.frombuffer(ffmpeg("-i", clip, "-pix_fmt", "rgb24", "-f", "rawvideo", "-"), np.uint8)
    expected = rgb.reshape(described["frames"], described["height"], described["width"], 3)
    assert (np.atleast_3d(pixels_of(clip, tmp_path, "--frame", len(expected) - 1)) == expected[-1]).all()
