"""Processed clips, read back with FFmpeg."""

import cv2
import numpy as np
import pytest
from numpy.testing import assert_array_equal
from program import ffmpeg, full_disk, info, noise, photo, read_picture, refusal, run
from rodinia_avi import write_avi


def frames_of(clip, shape):
    layout = "gray" if len(shape) == 2 else "rgb24"
    exact = ["-sws_flags", "bilinear+accurate_rnd+full_chroma_int", "-fps_mode", "passthrough"]
    decoded = ffmpeg("-i", clip, *exact, "-pix_fmt", layout, "-f", "rawvideo", "-")
    return np.frombuffer(decoded, np.uint8).reshape(-1, *shape)


def test_an_avi_holds_every_frame_without_loss(tmp_path, variant):
    frames, output = noise(5, 21, 35), tmp_path / "out.avi"
    run("blur", write_avi(tmp_path / "in.avi", frames), "-o", output, "--variant", variant)
    assert_array_equal(frames_of(output, (21, 35)), [cv2.GaussianBlur(frame, (3, 3), 0) for frame in frames])
    assert info(output)["frames_per_second"] == 30


@pytest.mark.parametrize("operation", ["equalize", "lbp", "hog"])
def test_a_frame_of_the_clip_is_the_picture_of_that_frame(tmp_path, operation):
    clip = write_avi(tmp_path / "in.avi", noise(3, 33, 41), noise(256, 3))
    run(operation, clip, "-o", tmp_path / "out.avi")
    run(operation, clip, "-o", tmp_path / "out.png", "--frame=2")
    expected = read_picture(tmp_path / "out.png")
    assert_array_equal(frames_of(tmp_path / "out.avi", expected.shape)[2], expected)


def test_an_mp4_keeps_the_colours_the_rate_and_the_pixels_shape(tmp_path):
    frames = np.stack([photo("chelsea")[i : i + 75, 100:201] for i in range(7)])
    raw = ["-f", "rawvideo", "-pix_fmt", "rgb24", "-s", "101x75", "-r", 12, "-i", "-"]
    ffmpeg(*raw, "-vf", "setsar=4/3", "-c:v", "ffv1", tmp_path / "in.mkv", data=frames.tobytes())
    output = tmp_path / "out.mp4"
    assert run("blur", tmp_path / "in.mkv", "-o", output, "--size=1").stderr == ""
    error = frames_of(output, (76, 102, 3))[:, :75, :101] - np.int16(frames)
    assert np.abs(error).mean() < 3 and np.abs(error.mean(axis=(0, 1, 2))).max() < 1
    described = info(output)
    assert [described[key] for key in ("frames", "frames_per_second", "pixel_aspect")] == [7, 12, 0.75]


@pytest.mark.parametrize("name", ["out.avi", "out.mp4"])
def test_a_full_disk_leaves_the_older_clip(tmp_path, name):
    clip, output = write_avi(tmp_path / "in.avi", noise(9, 64, 64)), tmp_path / name
    output.write_text("older")
    line = refusal("blur", clip, "-o", output, "--variant=cpu-simd", status=1, preexec_fn=full_disk)
    assert f"{name}: cannot be written" in line
    assert output.read_text() == "older" and len(list(tmp_path.iterdir())) == 2


def test_wrong_requests_for_a_clip(tmp_path):
    clip = write_avi(tmp_path / "in.avi", noise(3, 8, 8))
    assert "would replace the input" in refusal("blur", clip, "-o", clip, status=2)
    assert "--frame picks one" in refusal("blur", clip, "-o", tmp_path / "a.avi", "--frame=1", status=2)
