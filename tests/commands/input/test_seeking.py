"""A frame is the same whichever way it was reached. The oracle is FFmpeg, decoding from the start."""

import itertools
import os
import random
import zlib
from pathlib import Path

import cv2
import numpy as np
import pytest
import tifffile
from numpy.testing import assert_array_equal
from program import ffmpeg, info, noise, pixels_of, rows_of, run

WIDTH, HEIGHT = 96, 64
# The options, and how the codec stores a pixel.
CODECS = {
    "msmpeg4": ("-c:v msmpeg4", "limited"),
    "cinepak": ("-c:v cinepak -max_strips 1 -max_extra_cb_iterations 0 -skip_empty_cb 1", "rgb"),
    "ffv1": ("-c:v ffv1 -pix_fmt yuv420p", "limited"),
    "h263p": ("-c:v h263p", "limited"),
    "mpeg2": ("-c:v mpeg2video -bf 2", "limited"),
    "mpeg4": ("-c:v mpeg4 -bf 2", "limited"),
    "xvid": ("-c:v libxvid -bf 2", "limited"),
    "h264": ("-c:v libx264 -pix_fmt yuv420p -bf 3 -x264-params b-adapt=0", "limited"),
    "h264-open": ("-c:v libx264 -pix_fmt yuv420p -bf 3 -x264-params b-adapt=0:open-gop=1", "limited"),
    "h264-refresh": ("-c:v libx264 -pix_fmt yuv420p -bf 0 -intra-refresh 1", "limited"),
    "hevc": ("-c:v libx265 -pix_fmt yuv420p -preset ultrafast -x265-params log-level=none", "limited"),
    "mjpeg": ("-c:v mjpeg -pix_fmt yuvj420p", "full"),
    "palette-zmbv": ("-c:v zmbv -pix_fmt pal8", "rgb"),
    "vp9": ("-c:v libvpx-vp9 -pix_fmt yuv420p -deadline realtime", "limited"),
}
CASES = [
    "msmpeg4.avi:unindexed",
    "msmpeg4.avi:cut",
    "cinepak.avi:unindexed",
    "ffv1.avi:cut",
    "ffv1.mkv:unindexed",
    "h263p.avi:whole",
    "h263p.avi:unindexed",
    "mpeg2.mpg:whole",
    "mpeg4.avi:cut",
    "mpeg4.mp4:cut",
    "xvid.avi:unindexed",
    "h264.avi:unindexed",
    "h264.mp4:cut",
    "h264-open.mkv:cut",
    "h264-open.ts:headless",
    "h264-refresh.mp4:whole",
    "hevc.mkv:unindexed",
    "mjpeg.avi:cut",
    "palette-zmbv.avi:unindexed",
    "vp9.webm:cut",
]


def drifting(count, seed, width=WIDTH, height=HEIGHT):
    """Grey frames of a texture that moves left by 1 px a frame."""
    coarse = noise(height // 4, (width + count) // 4 + 1, seed=seed)
    texture = cv2.resize(coarse, None, fx=4, fy=4, interpolation=cv2.INTER_CUBIC)
    return np.stack([texture[:, frame : frame + width] for frame in range(count)])


def encode(clip, frames, *options):
    size = f"{frames.shape[2]}x{frames.shape[1]}"
    ffmpeg("-f", "rawvideo", "-pix_fmt", "gray", "-s", size, "-i", "-", *options, clip, data=frames.tobytes())
    return clip


def make_clip(clip, state, chance):
    options = [*CODECS[clip.stem][0].split(), "-g", chance.randint(4, 9)]
    if clip.suffix in (".mp4", ".mov"):
        options += ["-movflags", "faststart"]
    if state == "unindexed" and clip.suffix != ".avi":
        options += ["-live", 1]
    content = encode(clip, drifting(chance.randint(22, 30), chance.randrange(1000)), *options).read_bytes()
    if state == "unindexed" and clip.suffix == ".avi":
        content = content[: content.rindex(b"idx1")]
    elif state == "cut":
        content = content[: int(len(content) * chance.uniform(0.7, 0.9))]
    elif state == "headless":
        content = content[int(len(content) * chance.uniform(0.1, 0.3)) // 188 * 188 :]
    clip.write_bytes(content)


def decoded_from_the_start(clip, stored):
    reading = ["-fflags", "+discardcorrupt", "-threads", 1, "-i", clip, "-fps_mode", "passthrough"]
    picking = ["-pix_fmt", "rgb24"] if stored == "rgb" else ["-vf", "extractplanes=y"]
    values = np.frombuffer(ffmpeg(*reading, *picking, "-f", "rawvideo", "-"), np.uint8)
    if stored == "rgb":
        return values.reshape(-1, HEIGHT, WIDTH, 3)
    if stored == "limited":
        values = np.uint8(np.clip(np.floor((values - 16.0) * 255 / 219 + 0.5), 0, 255))
    return values.reshape(-1, HEIGHT, WIDTH)


def tracks_from(clip, frame, points):
    """For each frame, each point's place and score."""
    start, output = clip.with_name("start.csv"), clip.with_name("tracks.csv")
    start.write_text("x,y,frame\n" + "".join(f"{x},{y},{frame}\n" for x, y in points))
    run("track", clip, "--points", start, "-o", output, "--variant", "cpu-simd")
    rows = [[float(row[key]) for key in ("x", "y", "score")] for row in rows_of(output)]
    return np.reshape(rows, (-1, len(points), 3))


@pytest.mark.parametrize("case", CASES)
def test_a_frame_is_the_same_by_a_seek_and_by_stepping_either_way(tmp_path, case):
    chance = random.Random(zlib.crc32(case.encode()))
    name, state = case.split(":")
    clip, plain = tmp_path / name, tmp_path / "plain.tif"
    make_clip(clip, state, chance)
    stored = CODECS[clip.stem][1]
    expected = decoded_from_the_start(clip, stored)
    last = len(expected) - 1
    for frame in chance.randrange(4, last), last:
        found = pixels_of(clip, tmp_path, "--frame", frame, *([] if stored == "rgb" else ["--grey"]))
        assert_array_equal(found, expected[frame], f"frame {frame}")

    # Tracking from the middle reads every frame, some forwards and some backwards.
    tifffile.imwrite(plain, expected, photometric="rgb" if stored == "rgb" else "minisblack")
    start, points = chance.randrange(last // 2, last), [(35, 20), (50, 44)]
    assert_array_equal(tracks_from(clip, start, points), tracks_from(plain, start, points))


@pytest.mark.parametrize("name", ["h264.ts", "h264.h264", "h264.nut", "hevc.ts", "mpeg2.mpg"])
def test_a_cut_stream_ends_at_its_last_whole_frame_with_a_warning(tmp_path, name):
    """These containers do not give a packet's length, so only decoding shows that the last is incomplete."""
    clip = tmp_path / name
    encode(clip, noise(6, HEIGHT, WIDTH), *CODECS[clip.stem][0].split(), "-g", 1, "-bf", 0, "-q:v", 2)
    expected = decoded_from_the_start(clip, "limited")
    os.truncate(clip, clip.stat().st_size * 3 // 4)
    last = info(clip)["frames"] - 1
    assert_array_equal(pixels_of(clip, tmp_path, "--grey", "--frame", last), expected[last])
    assert "cut short" in run("info", clip).stderr


@pytest.mark.parametrize(
    "name", ["h264-open.ts", "h264-refresh.ts", "hevc.hevc", "mpeg2.mpg", "xvid.nut", "mjpeg.mjpeg"]
)
def test_a_whole_stream_is_not_taken_for_a_cut_one(tmp_path, name):
    clip = tmp_path / name
    encode(clip, drifting(49, 4), *CODECS[clip.stem][0].split(), "-g", 12)
    assert "cut short" not in run("info", clip).stderr
    assert info(clip)["frames"] == len(decoded_from_the_start(clip, "full"))


@pytest.mark.parametrize("name", ["h264.ts", "h264-open.ts", "hevc.ts"])
def test_a_cut_is_noticed_in_any_kind_of_frame(tmp_path, name):
    clip = encode(
        tmp_path / name, noise(50, HEIGHT, WIDTH), *CODECS[Path(name).stem][0].split(), "-g", 12, "-crf", 5
    )
    content = clip.read_bytes()
    # The transport packets that begin a frame of the video stream.
    starts = [at for at in range(0, len(content), 188) if content[at + 1 : at + 3] == b"\x41\0"]
    for start, end in itertools.pairwise(starts[-7:]):
        clip.write_bytes(content[: (start + end) // 376 * 188])
        assert "cut short" in run("info", clip).stderr


def test_a_run_of_false_key_frames_that_is_too_long_to_try_each(tmp_path):
    clip = encode(tmp_path / "a.avi", drifting(330, 1), "-c:v", "msmpeg4", "-g", 600)
    clip.write_bytes(clip.read_bytes().rpartition(b"idx1")[0])
    expected = decoded_from_the_start(clip, "limited")
    assert_array_equal(pixels_of(clip, tmp_path, "--grey", "--frame=325"), expected[325])


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    """A lossless clip and its frames. Each takes 6 MB, so the cache's 48 MB hold a third of a group."""
    frames = np.zeros((28, 1080, 1900), np.uint8)
    frames[:, -HEIGHT:, -WIDTH:] = drifting(len(frames), 2)
    lossless = "-c:v libx264 -preset ultrafast -qp 0 -g 24 -pix_fmt yuvj444p"
    return encode(tmp_path_factory.mktemp("large") / "a.mp4", frames, *lossless.split()), frames


def test_tracking_back_through_more_than_the_cache_holds_equals_tracking_the_reversed_clip(tmp_path, large):
    clip, frames = large
    tifffile.imwrite(tmp_path / "reversed.tif", frames[::-1])
    points = [(1830, 1040), (1840, 1056)]
    backwards = tracks_from(clip, len(frames) - 1, points)
    assert_array_equal(backwards[::-1], tracks_from(tmp_path / "reversed.tif", 0, points))
    assert backwards[0, :, 0] == pytest.approx([1857, 1867], abs=0.3)


def bytes_written():
    """By this process, and by its children that have ended."""
    counts = Path("/proc/self/io")
    if not counts.exists():
        pytest.skip("this needs /proc/self/io")
    return int(counts.read_text().split("wchar:")[1].split()[0])


def test_tracking_back_writes_each_frame_to_the_scratch_file_at_most_once(large):
    clip, frames = large
    before = bytes_written()
    tracks_from(clip, len(frames) - 1, [(1830, 1040)])
    assert 0 < round((bytes_written() - before) / (3 * frames[0].size)) <= 24


@pytest.mark.parametrize("codec", ["mpeg4", "h264", "msmpeg4"])
def test_an_avi_with_dropped_frames_keeps_its_timing(tmp_path, codec):
    dropping = ["-vf", "select='not(between(n,10,19))'", "-fps_mode", "passthrough"]
    clip = encode(tmp_path / "a.avi", drifting(41, 3), *dropping, *CODECS[codec][0].split())
    described = info(clip)
    assert (described["frames"], described["steady_rate"]) == (31, False)
    assert described["frames_per_second"] == pytest.approx(30 / (40 / 25))
