"""The window loses no work, shows nothing stale, and says so when it is in doubt."""

import json
import os
import shutil
import subprocess

import numpy as np
import pytest
import tifffile
import window_driver
from numpy.testing import assert_array_equal
from program import (
    ASSETS,
    DOWNLOAD,
    PROGRAM,
    SAMPLES,
    STATE,
    noise,
    pixels_of,
    read_picture,
    rows_of,
    run,
    run_copied,
    write_picture,
)
from window_driver import PATIENCE, Window, xdotool

dicom_files = pytest.importorskip("dicom_files")

ENDO = {"name": "endo", "closed": True, "frame": 0, "points": [[40, 30], [80, 32], [84, 60], [44, 64]]}
TRACKING = {"input": "clip.tif", "chain": [{"op": "track"}], "contours": [ENDO], "tracker_version": 2}


def write_workspace(path, **keys):
    path.write_text(json.dumps({"format_version": 1, **keys}))
    return path


def contour_count(path):
    return len(json.loads(path.read_text())["contours"])


def add_a_point(window, x=60):
    count = len(window.state["contours"])
    window.key("a")
    window.click_at(window.on_screen("input", x, 45))
    window.wait_for(lambda state: len(state["contours"]) > count)
    window.key("Escape")
    window.settle(unsaved=True)


def wait_for_input(window, expected):
    """The input is at its actual size."""
    window.rest_mouse()
    window.settle(zoom=1, probe="")
    window.wait_for_picture("input", lambda shown: np.array_equal(shown[..., 0], expected))


@pytest.fixture
def clip(tmp_path):
    texture = noise(48, 64).repeat(2, 0).repeat(2, 1)
    frames = np.array([np.roll(texture, frame, 1) for frame in range(6)])
    tifffile.imwrite(tmp_path / "clip.tif", frames, imagej=True, metadata={"axes": "TYX", "fps": 25})
    return tmp_path / "clip.tif"


@pytest.fixture
def work(clip, tmp_path):
    return write_workspace(tmp_path / "w.kscope", **TRACKING)


def test_the_second_window_to_save_is_asked_and_can_keep_both(open_window, work, tmp_path):
    window = open_window(work)
    (tmp_path / "other").mkdir()
    other = Window(tmp_path / "other", work)
    try:
        add_a_point(other, 20)
        add_a_point(other, 100)
        other.key("ctrl+s")
        other.settle(unsaved=False, question="")
    finally:
        other.quit()
    theirs = work.read_bytes()

    xdotool("windowfocus", window.id)
    add_a_point(window)
    window.key("ctrl+s")
    assert "w.kscope has been changed" in window.wait_for(lambda state: state["question"])["question"]
    window.press("Cancel")
    window.settle(question="", unsaved=True, notice="")
    window.key("ctrl+s")
    window.press("Save as…")
    window.enter_file_name("mine.kscope")
    window.settle(question="", unsaved=False)
    assert (work.read_bytes(), contour_count(work), contour_count(tmp_path / "mine.kscope")) == (theirs, 3, 2)

    add_a_point(window, 20)
    os.utime(tmp_path / "mine.kscope", (0, 0))  # which changes nothing in it
    window.key("ctrl+s")
    window.settle(question="", unsaved=False)
    assert contour_count(tmp_path / "mine.kscope") == 3


@pytest.mark.parametrize("answer", ["Save over it", "Save as…"])
def test_quitting_goes_on_only_once_the_work_is_saved(open_window, work, tmp_path, answer):
    window = open_window(work)
    add_a_point(window)
    write_workspace(work, **TRACKING, frame=3)
    window.key("ctrl+q")
    window.press("Save")
    window.wait_for(lambda state: "Save over it" in state["landmarks"], settled=True)
    window.key("Escape")
    window.press("Save")
    window.press(answer)
    if answer == "Save as…":
        window.enter_file_name("mine", quits=True)
    assert window.process.wait(PATIENCE) == 0
    saved = {path.name: contour_count(path) for path in tmp_path.glob("*.kscope")}
    assert saved == ({"w.kscope": 2} if answer == "Save over it" else {"w.kscope": 1, "mine.kscope": 2})


def test_an_unreadable_recovery_file_hides_no_older_one(open_window, clip, tmp_path):
    unsaved = tmp_path / STATE / "unsaved"
    unsaved.mkdir(parents=True)
    write_workspace(unsaved / "1.kscope", **TRACKING | {"input": str(clip)})
    (unsaved / "2.kscope").write_text('{"format_version": 1, "inp')
    window = open_window()
    assert "clip.tif" in window.state["question"] and "2.kscope.unreadable" in window.state["notice"]
    window.press("Restore")
    window.settle(file="clip.tif", tracked_frames=6)
    assert (unsaved / "2.kscope.unreadable").read_text().endswith("inp")


def test_the_recovery_file_names_the_picture_that_is_open(open_window, tmp_path):
    def kept(name):
        files = (tmp_path / STATE / "unsaved").glob("*.kscope")
        return any(name in file.read_text() for file in files)

    for name in "first.png", "second.png":
        write_picture(tmp_path / name, noise(32, 32))
    window = open_window("first.png", "--op=blur")
    window.choose("Add a stage…", "add Equalize")
    window.wait_for(lambda _: kept("first.png"))
    window.key("Next")
    window.wait_for(lambda _: kept("second.png"), file="second.png")
    window.kill()
    window = open_window()
    window.press("Restore")
    window.settle(file="second.png", chain="Blur, Equalize")


@pytest.mark.parametrize(("name", "compared"), [("stage2.png", "theirs.png"), ("result.png", "stage1.png")])
def test_the_copied_command_line_replaces_no_file_that_is_open(open_window, tmp_path, name, compared):
    files = [write_picture(tmp_path / each, noise(32, 32)) for each in (name, compared)]
    chain = [{"op": "blur"}, {"op": "equalize"}, {"op": "lbp"}]
    work = write_workspace(tmp_path / "w.kscope", input=name, chain=chain, rival={"file": compared})
    line = open_window(work).state["command_line"]
    run_copied(line, tmp_path)
    for file in files:
        assert np.array_equal(read_picture(file), noise(32, 32)), line
    run("run", work, "-o", tmp_path / "run.png")
    assert_array_equal(
        read_picture(tmp_path / line.split(" -o ")[-1].split()[0]), read_picture(tmp_path / "run.png")
    )


def write_tracks(path, frames, x):
    rows = "".join(
        f"{frame},endo,{i},{x + frame},{30 + 9 * i}\n" for frame in range(frames) for i in range(4)
    )
    path.write_text("frame,contour,point,x,y\n" + rows)


def compare_with(window, name):
    window.choose("File", "menu Open a result to compare…")
    window.enter_file_name(name)


def test_another_clips_tracks_are_warned_of(open_window, work, tmp_path):
    window = open_window(work)
    for name, frames, x, doubt in [("short", 4, 40, "end at frame 3"), ("wide", 6, 300, "leave the 128x96")]:
        write_tracks(tmp_path / f"{name}.csv", frames, x)
        compare_with(window, f"{name}.csv")
        notice = window.settle(distances=frames)["notice"]
        assert doubt in notice and "another clip" in notice
        window.key("Escape")
    write_tracks(tmp_path / "right.csv", 6, 40)
    compare_with(window, "right.csv")
    assert window.wait_for(lambda state: "file name" not in state["landmarks"], settled=True)["notice"] == ""


@pytest.mark.parametrize("kind", ["file", "chain"])
def test_swapped_tracks_are_exported_as_run_writes_them(open_window, clip, tmp_path, kind):
    write_tracks(tmp_path / "theirs.csv", 6, 40)
    rivals = {"file": "theirs.csv", "chain": [{"op": "track", "parameters": {"method": "classic"}}]}
    corrected = ENDO | {"corrections": [{"point": 1, "frame": 2, "place": [75, 35]}]}
    keys = {"contours": [corrected], "crop": [10, 4, 110, 90], "range": [0, 4], "rival": {kind: rivals[kind]}}
    work = write_workspace(tmp_path / "w.kscope", **TRACKING | keys, view={"plots": "distance"})
    run("run", work, "-o", tmp_path / "own.csv")
    window = open_window(work)
    window.press("Swap")
    window.settle()
    window.key("ctrl+s")
    window.wait_for(lambda state: state["notice"].startswith("Saved"), settled=True)
    titles = {"csv": "Tracks", "napari": "Tracks for napari", "deeplabcut": "Tracks for DeepLabCut"}
    for form, title in titles.items():
        window.export(title, f"window-{form}.csv")
        run("run", work, "--format", form, "-o", tmp_path / "run.csv")
        assert (tmp_path / f"window-{form}.csv").read_text() == (tmp_path / "run.csv").read_text()
    assert rows_of(tmp_path / "window-csv.csv") != rows_of(tmp_path / "own.csv")


def test_exported_start_points_keep_like_names_apart(open_window, clip, tmp_path):
    names = ["Endo", "endo", "'=x", "=x", " lead", "lead", "\u00e9", "e\u0301"]
    contours = [{"name": name, "frame": 0, "points": [[40 + i, 40]]} for i, name in enumerate(names)]
    window = open_window(write_workspace(tmp_path / "w.kscope", **TRACKING | {"contours": contours}))
    window.export("Start points", "points.csv")
    window.quit()
    window = open_window(clip, "--points", "points.csv")
    assert [contour["name"] for contour in window.state["contours"]] == names


def test_a_rewritten_file_is_compared_anew(open_window, tmp_path):
    picture = noise(32, 32)
    theirs = write_picture(tmp_path / "theirs.png", picture)
    window = open_window(write_picture(tmp_path / "in.png", picture), "--op=blur", "--size=1")
    compare_with(window, "theirs.png")
    window.settle(reference="theirs.png", differing=0)
    picture[5, :7] ^= 1
    write_picture(theirs, picture)
    window.settle(differing=7)
    theirs.write_bytes(theirs.read_bytes()[:100])
    window.wait_for(lambda state: "still shows the file as it was" in state["notice"], differing=7)
    picture[6, :2] ^= 1
    write_picture(tmp_path / "new.png", picture).replace(theirs)
    window.settle(differing=9)


def test_rewritten_tracks_are_compared_anew(open_window, work, tmp_path):
    write_tracks(tmp_path / "theirs.csv", 4, 40)
    window = open_window(write_workspace(work, **TRACKING, rival={"file": "theirs.csv"}))
    window.settle(distances=4)
    write_tracks(tmp_path / "theirs.csv", 6, 40)
    window.settle(distances=6, unsaved=False)


def test_a_screenshot_of_a_lesson_that_plays_ends(tmp_path):
    run(ASSETS / "lessons/track.kslesson", "--window-size=800x500", "--screenshot", tmp_path / "s.png")
    assert read_picture(tmp_path / "s.png").shape == (500, 800, 3)


@pytest.fixture
def caps_lock_as_ctrl():
    if "PYTEST_XDIST_WORKER" not in os.environ:
        pytest.skip("this changes the keyboard, so it needs a display of its own; scripts/test starts one")
    subprocess.run(["setxkbmap", "-option", "ctrl:nocaps"], check=True)
    yield 66  # the key's code
    subprocess.run(["setxkbmap", "-option", ""], check=True)


def test_a_remapped_ctrl_key_works_and_does_not_stick(caps_lock_as_ctrl, open_window):
    window = open_window(SAMPLES / "text.png", "--op=lbp")
    window.move(*window.place("radius value"))
    window.send("keydown", caps_lock_as_ctrl, "click", 1, "keyup", caps_lock_as_ctrl)
    window.settle()
    xdotool("type", "2.25")
    window.key("Return")
    window.settle(flags="--radius 2.25")
    window.send("keydown", caps_lock_as_ctrl, "key", "z", "keyup", caps_lock_as_ctrl)
    window.settle(flags="")
    window.key("1")
    window.settle(op="blur")


def test_page_down_adds_up_and_follows_changes_in_the_folder(open_window, tmp_path):
    for i in range(8):
        (tmp_path / f"set/{i // 4}").mkdir(parents=True, exist_ok=True)
        write_picture(tmp_path / f"set/{i // 4}/{i}.png", noise(32, 32))
    window = open_window("set", "--op=blur")
    window.key("--delay", 4, *["Next"] * 5, "Prior")
    window.settle(file="4.png", in_folder=[4, 8])
    (tmp_path / "set/1/5.png").unlink()
    window.key("Next")
    window.settle(file="6.png", in_folder=[5, 7])
    window.key("Next")
    window.settle(file="7.png")
    window.key("Next")
    window.settle(file="7.png", notice="this folder has no later picture")
    write_picture(tmp_path / "set/1/8.png", noise(32, 32))
    window.key("Next")
    window.settle(file="8.png", in_folder=[7, 8])


def test_page_down_gets_past_a_damaged_picture(open_window, tmp_path):
    for name in "abc":
        write_picture(tmp_path / f"{name}.png", noise(32, 32))
    (tmp_path / "b.png").write_bytes((tmp_path / "a.png").read_bytes()[:100])
    window = open_window("a.png", "--op=blur")
    window.key("Next")
    window.wait_for(lambda state: "b.png" in state["notice"], settled=True)
    window.key("Next")
    assert window.settle()["file"] == "c.png"


@pytest.fixture
def endless_dicom(tmp_path, monkeypatch):
    """A file that never opens, since the program beside it has a helper that never answers."""
    folder = tmp_path / "bin"
    folder.mkdir()
    monkeypatch.setattr(window_driver, "PROGRAM", shutil.copy(PROGRAM, folder))
    (folder / "assets").symlink_to(ASSETS)
    (folder / "kernelscope-helper").write_text("#!/bin/sh\nexec /bin/sleep 100\n")
    (folder / "kernelscope-helper").chmod(0o755)
    return dicom_files.write_dicom(tmp_path / "slow.dcm", noise(4, 64, 64), dicom_files.uid.RLELossless)


@pytest.mark.skipif(DOWNLOAD is not None, reason="a download does not run apart from its libraries")
def test_an_opening_is_cancelled_by_its_button_or_escape(endless_dicom, open_window):
    window = open_window(SAMPLES / "text.png", "--op=blur")
    button = 480, window.place("device")[1]  # in the status bar
    for cancel in lambda: window.click_at(button), lambda: window.key("Escape"):
        window.key("ctrl+o")
        window.enter_file_name(endless_dicom.name)
        window.wait_for(
            lambda state: "file name" not in state["landmarks"] and window.helpers(), settled=False
        )
        cancel()
        window.wait_for(lambda _: not window.helpers(), settled=True, file="text.png", notice="")


def test_another_channel_keeps_the_work_and_is_saved(open_window, clip, work, tmp_path):
    frames = tifffile.imread(clip)
    stack = np.stack([frames, frames[::-1]], axis=1)
    tifffile.imwrite(clip, stack, imagej=True, metadata={"axes": "TCYX", "fps": 25})
    write_workspace(work, **TRACKING, format_version=2)  # format 1 counts pages, whatever their channel
    window = open_window(work, size="1600x1000")
    assert "Series" not in window.state["landmarks"]
    contours = window.state["contours"]
    window.choose("Channel", "Channel 1")
    window.wait_for(lambda state: "--channel 1" in state["command_line"], settled=True, contours=contours)
    window.export("Tracks", "window.csv")
    window.key("ctrl+s")
    window.settle(unsaved=False)
    assert json.loads(work.read_text())["channel"] == 1
    for flags, same in ([], True), (["--channel=0"], False):
        run("run", work, "-o", tmp_path / "run.csv", *flags)
        assert (rows_of(tmp_path / "run.csv") == rows_of(tmp_path / "window.csv")) == same


def test_the_notice_does_not_name_a_channel_that_is_no_longer_shown(open_window, tmp_path):
    tifffile.imwrite(tmp_path / "two.tif", noise(2, 2, 32, 32), imagej=True, metadata={"axes": "TCYX"})
    window = open_window("two.tif", "--op=blur")
    assert "the first is used" in window.state["notice"]
    window.choose("Channel", "Channel 1")
    state = window.wait_for(lambda state: "--channel 1" in state["command_line"], settled=True)
    assert "the first is used" not in state["notice"]


def test_the_choosers_show_each_series_and_channel(open_window, tmp_path):
    stacks = [noise(3, 2, 40, 50), noise(2, 2, 60, 70, seed=1)]
    with tifffile.TiffWriter(tmp_path / "s.ome.tif", ome=True) as file:
        for name, stack in zip(["left", "right"], stacks, strict=True):
            metadata = {"axes": "TCYX", "Name": name, "Channel": {"Name": ["DAPI", "GFP"]}}
            file.write(stack, photometric="minisblack", metadata=metadata)
    window = open_window("s.ome.tif", "--op=blur", "--size=1", size="1600x1000")
    window.click("1:1")
    window.choose("Channel", "Channel 1: GFP")
    wait_for_input(window, stacks[0][0, 1])
    window.key("ctrl+z")
    wait_for_input(window, stacks[0][0, 0])
    window.choose("Series", "Series 1: right")
    window.settle(size=[70, 60], question="")
    window.click("1:1")
    window.choose("Channel", "Channel 1: GFP")
    wait_for_input(window, stacks[1][0, 1])
    assert "--series 1 --channel 1" in window.state["command_line"]


@pytest.mark.parametrize("damaged", [False, True])
def test_a_deep_clip_opens_with_its_first_frames_range_and_then_gets_its_own(open_window, tmp_path, damaged):
    frames = noise(5, 40, 50).astype(np.uint16) * np.uint16([1, 1, 1, 1, 10])[:, None, None]
    file = tmp_path / "deep.tif"
    tifffile.imwrite(file, frames, photometric="minisblack", compression="zlib")
    whole, first = pixels_of(file, tmp_path), pixels_of(file, tmp_path, "--levels=0:255")
    assert whole.max() < 30 and first.max() == 255
    if damaged:
        with tifffile.TiffFile(file) as tiff:
            offset = tiff.pages[-1].dataoffsets[0]
        content = file.read_bytes()
        file.write_bytes(content[:offset] + bytes(64) + content[offset + 64 :])
    window = open_window(file, "--op=blur", "--size=1")
    assert ("levels are those of the first frame" in window.state["notice"]) == damaged
    window.click("1:1")
    wait_for_input(window, first if damaged else whole)
