"""The live camera, with a pipe or one of FFmpeg's graphs standing in for the device."""

import os
from pathlib import Path

import numpy as np
import pytest
from program import (
    ASSETS,
    DATA,
    SAMPLES,
    STATE,
    as_shown,
    info,
    not_on_windows,
    photo,
    read_picture,
    refusal,
)

GRAPH = "lavfi:testsrc=size=160x120:rate=20"


def captures(folder):
    return sorted((folder / STATE / "captures").iterdir())


def libraries(window):
    return Path(f"/proc/{window.process.pid}/maps").read_text()


def test_a_chain_runs_on_the_camera_and_freeze_gives_a_picture(open_window, tmp_path):
    window = open_window("--camera", GRAPH, "--op", "sobel")
    first = window.wait_for(lambda state: "camera on" in state["landmarks"], size=[160, 120])
    window.wait_for_change("output", window.picture("output"))
    window.wait_for(lambda state: state["runs"] > first["runs"] + 3)
    window.key("space")
    state = window.wait_for(lambda state: "camera" not in state, settled=True)
    (picture,) = captures(tmp_path)
    assert state["file"] == picture.name and as_shown(picture) in state["notice"]
    assert read_picture(picture).shape == (120, 160, 3)


def test_the_last_seconds_become_a_clip_after_a_kernel_has_run_live(open_window, tmp_path):
    window = open_window("--kernel", ASSETS / "kernels/sobel.cu", "--camera", GRAPH)
    window.wait_for(lambda state: state["frame"] > 20, size=[160, 120], problem="", variant="simulator")
    window.click("Last seconds")
    window.wait_for(lambda state: state["file"].endswith(".avi") and "camera" not in state, settled=True)
    clip = info(*captures(tmp_path))
    assert 20 <= clip["frames"] <= 110 and clip["frames_per_second"] == pytest.approx(20, abs=5)


@not_on_windows("a named pipe in the file system")
def test_a_detector_sees_the_newest_frame_and_unplugging_gives_the_file_back(open_window, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    coins = photo("coins")[:88]
    with open(os.open(tmp_path / "pipe", os.O_RDWR), "wb", buffering=0) as pipe:
        pipe.write(
            b"YUV4MPEG2 W384 H88 F25:1 Cmono XCOLORRANGE=FULL\nFRAME\n" + np.zeros_like(coins).tobytes()
        )
        window = open_window(
            SAMPLES / "text.png", "--model", DATA / "format-1.ksmodel", "--camera", tmp_path / "pipe"
        )
        window.settle(size=[384, 88], found=[])
        pipe.write(b"FRAME\n" + coins.tobytes())
        window.wait_for(lambda state: len(state["found"]) == 6)
    state = window.wait_for(lambda state: "camera" not in state, settled=True, file="text.png")
    assert "unplugged" in state["notice"]


def test_nothing_of_the_camera_is_loaded_until_it_is_asked_for(open_window, tmp_path):
    window = open_window("--camera", GRAPH)
    assert "avdevice" in libraries(window)
    window.key("ctrl+s")
    window.enter_file_name("work.kscope")
    window.wait_for(lambda state: state["notice"].startswith("Saved"))
    window.quit()
    window = open_window(tmp_path / "work.kscope")
    assert "camera" not in window.state and "avdevice" not in libraries(window)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("absent", "there is no such camera"),
        (SAMPLES / "heart.avi", "it is a file"),
        ("lavfi:sine", "no video"),
    ],
)
def test_what_is_no_camera_is_named(tmp_path, name, words):
    assert words in refusal("--camera", name, "--screenshot", "a.png", status=1, cwd=tmp_path)
