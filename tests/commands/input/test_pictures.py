"""PNM, TIFF, deep values, folders as clips, and the options of reading."""

import os

import cv2
import numpy as np
import pytest
import tifffile
from levels import deep_noise, windowed
from numpy.testing import assert_array_equal
from PIL import Image, ImageOps
from program import SAMPLES, info, noise, photo, pixels_of, read_picture, refusal, run, shared, write_picture


def pnm(magic, values, maxval):
    header = f"{magic}\n# a comment\n{values.shape[1]} {values.shape[0]}\n{maxval}\n".encode()
    if magic in ("P2", "P3"):
        return header + " ".join(map(str, values.ravel())).encode()
    return header + values.astype(">u2" if maxval > 255 else "u1").tobytes()


@pytest.mark.parametrize("magic", ["P2", "P3", "P5", "P6"])
@pytest.mark.parametrize("maxval", [100, 255, 1023, 65535])
def test_pnm_of_any_maxval(tmp_path, magic, maxval):
    values = deep_noise(5, 7, *([3] if magic in ("P3", "P6") else []), low=9, high=maxval)
    (tmp_path / "a").write_bytes(pnm(magic, values, maxval))
    expected = windowed(values) if maxval > 255 else windowed(values, 0, maxval)
    assert_array_equal(pixels_of(tmp_path / "a", tmp_path), expected)


@pytest.mark.parametrize("name", ["a.pgm", "a.ppm", "a.png", "a.tiff"])
def test_16_bits_as_opencv_writes_them(tmp_path, name):
    values = deep_noise(6, 9) if name == "a.pgm" else deep_noise(6, 9, 3)
    file = write_picture(tmp_path / name, values)
    assert_array_equal(pixels_of(file, tmp_path), windowed(values))
    assert_array_equal(pixels_of(file, tmp_path, "--levels=-50.5:2000"), windowed(values, -50.5, 2000))
    described = info(file)
    assert described["deep"] and described["range"] == described["levels"] == [values.min(), values.max()]


def test_a_flat_deep_picture_keeps_its_brightness(tmp_path):
    file = write_picture(tmp_path / "flat.png", np.full((2, 2), 200 * 257, np.uint16))
    assert (pixels_of(file, tmp_path) == 200).all()


@pytest.mark.parametrize("dtype", ["u1", "i1", "u2", "i2", "u4", "i4", "f2", "f4", "f8"])
def test_tiff_of_each_type_in_tiles_and_planes(tmp_path, dtype):
    values = (noise(37, 45, 3) * 0.75 - (0 if dtype[0] == "u" else 90)).astype(dtype)
    expected = values if dtype == "u1" else windowed(values)
    file = tmp_path / "a.tif"
    tifffile.imwrite(file, values, photometric="rgb", tile=(16, 32), byteorder=">", compression="zlib")
    assert_array_equal(pixels_of(file, tmp_path), expected)
    tifffile.imwrite(
        file, values.transpose(2, 0, 1), photometric="rgb", planarconfig="separate", rowsperstrip=5
    )
    assert_array_equal(pixels_of(file, tmp_path), expected)


def test_what_is_not_finite_stays_out_of_the_range(tmp_path):
    tifffile.imwrite(tmp_path / "a.tif", np.float32([[np.nan, -np.inf, -1, 0, 3, np.inf]]))
    assert pixels_of(tmp_path / "a.tif", tmp_path).tolist() == [[0, 0, 0, 64, 255, 255]]


@pytest.mark.parametrize("mode", ["1", "LA", "P", "RGBA", "CMYK"])
def test_tiff_in_pillows_modes(tmp_path, mode):
    picture = Image.fromarray(noise(13, 19, 3)).convert(mode)
    picture.save(tmp_path / "a.tif", compression="tiff_lzw")
    assert (np.atleast_3d(pixels_of(tmp_path / "a.tif", tmp_path)) == np.array(picture.convert("RGB"))).all()


def test_a_tiff_is_turned_upright_and_may_start_from_white(tmp_path):
    values = deep_noise(5, 8)
    tifffile.imwrite(tmp_path / "a.tif", values, photometric="miniswhite", extratags=[(274, "H", 1, 6)])
    assert_array_equal(pixels_of(tmp_path / "a.tif", tmp_path), 255 - windowed(np.rot90(values, -1)))


def write_pages(file, pages):
    with tifffile.TiffWriter(file) as tiff:
        for page in pages:
            tiff.write(page, contiguous=False)
            tiff.write(page[::2, ::2], subfiletype=1)
    return file


def test_the_pages_of_a_tiff_are_a_clip_with_one_window(tmp_path):
    pages = deep_noise(4, 20, 30) * np.uint16([1, 3, 2, 4])[:, None, None]
    file = write_pages(tmp_path / "a.tif", pages)
    assert info(file)["frames"] == 4
    for frame in range(4):
        assert_array_equal(pixels_of(file, tmp_path, "--frame", frame), windowed(pages)[frame])
    os.truncate(file, file.stat().st_size - 1200)
    assert "ends before page 4" in run("info", file).stderr
    assert_array_equal(pixels_of(file, tmp_path, "--frame=2"), windowed(pages[:3])[2])


@pytest.mark.parametrize("name", ["a.pgm", "a.png", "a.tiff"])
def test_a_deep_picture_that_was_cut_short_is_refused(tmp_path, name):
    file = write_picture(tmp_path / name, deep_noise(40, 40))
    os.truncate(file, file.stat().st_size // 2)
    assert "cut short" in refusal("info", file, status=1)


def test_a_size_past_the_limit_is_refused_from_the_header(tmp_path):
    (tmp_path / "a.pgm").write_bytes(b"P5 20000 20000 255\n0000")
    tifffile.imwrite(tmp_path / "a.tif", noise(4, 4))
    with tifffile.TiffFile(tmp_path / "a.tif", mode="r+b") as tiff:
        tiff.pages[0].tags["ImageWidth"].overwrite(40000)
    Image.fromarray(noise(4, 4)).save(tmp_path / "a.gif")
    gif = (tmp_path / "a.gif").read_bytes()
    (tmp_path / "a.gif").write_bytes(gif[:6] + b"\xff" * 4 + gif[10:])
    for name in "a.pgm", "a.tif", "a.gif":
        assert "268 megapixels" in refusal("info", tmp_path / name, status=1)


def test_every_real_tiff_equals_another_decoders(tmp_path):
    files = sorted(shared("formats/tiff").iterdir())
    assert len(files) >= 18
    for file in files:
        with tifffile.TiffFile(file) as tiff:
            page = tiff.pages[0]
            if page.bitspersample > 8:
                lzw = page.compression == 5  # for which tifffile needs a further package
                expected = windowed(read_picture(file) if lzw else page.asarray())
            elif page.photometric == 3:
                expected = (page.colormap.T >> 8)[np.array(Image.open(file))]
            elif page.samplesperpixel == 2:
                expected = page.asarray()[0]
            else:
                expected = np.array(Image.open(file).convert("RGB"))
        assert (np.atleast_3d(pixels_of(file, tmp_path)) == np.atleast_3d(expected)).all(), file.name
    assert "page 3 is 20x20 px" in run("info", shared("formats/tiff/multipage.tiff")).stderr


def test_every_16_bit_png_of_the_suite_equals_opencvs(tmp_path):
    files = sorted(shared("formats/png").glob("*16.png"))
    assert len(files) > 20
    for file in files:
        expected = windowed(cv2.imread(str(file), cv2.IMREAD_COLOR | cv2.IMREAD_ANYDEPTH)[..., ::-1])
        assert (np.atleast_3d(pixels_of(file, tmp_path)) == expected).all(), file.name


@pytest.mark.parametrize("name", ["Landscape_1.jpg", "Landscape_6.jpg"])
def test_real_photos_stand_upright(tmp_path, name):
    file = shared(f"formats/exif/{name}")
    assert np.abs(pixels_of(file, tmp_path) - np.int16(ImageOps.exif_transpose(Image.open(file)))).max() <= 3


def test_a_crop_is_taken_from_the_picture_and_from_a_clip(tmp_path):
    cropped = pixels_of(SAMPLES / "chelsea.png", tmp_path, "--crop=7,20,101x33", "--levels=10:200")
    assert_array_equal(cropped, windowed(photo("chelsea")[20:53, 7:108], 10, 200))
    whole = pixels_of(SAMPLES / "heart.avi", tmp_path, "--frame=9", "--grey")
    part = pixels_of(SAMPLES / "heart.avi", tmp_path, "--frame=9", "--grey", "--crop=300,400,356x344")
    assert_array_equal(part, whole[400:, 300:])
    line = refusal("info", SAMPLES / "heart.avi", "--crop=300,400,357x344", status=1)
    assert "heart.avi: the crop 300,400,357x344 does not lie inside the 656x744 px" in line


@pytest.mark.parametrize(
    "flag", ["--crop=1,2", "--crop=-1,0,4x4", "--crop=0,0,0x4", "--levels=5", "--levels=9:9"]
)
def test_a_malformed_option_is_wrong_usage(flag):
    assert flag.split("=")[0] + " must be" in refusal("info", SAMPLES / "camera.png", flag, status=2)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "frames").mkdir()
    return tmp_path / "frames"


def test_a_folder_is_a_clip_in_natural_order(tmp_path, folder):
    frames = deep_noise(4, 6, 9) * np.uint16([1, 3, 2, 4])[:, None, None]
    for name, frame in zip(["f1.png", "F2.tif", "f009.pgm", "f10.png"], frames, strict=True):
        write_picture(folder / name, frame)
    (folder / "notes.txt").write_text("BMI 23")
    (folder / "._f1.png").write_text("macOS leaves these")
    assert run("info", folder).stderr == ""
    assert info(folder)["frames"] == 4
    for frame in range(4):
        assert_array_equal(pixels_of(folder, tmp_path, "--frame", frame), windowed(frames)[frame])
    assert "would replace" in refusal("blur", folder, "-o", folder / "f10.png", status=2)


def test_a_folder_ends_where_its_pictures_stop_fitting(tmp_path, folder):
    assert "holds no images" in refusal("info", folder, status=1)
    write_picture(folder / "1.png", noise(30, 30))
    write_picture(folder / "2.png", noise(30, 30, 3))
    write_picture(folder / "3.png", noise(30, 31))
    assert "3.png is 31x30 px, not 30x30" in run("info", folder).stderr
    assert_array_equal(pixels_of(folder, tmp_path), np.dstack([noise(30, 30)] * 3))
    os.truncate(write_picture(folder / "3.png", noise(30, 30)), 400)
    assert "3.png: the PNG is" in run("info", folder).stderr
    assert info(folder)["frames"] == 2


@pytest.mark.parametrize("shape", [(5, 7), (5, 7, 3)])
def test_floats_that_ffmpeg_reads_are_windowed(tmp_path, shape):
    values = noise(*shape).astype(np.float32) * 16 - 100
    values.flat[:2] = -100, 255 * 16 - 100
    write_picture(tmp_path / "a.pfm", values)
    assert_array_equal(pixels_of(tmp_path / "a.pfm", tmp_path), (values + 100) / 16)


def test_a_map_of_half_floats_starts_at_the_bottom_too(tmp_path):
    values = noise(5, 7)
    (tmp_path / "a.phm").write_bytes(b"Ph\n7 5\n-1.0\n" + values[::-1].astype("<f2").tobytes())
    assert_array_equal(pixels_of(tmp_path / "a.phm", tmp_path, "--levels", "0:255"), values)


def test_a_header_that_cannot_be_read_names_its_own_cause(tmp_path):
    (tmp_path / "a.pgm").write_bytes(b"P5\n#" + b"x" * 70_000 + b"\n1 1 255\n\0")
    assert "limit of 64 KB" in refusal("info", tmp_path / "a.pgm", status=1)
    jpeg = bytearray(cv2.imencode(".jpg", noise(8, 8))[1])
    jpeg[jpeg.index(b"\xff\xc0") + 4] = 12
    (tmp_path / "a.jpg").write_bytes(jpeg)
    assert "8-bit" in refusal("info", tmp_path / "a.jpg", status=1)
