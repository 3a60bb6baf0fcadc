"""DICOM against pydicom, with Pillow and FFmpeg for the compressed frames."""

import io
import os

import numpy as np
import pydicom
import pytest
from dicom_files import PATIENT, item, write_dicom
from levels import deep_noise, windowed
from numpy.testing import assert_array_equal
from PIL import Image
from program import ffmpeg, info, noise, photo, pixels_of, refusal, run, shared
from pydicom import uid
from pydicom.dataset import FileMetaDataset
from pydicom.encaps import encapsulate, generate_pixel_data_frame
from pydicom.pixel_data_handlers.util import apply_color_lut, apply_modality_lut


def encoded(frame, kind, **options):
    stream = io.BytesIO()
    Image.fromarray(frame).save(stream, kind, **options)
    return stream.getvalue()


def region(step_x, step_y, spatial_format=1):
    return item(
        RegionSpatialFormat=spatial_format,
        PhysicalUnitsXDirection=3,
        PhysicalUnitsYDirection=3,
        PhysicalDeltaX=step_x,
        PhysicalDeltaY=step_y,
    )


@pytest.mark.parametrize(
    "syntax",
    [
        uid.ImplicitVRLittleEndian,
        uid.ExplicitVRLittleEndian,
        uid.ExplicitVRBigEndian,
        uid.DeflatedExplicitVRLittleEndian,
        uid.RLELossless,
    ],
    ids=lambda syntax: syntax.keyword,
)
def test_clips_in_each_transfer_syntax(tmp_path, syntax):
    deep, colour = np.int16(deep_noise(3, 9, 11)) - 1000, noise(3, 9, 11, 3)
    assert_array_equal(
        pixels_of(write_dicom(tmp_path / "a", deep, syntax), tmp_path, "--frame=2"), windowed(deep)[2]
    )
    assert_array_equal(
        pixels_of(write_dicom(tmp_path / "b", colour, syntax), tmp_path, "--frame=1"), colour[1]
    )


def test_an_old_file_without_the_preamble(tmp_path):
    frames = noise(1, 8, 8)
    dataset = pydicom.dcmread(write_dicom(tmp_path / "a", frames, uid.ImplicitVRLittleEndian))
    dataset.preamble, dataset.file_meta = None, FileMetaDataset()
    dataset.save_as(tmp_path / "a")
    assert_array_equal(pixels_of(tmp_path / "a", tmp_path), frames[0])


def test_planes_and_shared_chroma(tmp_path):
    frames = noise(2, 6, 8, 3)
    planes = frames.transpose(0, 3, 1, 2).tobytes()
    file = write_dicom(tmp_path / "a", frames, PlanarConfiguration=1, PixelData=planes)
    assert_array_equal(pixels_of(file, tmp_path, "--frame=1"), frames[1])
    file = write_dicom(
        tmp_path / "b", frames, PhotometricInterpretation="YBR_FULL_422", PixelData=noise(192).tobytes()
    )
    expected = Image.fromarray(pydicom.dcmread(file).pixel_array[1], "YCbCr").convert("RGB")
    assert np.abs(pixels_of(file, tmp_path, "--frame=1") - np.int16(expected)).max() <= 1


def test_frames_in_several_fragments_and_a_clip_that_was_cut_short(tmp_path):
    frames = noise(4, 32, 32, 3)
    fragments = encapsulate([encoded(frame, "JPEG2000") for frame in frames], 3, has_bot=False)
    for file in (
        write_dicom(tmp_path / "a", frames, uid.JPEG2000Lossless, PixelData=fragments),
        write_dicom(tmp_path / "b", frames),
    ):
        assert_array_equal(pixels_of(file, tmp_path, "--frame=3"), frames[3])
        os.truncate(file, file.stat().st_size - 1500)
        assert "ends after 3 of 4 frames" in run("info", file).stderr
        assert_array_equal(pixels_of(file, tmp_path, "--frame=2"), frames[2])


def test_jpeg_ls(tmp_path):
    frames = photo("chelsea")[None, :64, :80]
    raw = ["-f", "rawvideo", "-pix_fmt", "gray", "-s", "80x64", "-i", "-"]
    lossless = ffmpeg(*raw, "-c:v", "jpegls", "-f", "image2pipe", "-", data=frames[..., 0].tobytes())
    file = write_dicom(tmp_path / "a", frames[..., 0], uid.JPEGLSLossless, PixelData=encapsulate([lossless]))
    assert_array_equal(pixels_of(file, tmp_path), frames[0, ..., 0])


@pytest.mark.parametrize("colours", ["YBR_FULL_422", "RGB"])
def test_a_colour_jpeg_even_if_it_is_wrongly_called_rgb(tmp_path, colours):
    frames = photo("chelsea")[None, :64, :80]
    jpeg = encoded(frames[0], "JPEG", subsampling=1)
    file = write_dicom(
        tmp_path / "a",
        frames,
        uid.JPEGBaseline8Bit,
        PixelData=encapsulate([jpeg]),
        PhotometricInterpretation=colours,
    )
    assert np.abs(pixels_of(file, tmp_path) - np.int16(Image.open(io.BytesIO(jpeg)))).max() <= 1


def test_stored_bits_slope_and_the_files_own_window(tmp_path):
    values = deep_noise(1, 8, 8)
    file = write_dicom(
        tmp_path / "a",
        values | 0x8000,
        BitsStored=12,
        HighBit=11,
        RescaleSlope=0.5,
        RescaleIntercept=-1000,
        WindowCenter=[40, 600],
        WindowWidth=[400, 2000],
    )
    assert_array_equal(pixels_of(file, tmp_path), windowed(values[0] / 2 - 1000, -160, 239))
    assert_array_equal(pixels_of(file, tmp_path, "--levels=0:900"), windowed(values[0] / 2 - 1000, 0, 900))
    assert info(file)["range"] == [values.min() / 2 - 1000, values.max() / 2 - 1000]


def test_a_segmented_palette(tmp_path):
    tables = {}
    for colour, end in ("Red", 65535), ("Green", 30000), ("Blue", 0):
        tables[f"{colour}PaletteColorLookupTableDescriptor"] = [256, 0, 16]
        tables[f"Segmented{colour}PaletteColorLookupTableData"] = np.uint16(
            [0, 2, 9000, 700, 1, 254, end]
        ).tobytes()
    frames = noise(1, 16, 16)
    file = write_dicom(tmp_path / "a", frames, PhotometricInterpretation="PALETTE COLOR", **tables)
    assert_array_equal(pixels_of(file, tmp_path), apply_color_lut(frames[0], pydicom.dcmread(file)) >> 8)


@pytest.mark.parametrize(
    ("elements", "expected"),
    [
        ({}, (None, 1, None)),
        ({"PixelSpacing": [0.6, 0.3], "FrameTime": 20, "CineRate": 30}, (0.3, 2, 50)),
        ({"PixelAspectRatio": [3, 4], "CineRate": 30}, (None, 0.75, 30)),
        ({"FrameTimeVector": [0, 10, 30]}, (None, 1, 50)),
        ({"SequenceOfUltrasoundRegions": [region(0.5, 0.5, 2), region(0.02, 0.03)]}, (0.2, 1.5, None)),
        ({"SequenceOfUltrasoundRegions": [region(0.02, 0.02), region(0.04, 0.04)]}, (None, 1, None)),
        (
            {"SharedFunctionalGroupsSequence": [item(PixelMeasuresSequence=[item(PixelSpacing=[2, 2])])]},
            (2, 1, None),
        ),
    ],
)
def test_calibration(tmp_path, elements, expected):
    described = info(write_dicom(tmp_path / "a", noise(3, 8, 8), uid.ImplicitVRLittleEndian, **elements))
    found = tuple(described[key] for key in ("millimetres_per_pixel", "pixel_aspect", "frames_per_second"))
    assert found == pytest.approx(expected)


def test_the_patient_is_in_no_output(tmp_path):
    file = write_dicom(tmp_path / "a", noise(2, 16, 16))
    assert PATIENT.encode() in file.read_bytes()
    outputs = [str(run("info", file, *flags)).encode() for flags in ([], ["--json"])]
    for name in "a.png", "a.npy":
        run("blur", file, "-o", tmp_path / name)
        outputs.append((tmp_path / name).read_bytes())
    assert not any(b"Mustermann" in output for output in outputs)


def test_damage_on_which_gdcm_would_abort_gets_one_line(tmp_path):
    frames = noise(1, 16, 16)
    whole = write_dicom(tmp_path / "a", frames, SequenceOfUltrasoundRegions=[region(1, 1)]).read_bytes()
    for length in range(134, len(whole), 41):
        (tmp_path / "a").write_bytes(whole[:length])
        assert "cut short" in refusal("info", tmp_path / "a", status=1)
    for jpeg in encoded(noise(40, 40, 3), "JPEG"), encoded(frames[0], "JPEG")[:30]:
        file = write_dicom(tmp_path / "a", frames, uid.JPEGBaseline8Bit, PixelData=encapsulate([jpeg]))
        assert "a frame is damaged" in refusal("info", file, status=1)
    assert "32768 px a side" in refusal("info", write_dicom(tmp_path / "a", frames, Rows=40000), status=1)


def expected_frames(dataset):
    count = dataset.get("NumberOfFrames", 1)
    if dataset.file_meta.TransferSyntaxUID in (uid.JPEGBaseline8Bit, uid.JPEGLosslessSV1):
        frames = list(generate_pixel_data_frame(dataset.PixelData, count))
        if dataset.SamplesPerPixel == 3:
            return [np.array(Image.open(io.BytesIO(frame))) for frame in frames]
        grey = ffmpeg("-f", "mjpeg", "-i", "-", "-f", "rawvideo", "-pix_fmt", "gray", "-", data=frames[0])
        return np.frombuffer(grey, np.uint8).reshape(1, dataset.Rows, dataset.Columns)
    values = dataset.pixel_array if count > 1 else dataset.pixel_array[None]
    if dataset.PhotometricInterpretation == "PALETTE COLOR":
        return apply_color_lut(values, dataset) >> 8
    if dataset.BitsAllocated == 8:
        return values
    window = []
    if "WindowCenter" in dataset:
        window = [dataset.WindowCenter - 0.5 + side * (dataset.WindowWidth - 1) / 2 for side in (-1, 1)]
    levels = windowed(apply_modality_lut(values, dataset), *window)
    return 255 - levels if dataset.PhotometricInterpretation == "MONOCHROME1" else levels


def test_every_real_file_equals_another_decoders(tmp_path):
    files = sorted(shared("formats/dicom").iterdir())
    assert len(files) >= 10
    for file in files:
        dataset = pydicom.dcmread(file)
        expected = expected_frames(dataset)
        assert info(file)["frames"] == len(expected)
        for frame in {0, len(expected) - 1}:
            error = np.abs(
                np.atleast_3d(pixels_of(file, tmp_path, "--frame", frame))
                - np.atleast_3d(np.int16(expected[frame]))
            )
            assert error.max() <= (dataset.file_meta.TransferSyntaxUID == uid.JPEGBaseline8Bit), file.name


def test_a_real_echo_gives_its_calibration():
    file = shared("formats/dicom/examples_ybr_color.dcm")
    assert info(file)["millimetres_per_pixel"] == pytest.approx(0.510497)
    assert info(file)["frames_per_second"] == pytest.approx(30, abs=0.01)
    assert "may have been scaled" in run("info", file).stderr
