"""ImageJ's and OME's stacks as tifffile writes them, and TIFFs with more than colours."""

import os

import numpy as np
import pytest
import tifffile
from levels import deep_noise, windowed
from numpy.testing import assert_array_equal
from program import info, noise, pixels_of, refusal, run

STACK = deep_noise(5, 3, 2, 6, 9)  # TZCYX


def write_imagej(file, values, axes, resolution=None, truncate=False, byteorder="<", **metadata):
    options = {"resolution": resolution, "truncate": truncate, "byteorder": byteorder}
    tifffile.imwrite(file, values, imagej=True, metadata={"axes": axes, **metadata}, **options)
    return file


def write_ome(file, values, axes, **metadata):
    colours = "rgb" if axes.endswith("S") else "minisblack"
    tifffile.imwrite(file, values, ome=True, photometric=colours, metadata={"axes": axes, **metadata})
    return file


def calibration_of(file):
    described = info(file)
    return tuple(described[key] for key in ("millimetres_per_pixel", "pixel_aspect", "frames_per_second"))


@pytest.fixture
def file(tmp_path):
    return tmp_path / "a.tif"


@pytest.mark.parametrize("options", [{}, {"truncate": True, "byteorder": ">"}], ids=["pages", "one IFD"])
def test_a_hyperstack_has_a_series_for_each_slice(tmp_path, file, options):
    write_imagej(file, STACK, "TZCYX", **options)
    described = info(file)
    assert (described["frames"], len(described["stack_channels"])) == (5, 2)
    assert described["series"] == ["slice 1 of 3", "slice 2 of 3", "slice 3 of 3"]
    assert_array_equal(pixels_of(file, tmp_path, "--frame=1"), windowed(STACK[:, 0, 0])[1])
    found = pixels_of(file, tmp_path, "--series=2", "--channel=1", "--frame=3")
    assert_array_equal(found, windowed(STACK[:, 2, 1])[3])


@pytest.mark.parametrize("write", [write_imagej, write_ome])
def test_slices_play_where_there_is_no_time_and_rgb_is_no_choice(tmp_path, file, write):
    write(file, STACK[0], "ZCYX")
    assert_array_equal(pixels_of(file, tmp_path, "--channel=1", "--frame=2"), windowed(STACK[0, :, 1])[2])
    rgb = noise(5, 6, 9, 3)
    assert run("info", write(file, rgb, "TYXS")).stderr == ""
    assert_array_equal(pixels_of(file, tmp_path, "--frame=4"), rgb[4])


@pytest.mark.parametrize("order", ["TZC", "TCZ", "ZTC", "ZCT", "CTZ", "CZT"])
def test_omes_orders_of_dimensions(tmp_path, file, order):
    write_ome(file, STACK.transpose(*map("TZC".index, order), 3, 4), order + "YX")
    found = pixels_of(file, tmp_path, "--series=1", "--channel=1", "--frame=3")
    assert_array_equal(found, windowed(STACK[:, 1, 1])[3])


def test_several_images_are_listed_by_name_and_chosen(tmp_path, file):
    small = noise(7, 4, 5)
    with tifffile.TiffWriter(file, ome=True) as tiff:
        channels = {"Name": ["DAPI", "GFP"]}
        tiff.write(STACK[:, 0], metadata={"axes": "TCYX", "Name": "well A", "Channel": channels})
        tiff.write(small, metadata={"axes": "TYX", "Name": "well B"})
    described = run("info", file)
    assert "--series 0  well A\n--series 1  well B\n--channel 0  DAPI\n--channel 1  GFP\n" in described.stdout
    assert "2 series, and the first (well A)" in described.stderr
    assert "2 channels, and the first (DAPI)" in described.stderr
    assert run("info", file, "--series=0", "--channel=0").stderr == ""
    assert_array_equal(pixels_of(file, tmp_path, "--series=1", "--frame=6"), small[6])
    assert "no series 2" in refusal("info", file, "--series=2", status=1)
    assert "no channel 2" in refusal("info", file, "--channel=2", status=1)
    assert "leave --channel out" in refusal("info", file, "--series=1", "--channel=1", status=1)


def test_a_channel_in_a_file_of_its_own(tmp_path, file):
    places = "".join(
        f'<TiffData FirstC="{channel}" FirstT="{time}" IFD="{4 - time}"><UUID>urn:{channel}</UUID></TiffData>'
        for channel in range(2)
        for time in range(5)
    )
    pixels = f'<Pixels DimensionOrder="XYCZT" SizeC="2" SizeT="5" SizeZ="1">{places}</Pixels>'
    frames = noise(5, 6, 9)
    tifffile.imwrite(file, frames, description=f'<OME UUID="urn:1"><Image>{pixels}</Image></OME>')
    assert_array_equal(pixels_of(file, tmp_path, "--frame=1"), frames[3])


@pytest.mark.parametrize(
    ("metadata", "expected"),
    [
        ({"unit": "micron", "finterval": 0.25}, (0.0005, 0.5, 4)),
        ({"unit": "\\u00B5m", "finterval": 2, "tunit": "min"}, (0.0005, 0.5, 1 / 120)),
        ({"unit": "cm", "yunit": "mm", "fps": 12}, (5, 0.05, 12)),
        ({"unit": "pixel"}, (None, 0.5, None)),
    ],
)
def test_imagejs_calibration(file, metadata, expected):
    write_imagej(file, STACK[:, 0], "TCYX", (2, 4), **metadata)
    assert calibration_of(file) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("metadata", "expected"),
    [
        ({"PhysicalSizeX": 0.5, "PhysicalSizeY": 1, "TimeIncrement": 0.1}, (0.0005, 2, 10)),
        ({"PhysicalSizeX": 80, "PhysicalSizeXUnit": "nm", "PhysicalSizeY": 0.08}, (8e-5, 1, None)),
        ({"PhysicalSizeX": 2, "PhysicalSizeXUnit": "µm"}, (0.002, 1, None)),
        ({"TimeIncrement": 40, "TimeIncrementUnit": "ms"}, (None, 1, 25)),
        ({"Plane": {"DeltaT": [1, 2, 3, 5, 9]}}, (None, 1, 0.5)),
    ],
)
def test_omes_calibration(file, metadata, expected):
    assert calibration_of(write_ome(file, STACK[:, 0, 0], "TYX", **metadata)) == pytest.approx(expected)


@pytest.mark.parametrize("one_ifd", [False, True])
def test_a_stack_that_was_cut_short_opens_as_far_as_it_goes(tmp_path, file, one_ifd):
    """ImageJ puts the directories of all pages but the first behind the pixels, so they are lost too."""
    values = noise(5, 2, 32, 32)
    write_imagej(file, values, "TCYX", truncate=one_ifd)
    os.truncate(file, file.read_bytes().index(values[3].tobytes()) + 100)
    assert "counts 5 frames, but this file holds 3" in run("info", file).stderr
    assert_array_equal(pixels_of(file, tmp_path, "--channel=1", "--frame=2"), values[2, 1])


@pytest.mark.parametrize(
    "description",
    ["ImageJ=1.54\nimages=1000001\n", '<OME><Image><Pixels SizeT="1001" SizeZ="1000"/></Image></OME>'],
)
def test_the_limit_of_planes(file, description):
    tifffile.imwrite(file, noise(4, 4), description=description, metadata=None)
    assert "more than 1000000 planes" in refusal("info", file, status=1)


@pytest.mark.parametrize("planes", ["contig", "separate"])
def test_extra_samples_of_a_grey_picture_are_channels(tmp_path, file, planes):
    values = deep_noise(5, 20, 18)
    stored = values if planes == "separate" else values.transpose(1, 2, 0)
    tifffile.imwrite(file, stored, photometric="minisblack", planarconfig=planes, tile=(16, 16))
    assert "it holds 5 channels" in run("info", file).stderr
    assert_array_equal(pixels_of(file, tmp_path, "--channel=3"), windowed(values[3]))


def test_a_fourth_band_of_a_colour_picture_gets_a_warning(tmp_path, file):
    tifffile.imwrite(file, noise(6, 9, 4), photometric="rgb", extrasamples=["unspecified"])
    assert "only the first three are used" in run("info", file).stderr
    assert_array_equal(pixels_of(file, tmp_path), noise(6, 9, 4)[..., :3])


@pytest.mark.parametrize(("dtype", "text"), [("i2", "-32768"), ("u2", "65535"), ("f4", "-3.40282346639e+38")])
def test_no_data_is_black_and_stays_out_of_the_range(tmp_path, file, dtype, text):
    values = np.array([[float(text), 100, 200, 500]], dtype)
    tifffile.imwrite(file, values, extratags=[(42113, "s", 0, text)])
    assert pixels_of(file, tmp_path).tolist() == [[0, 0, 64, 255]]


def test_a_raw_file_gives_its_thumbnail_with_a_warning_or_is_named(tmp_path, file):
    thumbnail, version = noise(6, 9, 3), (50706, "B", 4, b"\1\4\0\0")
    with tifffile.TiffWriter(file) as tiff:
        tiff.write(thumbnail, subfiletype=1, subifds=1, extratags=[version])
        tiff.write(deep_noise(24, 36), photometric="cfa")
    assert "only its thumbnail" in run("info", file).stderr
    assert_array_equal(pixels_of(file, tmp_path), thumbnail)
    tifffile.imwrite(file, deep_noise(24, 36), photometric="cfa", extratags=[version])
    assert "camera's raw file" in refusal("info", file, status=1)
