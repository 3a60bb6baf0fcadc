"""The helper program, as DICOM files meet it."""

import shutil
import subprocess

import pytest
from dicom_files import write_dicom
from program import DOWNLOAD, PROGRAM, noise

HELPER = PROGRAM.with_name("kernelscope-helper")


def libraries_of(program):
    return subprocess.run(["ldd", program], capture_output=True, text=True, check=True).stdout


@pytest.mark.skipif(DOWNLOAD is not None, reason="a download links GDCM statically")
def test_only_the_helper_links_gdcm_and_it_links_no_ffmpeg():
    assert "libgdcm" in libraries_of(HELPER) and "libav" not in libraries_of(HELPER)
    assert "libspng" in libraries_of(PROGRAM) and "libgdcm" not in libraries_of(PROGRAM)


@pytest.mark.parametrize(
    ("stand_in", "advice"), [(None, "keep it beside"), ("/bin/false", "install KernelScope again")]
)
@pytest.mark.skipif(DOWNLOAD is not None, reason="a download does not run apart from its libraries")
def test_a_missing_or_wrong_helper_is_named_and_the_file_is_not_blamed(tmp_path, stand_in, advice):
    alone = shutil.copy(PROGRAM, tmp_path)
    if stand_in:
        shutil.copy(stand_in, tmp_path / HELPER.name)
    file = write_dicom(tmp_path / "a.dcm", noise(1, 8, 8))
    result = subprocess.run([alone, "info", file], capture_output=True, text=True)
    assert result.returncode == 1
    assert "kernelscope-helper" in result.stderr and advice in result.stderr
    assert "damaged" not in result.stderr
