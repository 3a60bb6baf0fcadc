"""How DICOM's stored values become pixels, times and lengths. pydicom applies the look-up tables."""

import io

import numpy as np
import pydicom
import pytest
from dicom_files import item, write_dicom
from levels import deep_noise, windowed
from numpy.testing import assert_array_equal
from PIL import Image
from program import ffmpeg, info, noise, pixels_of, refusal, run
from pydicom import uid
from pydicom.encaps import encapsulate
from pydicom.pixel_data_handlers.util import apply_modality_lut, apply_voi_lut

FRAME_TIME, FRAME_TIME_VECTOR = 0x0018_1063, 0x0018_1065


def table(entries, first, bits):
    made = item()
    made.add_new("LUTDescriptor", "SS" if first < 0 else "US", [len(entries) % 65536, first, bits])
    made.add_new("LUTData", "OW", np.uint16(entries).tobytes())
    return [made]


def curve(count, bits):
    return np.round(np.linspace(0, 1, count) ** 0.4 * (2**bits - 1))


def looked_up(file):
    dataset = pydicom.dcmread(file)
    values = apply_modality_lut(dataset.pixel_array, dataset)
    return apply_voi_lut(values if "WindowCenter" in dataset else np.int32(values), dataset)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "a.dcm"


@pytest.mark.parametrize(
    ("values", "first", "count"),
    [
        (deep_noise(1, 9, 11), 500, 3000),
        (np.int16(deep_noise(1, 9, 11)) - 2000, -1500, 3000),
        (noise(1, 9, 11), 0, 256),
    ],
    ids=["unsigned", "signed", "8 bits"],
)
def test_a_modality_table(tmp_path, file, values, first, count):
    write_dicom(file, values, ModalityLUTSequence=table(curve(count, 16), first, 16))
    assert_array_equal(pixels_of(file, tmp_path), windowed(looked_up(file)))


@pytest.mark.parametrize(
    ("count", "first", "bits", "elements"),
    [
        (3000, 500, 12, {}),
        (65536, 0, 16, {}),
        (3000, 500, 10, {"PhotometricInterpretation": "MONOCHROME1"}),
        (2000, -600, 16, {"RescaleSlope": 1, "RescaleIntercept": -1024}),
        (900, 50, 16, {"ModalityLUTSequence": table(curve(4096, 10), 0, 16)}),
    ],
    ids=["plain", "65536 entries", "inverted", "after a rescale", "after a modality table"],
)
def test_a_table_in_place_of_the_window(tmp_path, file, count, first, bits, elements):
    write_dicom(file, deep_noise(1, 9, 11), VOILUTSequence=table(curve(count, bits), first, bits), **elements)
    expected = windowed(looked_up(file), 0, 2**bits - 1)
    inverted = "PhotometricInterpretation" in elements
    assert_array_equal(pixels_of(file, tmp_path), 255 - expected if inverted else expected)


@pytest.mark.parametrize("dtype", ["u1", "u2"])
def test_8_bit_entries_in_bytes_or_in_words(tmp_path, file, dtype):
    values, entries = deep_noise(1, 9, 11), curve(4096, 8)
    tables = table(entries, 0, 8)
    tables[0].LUTData = entries.astype(dtype).tobytes()
    write_dicom(file, values, VOILUTSequence=tables)
    assert_array_equal(pixels_of(file, tmp_path), entries[values[0]])


def test_a_table_that_is_too_short_is_refused(file):
    tables = table(curve(100, 16), 0, 16)
    tables[0].LUTDescriptor = [4096, 0, 16]
    write_dicom(file, deep_noise(1, 4, 4), VOILUTSequence=tables)
    assert "look-up table is damaged" in refusal("info", file, status=1)


@pytest.mark.parametrize("function", ["SIGMOID", "LINEAR_EXACT", "LINEAR"])
def test_the_windows_function_gives_way_to_the_users_levels(tmp_path, file, function):
    values = deep_noise(1, 9, 11, low=950, high=1050)
    write_dicom(file, values, WindowCenter=1000, WindowWidth=41, VOILUTFunction=function)
    assert np.abs(pixels_of(file, tmp_path) - looked_up(file) / 257).max() <= 0.501
    assert_array_equal(pixels_of(file, tmp_path, "--levels=900:1100"), windowed(values[0], 900, 1100))


@pytest.mark.parametrize(
    ("row", "padding", "colours", "expected"),
    [
        (np.int16([-2000, 100, 200, 500]), [-2000], "MONOCHROME2", [0, 0, 64, 255]),
        (np.uint16([65535, 100, 200, 500]), [65535], "MONOCHROME1", [0, 255, 191, 0]),
        (np.uint16([4000, 4050, 100, 200, 500]), [4095, 4000], "MONOCHROME2", [0, 0, 0, 64, 255]),
    ],
)
def test_padding_is_black_and_stays_out_of_the_range(tmp_path, file, row, padding, colours, expected):
    elements = dict(zip(["PixelPaddingValue", "PixelPaddingRangeLimit"], padding, strict=False))
    elements |= {"RescaleSlope": 2, "RescaleIntercept": -1024, "PhotometricInterpretation": colours}
    assert pixels_of(write_dicom(file, row[None, None], **elements), tmp_path).tolist() == [expected]


def test_each_frame_has_its_own_rescale(tmp_path, file):
    values, slopes = deep_noise(3, 9, 11), np.array([1, 4, 0.5])
    groups = [
        item(PixelValueTransformationSequence=[item(RescaleSlope=slope, RescaleIntercept=100 * slope)])
        for slope in slopes
    ]
    write_dicom(file, values, PerFrameFunctionalGroupsSequence=groups)
    expected = windowed((values + 100) * slopes[:, None, None])
    assert_array_equal(pixels_of(file, tmp_path, "--frame=2"), expected[2])


def test_run_length_colour_of_more_than_8_bits(tmp_path, file):
    values = deep_noise(2, 9, 11, 3)
    write_dicom(file, values, uid.RLELossless)
    assert_array_equal(pixels_of(file, tmp_path, "--frame=1"), windowed(values)[1])


@pytest.mark.parametrize("coding", ["plain", "high byte", "RLE", "JPEG 2000", "JPEG-LS"])
def test_8_bits_stored_in_16(tmp_path, file, coding):
    values = noise(1, 16, 24)
    words, elements = np.uint16(values), {"BitsStored": 8, "HighBit": 7}
    if coding == "high byte":
        words, elements["HighBit"] = words << 8 | 0x55, 15
    elif coding == "RLE":
        words, elements["syntax"] = np.tile(words, (2, 1, 1)), uid.RLELossless
    elif coding == "JPEG 2000":
        stream = io.BytesIO()
        Image.fromarray(values[0]).save(stream, "JPEG2000")
        elements |= {"syntax": uid.JPEG2000Lossless, "PixelData": encapsulate([stream.getvalue()])}
    elif coding == "JPEG-LS":
        raw = ["-f", "rawvideo", "-pix_fmt", "gray", "-s", "24x16", "-i", "-"]
        coded = ffmpeg(*raw, "-c:v", "jpegls", "-f", "image2pipe", "-", data=values.tobytes())
        elements |= {"syntax": uid.JPEGLSLossless, "PixelData": encapsulate([coded])}
    assert_array_equal(pixels_of(write_dicom(file, words, **elements), tmp_path), values[0])


@pytest.mark.parametrize(
    ("pointer", "expected"), [(FRAME_TIME, (25, True)), (FRAME_TIME_VECTOR, (50, False))]
)
def test_the_increment_pointer_chooses_between_two_timings(file, pointer, expected):
    timings = {"FrameTime": 40, "FrameTimeVector": [0, 10, 30], "FrameIncrementPointer": pointer}
    described = info(write_dicom(file, noise(3, 4, 4), **timings))
    assert (described["frames_per_second"], described["steady_rate"]) == expected


@pytest.mark.parametrize(
    ("elements", "expected"),
    [
        ({}, None),
        ({"PixelSpacing": [0.4, 0.2]}, None),
        ({"PixelSpacing": [0.3, 0.15]}, 0.15),
        ({"PixelSpacing": [0.4, 0.2], "PixelSpacingCalibrationType": "FIDUCIAL"}, 0.2),
    ],
)
def test_the_detectors_spacing_is_not_the_patients(file, elements, expected):
    described = info(write_dicom(file, noise(1, 4, 4), ImagerPixelSpacing=[0.4, 0.2], **elements))
    assert (described["millimetres_per_pixel"], described["pixel_aspect"]) == (expected, 2)
    assert ("at the detector" in run("info", file).stderr) == (expected is None)


def write_video(file, syntax, encoding, **elements):
    """Returns the clip that the file wraps."""
    clip = file.with_name("clip")
    ffmpeg("-f", "lavfi", "-i", "testsrc2=size=96x64", "-frames:v", 12, "-g", 5, *encoding.split(), clip)
    stream = clip.read_bytes()
    fragments = encapsulate([stream[at : at + 1000] for at in range(0, len(stream), 1000)], has_bot=False)
    write_dicom(file, noise(12, 64, 96, 3), syntax, PixelData=fragments, **elements)
    return clip


@pytest.mark.parametrize(
    ("syntax", "encoding"),
    [
        (uid.MPEG2MPML, "-c:v mpeg2video -bf 2 -f mpeg2video"),
        (uid.MPEG4HP41, "-c:v libx264 -f mp4"),
        (uid.HEVCMP51, "-c:v libx265 -x265-params log-level=none -f mpegts"),
    ],
    ids=["MPEG-2", "H.264", "HEVC"],
)
def test_video_in_fragments(tmp_path, file, syntax, encoding):
    clip = write_video(file, syntax, encoding, FrameTime=20, PixelSpacing=[2, 2])
    described = info(file)
    assert [described[key] for key in ("frames", "frames_per_second", "millimetres_per_pixel")] == [12, 50, 2]
    assert_array_equal(pixels_of(file, tmp_path, "--frame=8"), pixels_of(clip, tmp_path, "--frame=8"))


def test_the_grey_of_video_is_its_luma(tmp_path, file):
    clip = write_video(file, uid.MPEG4HP41, "-c:v libx264 -f h264")
    luma = np.frombuffer(ffmpeg("-i", clip, "-vf", "extractplanes=y", "-f", "rawvideo", "-"), np.uint8)
    assert_array_equal(pixels_of(file, tmp_path, "--grey"), windowed(luma.reshape(12, 64, 96)[0], 16, 235))


def test_floats_and_files_without_a_picture_are_named(file):
    dataset = pydicom.dcmread(write_dicom(file, noise(1, 4, 4)))
    del dataset.PixelData
    dataset.save_as(file)
    assert "holds no picture" in refusal("info", file, status=1)
    dataset.FloatPixelData = bytes(64)
    dataset.save_as(file)
    assert "floating-point" in refusal("info", file, status=1)
    del dataset.FloatPixelData
    dataset.file_meta.MediaStorageSOPClassUID = dataset.SOPClassUID = uid.MediaStorageDirectoryStorage
    dataset.save_as(file)
    assert "it is a DICOMDIR" in refusal("info", file, status=1)
