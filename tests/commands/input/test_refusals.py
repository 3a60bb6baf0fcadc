"""A file that cannot be read is called what it is, and never damaged if it is sound."""

import gzip
import io
import subprocess
import zipfile

import nibabel
import numpy as np
import pytest
import tifffile
from PIL import Image
from program import DOWNLOAD, ffmpeg, noise, refusal

FILLING = bytes(range(256)) * 4


def written(write):
    stream = io.BytesIO()
    write(stream)
    return stream.getvalue()


def write_zip(stream):
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr("a.png", written(lambda inner: PICTURE.save(inner, "PNG")))


PICTURE = Image.fromarray(noise(24, 32, 3))
PREVIEW = written(lambda stream: PICTURE.save(stream, "JPEG"))
SVG = b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="4"/></svg>'
FILES = {
    "a.pdf": (written(lambda stream: PICTURE.save(stream, "PDF")), "a PDF document"),
    "a.eps": (written(lambda stream: PICTURE.save(stream, "EPS")), "a PostScript drawing"),
    "a.svg": (SVG, "an SVG drawing"),
    "doctype.svg": (b"<!DOCTYPE svg>" + SVG, "an SVG drawing"),
    "a.xcf": (b"gimp xcf v011\0" + FILLING, "a GIMP project"),
    "a.jxr": (b"II\xbc\x01" + FILLING, "a JPEG XR picture"),
    "a.cr3": (b"\0\0\0\x18ftypcrx \0\0\0\1crx isom" + FILLING, "a camera's raw file"),
    "a.raf": (b"FUJIFILMCCD-RAW 0201".ljust(148, b"\0") + PREVIEW + FILLING, "a camera's raw file"),
    "a.orf": (b"IIRO\x08\0\0\0" + FILLING, "a camera's raw file"),
    "a.rw2": (b"IIU\0\x18\0\0\0" + FILLING, "a camera's raw file"),
    "a.czi": (b"ZISRAWFILE" + bytes(6) + FILLING, "a Zeiss CZI file"),
    "a.nd2": (b"\xda\xce\xbe\x0a" + FILLING, "a Nikon ND2 file"),
    "a.lif": (b"\x70\0\0\0\x20\1\0\0\x2a" + FILLING, "a Leica LIF file"),
    "a.h5": (b"\x89HDF\r\n\x1a\n" + FILLING, "an HDF5 file"),
    "a.mat": (b"MATLAB 5.0 MAT-file".ljust(124) + b"\0\1IM" + FILLING, "a MATLAB file"),
    "a.npy": (written(lambda stream: np.save(stream, noise(8, 8))), "a NumPy array"),
    "a.nrrd": (b"NRRD0004\ntype: uchar\ndimension: 2\nsizes: 32 32\n\n" + FILLING, "an NRRD volume"),
    "a.mhd": (b"ObjectType = Image\nNDims = 3\nElementDataFile = a.raw\n", "a MetaImage volume"),
    "a.hdr": (nibabel.AnalyzeHeader(endianness="<").binaryblock, "an Analyze header"),
    "a.roi": (b"Iout\0\xe4" + bytes(90), "an ImageJ ROI"),
    "a.zip": (written(write_zip), "a ZIP archive"),
    "a.gz": (gzip.compress(FILLING), "a gzip archive"),
    "a.7z": (b"7z\xbc\xaf\x27\x1c" + FILLING, "a 7-Zip archive"),
    "a.rar": (b"Rar!\x1a\x07\x01\0" + FILLING, "a RAR archive"),
    "._a.png": (b"\0\x05\x16\x07\0\2\0\0Mac OS X" + FILLING, "macOS's notes"),
    "lfs.avi": (b"version https://git-lfs.github.com/spec/v1\nsize 12345\n", "a Git LFS pointer"),
    "page.jpg": (b"<!DOCTYPE html>\n<html><body>Sign in</body></html>", "a web page"),
    "icon.jpg": (b"<!DOCTYPE html>\n<html><body>" + SVG + b"</body></html>", "a web page"),
    "notes.txt": ("Größe: 3 cm\n".encode() * 40, "this is text"),
    "a.bin": (FILLING, "not a picture or a clip that can be read"),
}


@pytest.mark.parametrize("name", FILES)
def test_another_kind_of_file_is_named_with_advice(tmp_path, name):
    content, what = FILES[name]
    if (
        content == SVG
        and not DOWNLOAD
        and subprocess.run(["ffprobe", "-v", "quiet", "-"], input=SVG).returncode == 0
    ):
        pytest.skip("this system's FFmpeg draws it")
    (tmp_path / name).write_bytes(content)
    reason, advice = refusal("info", name, status=1, cwd=tmp_path).split("; ")
    assert name in reason and what in reason and "damaged" not in reason and advice


def test_a_recording_that_was_broken_off_and_one_of_sound_alone(tmp_path):
    clip, sound = tmp_path / "a.mp4", tmp_path / "a.wav"
    ffmpeg("-f", "lavfi", "-i", "testsrc2=size=64x48:d=0.2", clip)
    ffmpeg("-f", "lavfi", "-i", "sine=d=0.1", sound)
    clip.write_bytes(clip.read_bytes().rpartition(b"moov")[0])
    assert "index is missing" in refusal("info", clip, status=1)
    assert "holds no video" in refusal("info", sound, status=1)


def test_an_animated_webp(tmp_path):
    PICTURE.save(tmp_path / "a.webp", save_all=True, append_images=[PICTURE.rotate(180)])
    assert "an animated WebP" in refusal("info", tmp_path / "a.webp", status=1)


def test_a_tiffs_unknown_compression(tmp_path):
    tifffile.imwrite(tmp_path / "a.tif", noise(4, 4))
    with tifffile.TiffFile(tmp_path / "a.tif", mode="r+b") as tiff:
        tiff.pages[0].tags["Compression"].overwrite(33005)
    assert "compression (number 33005)" in refusal("info", tmp_path / "a.tif", status=1)
