"""A folder of DICOM files is a series, in its own order and at its own rate."""

import os

import numpy as np
import pytest
from dicom_files import write_dicom
from levels import deep_noise, windowed
from numpy.testing import assert_array_equal
from program import info, noise, pixels_of, refusal, rows_of, run, write_picture

FRAMES = noise(4, 16, 24)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "study").mkdir()
    return tmp_path / "study"


def write_series(folder, frames, prefix="IM", series="1.2.1", **elements):
    """The names are out of order. A tuple gives each frame its own value."""
    files = [folder / f"{prefix}{number}" for number in (3, 1, 4, 2)]
    for index, (file, frame) in enumerate(zip(files, frames, strict=True)):
        own = {key: value[index] if isinstance(value, tuple) else value for key, value in elements.items()}
        write_dicom(file, frame[None], SeriesInstanceUID=series, **own)
    return files


def assert_order(folder, expected, *flags):
    """The order of the names, and that of the numbers where it is wrong, put another frame third."""
    assert_array_equal(pixels_of(folder, folder.parent, "--frame=2", *flags), expected[2])


@pytest.mark.parametrize(
    ("elements", "rate"),
    [
        ({"InstanceNumber": (8, 9, 10, 11), "FrameTime": 50}, 20),
        ({"InstanceNumber": (4, 3, 1, 2), "TriggerTime": (0, 40, 80, 120)}, 25),
        (
            {"InstanceNumber": (1, 2, 3, 4), "AcquisitionTime": ("095959", "095959.5", "100000", "100000.5")},
            2,
        ),
        ({"AcquisitionTime": ("101500", "101502", "101504", "101506")}, 0.5),
        ({"AcquisitionTime": ("0958", "0959", "10", "100100")}, 1 / 60),
        (
            {
                "InstanceNumber": (2, 1, 4, 3),
                "ImageOrientationPatient": [1, 0, 0, 0, 0, -1],
                "ImagePositionPatient": tuple([0, depth, -depth] for depth in (-10, -2, 6, 14)),
                "AcquisitionTime": ("101500", "101502", "101504", "101506"),
            },
            None,
        ),
    ],
    ids=["number", "trigger time", "number and clock", "clock alone", "clock without seconds", "position"],
)
def test_order_and_rate(folder, elements, rate):
    write_series(folder, FRAMES, **elements)
    assert_order(folder, FRAMES)
    assert info(folder)["frames_per_second"] == pytest.approx(rate)


def test_each_file_has_its_own_rescale_and_all_have_one_window(folder):
    values, slopes = deep_noise(4, 16, 24), (1, 3, 2, 0.5)
    write_series(folder, values, InstanceNumber=(1, 2, 3, 4), RescaleSlope=slopes, RescaleIntercept=0)
    assert_order(folder, windowed(values * np.reshape(slopes, (4, 1, 1))))


def test_mixed_series_are_kept_apart(tmp_path, folder):
    other, clip, numbers = (
        noise(4, 16, 24, seed=1),
        noise(3, 16, 24, seed=2),
        {"InstanceNumber": (1, 2, 3, 4)},
    )
    write_series(folder, other, "A", "1.2.2", SeriesNumber=10, SeriesDescription="long axis", **numbers)
    write_series(folder, FRAMES, "B", SeriesNumber=9, SeriesDescription="short axis", **numbers)
    write_dicom(folder / "loop", clip, SeriesInstanceUID="1.2.3", SeriesNumber=11)
    write_picture(folder / "preview.png", FRAMES[0])
    assert info(folder)["series"] == ["short axis", "long axis", "loop"]
    warnings = run("info", folder).stderr
    assert "3 series, and the first (short axis)" in warnings and "only its DICOM files" in warnings
    assert_order(folder, other, "--series=1")
    assert_array_equal(pixels_of(folder, tmp_path, "--series=2", "--frame=2"), clip[2])
    assert "the last is 2" in refusal("info", folder, "--series=3", status=1)


def test_a_chosen_series_gives_a_row_for_each_of_its_files(tmp_path, folder):
    for number, prefix in enumerate("AB"):
        write_series(
            folder, FRAMES, prefix, f"1.2.{number}", SeriesNumber=number, InstanceNumber=(1, 2, 3, 4)
        )
    run("hog", folder, "--series=1", "-o", tmp_path / "h.csv")
    assert [row["filename"] for row in rows_of(tmp_path / "h.csv")] == ["B3", "B1", "B4", "B2"]
    assert "the last is 1" in refusal("hog", folder, "--series=2", "-o", tmp_path / "h.csv", status=1)


@pytest.mark.parametrize("jitter", [0, 1e-4])
def test_a_cine_of_several_slices_has_a_series_for_each(folder, jitter):
    """Scanners round the position of one slice differently from phase to phase."""
    slices = noise(3, 4, 16, 24)
    for index, frames in enumerate(slices):
        places = tuple([0, 0, round(8 * index + 0.00495 + jitter * (phase % 2), 5)] for phase in range(4))
        elements = {"TriggerTime": (0, 50, 100, 150), "ImagePositionPatient": places}
        write_series(folder, frames, "CAB"[index], SeriesDescription="cine", **elements)
    described = info(folder)
    assert described["series"] == [f"cine, slice {number} of 3" for number in (1, 2, 3)]
    assert (described["frames"], described["frames_per_second"]) == (4, pytest.approx(20))
    assert_order(folder, slices[2], "--series=2")


@pytest.mark.parametrize(
    ("length", "kept", "warning"),
    [(300, [0, 1, 3], "frames may be missing"), (700, [0, 1], "the clip ends before")],
    ids=["header", "pixels"],
)
def test_a_damaged_file_is_named(folder, length, kept, warning):
    files = write_series(folder, FRAMES, InstanceNumber=(1, 2, 3, 4))
    os.truncate(files[2], length)
    warnings = run("info", folder).stderr
    assert warning in warnings and files[2].name in warnings
    assert info(folder)["frames"] == len(kept)
    assert_array_equal(pixels_of(folder, folder.parent, "--frame", len(kept) - 1), FRAMES[kept[-1]])


def test_a_header_that_ends_between_two_elements_is_named_too(folder):
    files = write_series(folder, FRAMES, InstanceNumber=(1, 2, 3, 4))
    os.truncate(files[2], files[2].read_bytes().index(b"\x28\x00\x10\x00US"))  # before Rows
    assert "frames may be missing" in run("info", folder).stderr
