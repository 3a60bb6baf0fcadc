"""A DICOM frame whose decoding never ends holds up nothing that the user does next."""

import os
import shutil
import signal
from pathlib import Path

import pytest
from program import SAMPLES, noise, not_on_windows

dicom_files = pytest.importorskip("dicom_files")


@pytest.mark.parametrize("way_out", ["open another", "quit"])
@not_on_windows("signals")
def test_it_is_cancelled(open_window, tmp_path, way_out):
    clip = dicom_files.write_dicom(tmp_path / "clip.dcm", noise(4, 64, 64), dicom_files.uid.RLELossless)
    window = open_window(clip)
    (helper,) = window.helpers()
    os.kill(helper, signal.SIGSTOP)
    window.key("Right")
    window.wait_for(frame=0, settled=False)
    if way_out == "quit":
        window.quit()
    else:
        window.key("ctrl+o")
        # xdotool can lose letters that the display's keyboard lacks, and the samples' path may have some.
        window.enter_file_name(shutil.copy(SAMPLES / "camera.png", tmp_path))
        window.settle(file="camera.png", problem="", notice="", size=[512, 512])
    assert not Path(f"/proc/{helper}").exists()
