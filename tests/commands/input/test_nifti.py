"""NIfTI files that nibabel writes. Its arrays have x first, so they are the transpose of ours."""

import gzip
import os
import struct

import nibabel
import numpy as np
import pytest
from levels import deep_noise, windowed
from numpy.testing import assert_array_equal
from program import info, noise, pixels_of, refusal, run


def write_nifti(file, values, kind=nibabel.Nifti1Image, order="<", steps=None, units=()):
    image = kind(values.T, np.eye(4), kind.header_class(endianness=order))
    image.set_data_dtype(values.dtype)
    image.header.set_xyzt_units(*units)
    if steps:
        image.header.set_zooms(steps)
    nibabel.save(image, file)
    return file


@pytest.mark.parametrize(
    ("name", "dtype", "kind", "order"),
    [
        ("a.nii", "u1", nibabel.Nifti1Image, "<"),
        ("a.nii.gz", "i2", nibabel.Nifti1Image, ">"),
        ("a.nii.gz", "f4", nibabel.Nifti1Image, "<"),
        ("a.nii", "f8", nibabel.Nifti2Image, ">"),
        ("a.nii.gz", "u2", nibabel.Nifti2Image, "<"),
    ],
)
def test_a_volume_plays_through_its_slices(tmp_path, name, dtype, kind, order):
    values = (noise(4, 7, 10) * 0.75 - (0 if dtype[0] == "u" else 90)).astype(dtype)
    file = write_nifti(tmp_path / name, values, kind, order)
    expected = values if dtype == "u1" else windowed(values)
    assert_array_equal(pixels_of(file, tmp_path, "--frame=3"), expected[3])


def test_one_plane_of_colour(tmp_path):
    rgb = noise(7, 10, 3)
    file = write_nifti(tmp_path / "a.nii", rgb.view([(name, "u1") for name in "RGB"])[..., 0])
    assert_array_equal(pixels_of(file, tmp_path), rgb)


@pytest.mark.parametrize("alpha", [255, 9])
def test_a_dropped_alpha_channel_is_warned_of(tmp_path, alpha):
    rgba = np.full((7, 10, 4), 255, np.uint8)
    rgba[3, 3, 3] = alpha
    file = write_nifti(tmp_path / "a.nii", rgba.view([(name, "u1") for name in "RGBA"])[..., 0])
    assert ("alpha" in run("info", file).stderr) == (alpha < 255)


def test_slope_and_intercept(tmp_path):
    file = tmp_path / "a.nii"
    nibabel.save(nibabel.Nifti1Image(noise(10, 7, 3) * 3.7 - 200, np.eye(4), dtype="u1"), file)
    values = nibabel.load(file).get_fdata()
    assert info(file)["range"] == pytest.approx([values.min(), values.max()])


@pytest.mark.parametrize("name", ["a.nii", "a.nii.gz"])
def test_over_time_each_slice_is_a_series_and_a_fifth_axis_holds_channels(tmp_path, name):
    values = deep_noise(2, 4, 3, 7, 10)
    file = write_nifti(tmp_path / name, values)
    warnings = run("info", file).stderr
    assert "it holds 3 series" in warnings and "it holds 2 channels" in warnings
    assert "(slice 1 of 3) is used until you choose another series with --series" in warnings
    found = pixels_of(file, tmp_path, "--series=2", "--channel=1", "--frame=3")
    assert_array_equal(found, windowed(values[1, :, 2])[3])


@pytest.mark.parametrize(
    ("shape", "steps", "units", "expected"),
    [
        ((5, 1, 7, 10), (0.3, 0.6, 1, 20), ("mm", "msec"), (0.3, 2, 50)),
        ((5, 1, 7, 10), (250, 250, 1, 0.5), ("micron", "sec"), (0.25, 1, 2)),
        ((5, 1, 7, 10), (2, 1, 1, 3), ("unknown", "unknown"), (None, 0.5, None)),
        ((5, 7, 10), (0.002, 0.002, 4), ("meter", "sec"), (2, 1, None)),
    ],
)
def test_calibration(tmp_path, shape, steps, units, expected):
    described = info(write_nifti(tmp_path / "a.nii", noise(*shape), steps=steps, units=units))
    found = tuple(described[key] for key in ("millimetres_per_pixel", "pixel_aspect", "frames_per_second"))
    assert found == pytest.approx(expected)
    assert (described["frames"], described["series"]) == (5, [])


@pytest.mark.parametrize("name", ["a.nii", "a.nii.gz"])
def test_a_file_that_was_cut_short_opens_as_far_as_it_goes(tmp_path, name):
    values = noise(4, 32, 32)
    file = write_nifti(tmp_path / name, values)
    os.truncate(file, file.stat().st_size - 500)
    assert "ends after 3 of 4 frames" in run("info", file).stderr
    assert_array_equal(pixels_of(file, tmp_path, "--frame=2"), values[2])
    os.truncate(file, 900)
    assert "cut short" in refusal("info", file, status=1)


def test_a_wrong_checksum_is_reported(tmp_path):
    packed = bytearray(gzip.compress(write_nifti(tmp_path / "a.nii", noise(4, 32, 32)).read_bytes(), 0))
    packed[2000] ^= 0xFF
    (tmp_path / "a.nii.gz").write_bytes(packed)
    assert "damaged" in refusal("info", tmp_path / "a.nii.gz", status=1)


@pytest.mark.parametrize(
    ("sides", "reason"),
    [
        ((20000, 20000, 1, 1), "268 megapixels"),
        ((4, 4, 1001, 1000), "limit of 1000000 planes"),
        ((2000, 2000, 600, 1), "limit of 2 GB"),
        ((4, -4, 1, 1), "header is damaged"),
    ],
)
def test_limits_are_checked_from_the_header(tmp_path, sides, reason):
    content = bytearray(write_nifti(tmp_path / "a.nii", noise(2, 2, 4, 4)).read_bytes())
    struct.pack_into("<4h", content, 42, *sides)
    (tmp_path / "a.nii.gz").write_bytes(gzip.compress(content))
    assert reason in refusal("info", tmp_path / "a.nii.gz", status=1)


def test_pairs_and_complex_voxels_are_named(tmp_path):
    pair = write_nifti(tmp_path / "a.hdr", noise(2, 4, 4), nibabel.Nifti1Pair)
    assert "NIfTI pair" in refusal("info", pair, status=1)
    assert "COMPLEX64" in refusal("info", write_nifti(tmp_path / "a.nii", np.ones((4, 4), "c8")), status=1)
