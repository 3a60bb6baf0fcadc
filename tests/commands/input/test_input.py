import os
import shutil

import cv2
import numpy as np
import pytest
from numpy.testing import assert_array_equal
from PIL import Image, ImageOps
from program import (
    SAMPLES,
    ffmpeg,
    info,
    noise,
    not_on_windows,
    photo,
    pixels_of,
    refusal,
    run,
    shared,
    turned_mp4,
    write_picture,
)
from rodinia_avi import write_avi


def luma_frames(clip, width, height):
    planes = ffmpeg("-i", clip, "-fps_mode", "passthrough", "-vf", "extractplanes=y", "-f", "rawvideo", "-")
    return np.frombuffer(planes, np.uint8).reshape(-1, height, width)


def stretched(luma):
    return np.clip(np.floor((luma - 16.0) * 255 / 219 + 0.5), 0, 255)


@pytest.mark.parametrize("extension", ["png", "bmp", "ppm", "tiff"])
def test_a_picture_is_known_by_its_content(tmp_path, extension):
    picture = noise(21, 35, 3)
    file = write_picture(tmp_path / f"picture.{extension}", picture).rename(tmp_path / "picture.avi")
    assert_array_equal(pixels_of(file, tmp_path), picture)


def test_alpha_is_dropped_and_a_grey_palette_is_grey(tmp_path):
    rgba = noise(9, 11, 4)
    Image.fromarray(rgba).save(tmp_path / "rgba.png")
    assert_array_equal(pixels_of(tmp_path / "rgba.png", tmp_path), rgba[..., :3])
    for name in "palette.png", "palette.gif", "palette.bmp":
        Image.fromarray(rgba[..., 0]).convert("P").save(tmp_path / name)
        assert_array_equal(pixels_of(tmp_path / name, tmp_path), rgba[..., 0])


def test_12_bits_in_a_16_bit_png_fill_the_range(tmp_path):
    file = write_picture(tmp_path / "deep.png", np.uint16([[100, 1100, 4095]]))
    assert pixels_of(file, tmp_path).tolist() == [[0, 64, 255]]


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_jpeg_is_turned_upright(tmp_path, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    file = tmp_path / "photo.jpg"
    Image.fromarray(photo("text")).save(file, exif=exif)
    assert np.abs(pixels_of(file, tmp_path) - np.int16(ImageOps.exif_transpose(Image.open(file)))).max() <= 1


@pytest.mark.parametrize("width", [64, 61])
def test_rodinias_paletted_bottom_up_avi_is_read_exactly(tmp_path, width):
    frames = noise(5, 40, width)
    clip = write_avi(tmp_path / "test.avi", frames)
    assert {key: info(clip)[key] for key in ("width", "height", "channels", "frames")} == {
        "width": width,
        "height": 40,
        "channels": 1,
        "frames": 5,
    }
    for frame in 0, 4:
        assert_array_equal(pixels_of(clip, tmp_path, "--frame", frame), frames[frame])


def test_an_avis_palette_is_applied(tmp_path):
    frames, colours = noise(3, 8, 12), noise(256, 3, seed=1)
    assert_array_equal(
        pixels_of(write_avi(tmp_path / "a.avi", frames, colours), tmp_path, "--frame=2"), colours[frames[2]]
    )
    greys = np.repeat(colours[:, :1], 3, axis=1)
    assert_array_equal(
        pixels_of(write_avi(tmp_path / "b.avi", frames, greys), tmp_path, "--frame=2"), greys[frames[2], 0]
    )


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("b-frames.mp4", "-c:v libx264 -g 7 -bf 3"),
        ("open-groups.mkv", "-c:v libx264 -x264-params keyint=8:open-gop=1:bframes=3:b-adapt=0"),
        ("no-timestamps.avi", "-c:v libx264 -g 7 -bf 2"),
        ("mpeg4.avi", "-c:v mpeg4 -g 6 -bf 2"),
        ("stream.ts", "-c:v mpeg2video -g 6 -bf 2"),
        ("bare.h264", "-c:v libx264 -g 7 -bf 2"),
        ("variable-rate.mp4", "-c:v libx264 -g 7 -vf setpts=N*N -fps_mode passthrough -use_editlist 0"),
        ("vp9.webm", "-c:v libvpx-vp9 -g 9"),
    ],
)
def test_frame_n_is_the_nth_that_ffmpeg_decodes(tmp_path, name, encoding):
    clip = tmp_path / name
    ffmpeg("-f", "lavfi", "-i", "testsrc2=size=96x64:rate=25", "-frames:v", 23, *encoding.split(), clip)
    expected = stretched(luma_frames(clip, 96, 64))
    assert info(clip)["frames"] == len(expected) == 23
    for frame in 0, 5, 6, 7, 8, 13, 15, 22:
        assert_array_equal(
            pixels_of(clip, tmp_path, "--grey", "--frame", frame), expected[frame], f"frame {frame}"
        )


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_a_clip_is_turned_as_its_header_says(tmp_path, degrees):
    stored, clip = tmp_path / "stored.mp4", tmp_path / "turned.mp4"
    ffmpeg("-f", "lavfi", "-i", "testsrc2=size=96x64", "-frames:v", 3, stored)
    turned_mp4(stored, clip, degrees)
    expected = luma_frames(clip, *((96, 64) if degrees == 180 else (64, 96)))
    assert_array_equal(expected[2], np.rot90(luma_frames(stored, 96, 64)[2], degrees // 90))
    assert_array_equal(pixels_of(clip, tmp_path, "--grey", "--frame=2"), stretched(expected[2]))


def test_a_clip_that_ends_before_its_stated_duration_gives_a_warning(tmp_path):
    clip = tmp_path / "clip.mkv"
    ffmpeg("-f", "lavfi", "-i", "testsrc2=size=96x64", "-frames:v", 50, "-c:v", "ffv1", clip)
    assert run("info", clip).stderr == ""
    os.truncate(clip, clip.stat().st_size // 2)
    assert "the header says 2.0 s" in run("info", clip).stderr


@pytest.mark.parametrize("name", ["a.gif", "a.png"])
def test_an_animation_is_a_clip(tmp_path, name):
    frames = noise(3, 8, 8)
    first, *rest = map(Image.fromarray, frames)
    first.save(tmp_path / name, save_all=True, append_images=rest, duration=40)
    assert_array_equal(pixels_of(tmp_path / name, tmp_path, "--grey", "--frame=2"), frames[2])


def test_a_png_whose_picture_is_no_frame_of_its_animation_gives_that_picture(tmp_path):
    frames = noise(3, 8, 8)
    first, *rest = map(Image.fromarray, frames)
    first.save(tmp_path / "a.png", save_all=True, append_images=rest, default_image=True)
    whole = (tmp_path / "a.png").read_bytes()
    (tmp_path / "stripped.png").write_bytes(whole[: whole.index(b"fcTL") - 4] + whole[-12:])
    for name in ("a.png", "stripped.png"):
        assert_array_equal(pixels_of(tmp_path / name, tmp_path), frames[0])


def test_a_pgm_may_have_its_header_on_one_line_and_any_maxval(tmp_path):
    (tmp_path / "a.pgm").write_bytes(b"P5 3 1 15\n\x00\x05\x0f")
    assert pixels_of(tmp_path / "a.pgm", tmp_path).tolist() == [[0, 85, 255]]


def test_frames_that_an_edit_list_cuts_are_not_counted(tmp_path):
    whole, cut = tmp_path / "whole.mp4", tmp_path / "cut.mp4"
    ffmpeg("-f", "lavfi", "-i", "testsrc2=size=96x64:rate=25", "-frames:v", 30, "-g", 12, whole)
    ffmpeg("-ss", 0.2, "-i", whole, "-c", "copy", cut)
    expected = stretched(luma_frames(cut, 96, 64))
    assert info(cut)["frames"] == len(expected) == 25
    assert_array_equal(pixels_of(cut, tmp_path, "--grey"), expected[0])


def test_full_range_luma_is_kept_and_neutral_colour_equals_it(tmp_path):
    expected = luma_frames(SAMPLES / "heart.avi", 656, 744)[77]
    assert_array_equal(pixels_of(SAMPLES / "heart.avi", tmp_path, "--grey", "--frame=77"), expected)
    assert_array_equal(pixels_of(SAMPLES / "heart.avi", tmp_path, "--frame=77"), np.dstack([expected] * 3))


@pytest.mark.parametrize("tags", ["bt470bg:out_range=tv", "bt709:out_range=tv", "bt709:out_range=pc"])
def test_colour_follows_the_clips_matrix_and_range(tmp_path, tags):
    picture, clip = photo("chelsea"), tmp_path / "clip.mkv"
    matrix, limits = tags.split(":out_range=")
    conversion = f"scale=out_color_matrix={tags.replace('bt470bg', 'bt601')},format=yuv444p"
    tagging = ["-colorspace", matrix, "-color_range", limits]
    ffmpeg("-i", SAMPLES / "chelsea.png", "-vf", conversion, *tagging, "-c:v", "ffv1", clip)
    assert np.abs(pixels_of(clip, tmp_path) - np.int16(picture)).max() <= 2


@pytest.mark.parametrize(
    ("name", "size", "frames"),
    [("echo/short-axis.mp4", (720, 540), 30), ("formats/avi/xvid_video02.avi", (320, 240), 748)],
)
def test_real_clips(tmp_path, name, size, frames):
    expected = luma_frames(shared(name), *size)
    assert info(shared(name))["frames"] == frames
    for frame in 1, frames // 2, frames - 1:
        assert_array_equal(
            pixels_of(shared(name), tmp_path, "--grey", "--frame", frame), stretched(expected[frame])
        )


def test_every_8_bit_png_of_the_suite_equals_opencvs(tmp_path):
    files = [file for file in sorted(shared("formats/png").iterdir()) if not file.stem.endswith("16")]
    assert len(files) > 100
    for file in files:
        expected = cv2.imread(str(file), cv2.IMREAD_COLOR | cv2.IMREAD_IGNORE_ORIENTATION)[..., ::-1]
        assert (np.atleast_3d(pixels_of(file, tmp_path)) == expected).all(), file.name


def test_a_clip_that_was_cut_short_opens_as_far_as_it_goes(tmp_path):
    frames = noise(6, 32, 32)
    clip = write_avi(tmp_path / "cut.avi", frames)
    os.truncate(clip, clip.stat().st_size - 1500)
    assert "warning" in run("info", clip).stderr
    assert info(clip)["frames"] == 4
    assert_array_equal(pixels_of(clip, tmp_path, "--frame=3"), frames[3])


@pytest.mark.parametrize("extension", ["png", "jpg", "bmp", "gif"])
def test_a_picture_that_was_cut_short_is_refused(tmp_path, extension):
    file = tmp_path / f"cut.{extension}"
    Image.fromarray(photo("chelsea")).save(file)
    os.truncate(file, file.stat().st_size // 2)
    assert "cut short" in refusal("info", file, status=1)


@not_on_windows("a colon in a file's name")
def test_a_name_is_never_a_protocol_or_a_pattern_and_a_playlist_opens_nothing(tmp_path):
    shutil.copy(SAMPLES / "heart.avi", tmp_path / "real.avi")
    write_avi(tmp_path / "concat:real.avi|%03d", noise(2, 8, 8))
    assert "8x8 px" in run("info", "concat:real.avi|%03d", cwd=tmp_path).stdout
    (tmp_path / "list.avi").write_text("ffconcat version 1.0\nfile real.avi\n")
    assert "list.avi" in refusal("info", "list.avi", status=1, cwd=tmp_path)
