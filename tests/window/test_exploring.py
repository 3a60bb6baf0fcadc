import json
import os
from pathlib import Path

import cv2
import numpy as np
import pytest
from numpy.testing import assert_array_equal
from program import ASSETS, SAMPLES, not_on_windows, photo, read_picture, require, run_copied, write_picture
from skimage.feature import hog, local_binary_pattern
from window_driver import xdotool

TEXT = SAMPLES / "text.png"


def test_a_chain_is_built_reordered_exported_and_copied_as_commands(open_window, tmp_path):
    picture = photo("text")
    window = open_window(write_picture(tmp_path / "it's mine.png", picture), "--op=blur", "--size=9")
    window.choose("Add a stage…", "add Equalize")
    window.settle(chain="Blur size 9, Equalize", shown_op="equalize")
    window.click("raise stage 2")
    window.settle(chain="Equalize, Blur size 9", shown_op="blur")
    expected = cv2.GaussianBlur(cv2.equalizeHist(picture), (9, 9), 0)
    window.export("Values", "values.npy")
    assert_array_equal(np.load(tmp_path / "values.npy"), expected)

    window.key("ctrl+c")
    line = window.settle()["command_line"]
    run_copied(line, tmp_path)
    assert_array_equal(read_picture(tmp_path / "result.png"), expected)

    window.click("view stage 1")
    window.settle(shown_op="equalize")
    window.click("switch stage 1")
    window.settle(chain="Blur size 9", shown_op="blur")
    window.key("ctrl+z", "ctrl+z")
    window.settle(chain="Blur size 9, Equalize")


def test_a_difference_counts_the_values_against_the_input_and_a_pinned_result(open_window):
    picture = photo("text")
    small, large = (cv2.GaussianBlur(picture, (size, size), 0) for size in (3, 5))
    window = open_window(TEXT, "--op=blur", "--size=5")
    window.key("x")
    window.settle(differing=int((large != picture).sum()))
    assert len(np.unique(window.picture("colour scale").reshape(-1, 3), axis=0)) > 60
    window.key("b")
    window.settle(differing=0)
    window.key("r")
    window.settle(differing=int((large != small).sum()))

    window.key("w", "0")
    window.rest_mouse()
    middle = picture.shape[1] // 2
    shown = window.wait_for_picture(
        "output", lambda now: np.array_equal(now[:, : middle - 12, 0], large[:, : middle - 12])
    )
    assert_array_equal(shown[:, middle + 12 :, 0], small[:, middle + 12 :])


def test_another_programs_files_are_compared(open_window, tmp_path):
    picture = photo("text")
    theirs = cv2.GaussianBlur(picture, (3, 3), 0)
    theirs[5, :7] ^= 1
    write_picture(tmp_path / "blur.png", theirs)
    np.save(tmp_path / "blur.npy", np.asfortranarray(theirs.astype(">i2")))
    np.save(tmp_path / "hog.npy", hog(picture, 9, (8, 8), (2, 2), "L2"))
    np.save(tmp_path / "lbp.npy", local_binary_pattern(picture, 8, 1))
    window = open_window(TEXT, "--op=hog", "--binning=floor")

    def compare(name):
        window.choose("File", "menu Open a result to compare…")
        window.enter_file_name(name)
        return window.settle(reference=name)["differing"]

    assert compare("hog.npy") == 0
    window.key("3")
    assert 0 < compare("lbp.npy") < 0.03 * picture.size
    window.key("1", "r")
    assert compare("blur.png") == compare("blur.npy") == 7


def test_a_click_on_a_sweep_adopts_that_value(open_window, tmp_path):
    window = open_window(TEXT, "--op=lbp")
    window.click("Sweep")
    window.settle(swept=6)
    window.click("Mapping")
    window.settle(swept=4)
    assert (window.picture("sweep raw") != window.picture("sweep uniform")).mean() > 0.5
    window.export("Sweep", "times.csv")
    assert [line.split(",")[0] for line in (tmp_path / "times.csv").read_text().split()][:3] == [
        "mapping",
        "raw",
        "ror",
    ]
    window.click("sweep uniform")
    window.settle(flags="--mapping uniform", swept=0)


def test_a_sweep_says_why_its_chain_cannot_run(open_window):
    window = open_window(TEXT, "--op=sobel")
    window.choose("Add a stage…", "add HOG")
    window.key("s")
    assert "problem" not in window.settle(swept=6)["landmarks"]
    window.click("raise stage 2")
    window.wait_for(lambda state: "problem" in state["landmarks"], swept=0)


def test_the_inspector_follows_a_pinned_place_and_a_bar_lights_its_pixels(open_window):
    window = open_window(TEXT, "--op=lbp", "--mapping=uniform", size="1600x900")
    window.key("i", "0")
    window.wait_for(lambda state: "explanation" in state["landmarks"], settled=True, zoom=1)
    window.click_at(window.on_screen("input", 100, 50))
    window.key("Right", "Down", "Down")
    window.settle(pinned=[101, 52])
    window.click("codes", 0.5, 0.6)
    lit = window.wait_for_picture("output", lambda now: (now == 255).all(axis=2).any())
    codes = local_binary_pattern(photo("text"), 8, 1, "uniform")
    assert (codes[(lit == 255).all(axis=2)] == 4).mean() > 0.97


def test_the_source_of_a_cuda_variant_shows_with_no_gpu(open_window):
    window = open_window(TEXT, "--op=blur", environment={"CUDA_VISIBLE_DEVICES": ""})
    plain = window.picture("input")
    window.key("k")
    window.choose("studied", "studied cuda-shared")
    window.settle(variant="cpu-simd", asked_variant="cuda-shared")
    assert (np.ptp(window.picture("input"), axis=2) > 20).any() and not np.ptp(plain, axis=2).any()


def test_block_shapes_are_swept_on_a_gpu(open_window, tmp_path):
    require("cuda-shared")
    window = open_window(TEXT, "--op=blur", "--variant=cuda-shared", "--cuda-block=16x4", size="1600x1000")
    window.key("k")
    window.press("Sweep shapes")
    window.wait_for(lambda state: state["blocks_swept"] > 5)
    if folder := os.environ.get("KERNELSCOPE_SCREENSHOTS"):
        write_picture(f"{folder}/blocks.png", window.picture())
    window.export("Sweep", "blocks.csv")
    rows = np.loadtxt(tmp_path / "blocks.csv", delimiter=",", skiprows=1)
    assert (rows[:, 2] > 0).all() and len(set(rows[:, 3])) > 1


def test_a_crop_and_levels_reach_the_export_and_the_cursor_shows_the_deep_value(open_window, tmp_path):
    deep = (np.arange(200 * 300).reshape(200, 300) % 4000 + 1000).astype(np.uint16)
    window = open_window(
        write_picture(tmp_path / "deep.png", deep), "--op=blur", "--size=1", "--levels=1000:2020"
    )
    window.key("0")
    window.settle(zoom=1)
    window.click("Crop…")
    window.drag(window.on_screen("input", 10, 20), window.on_screen("input", 109, 69))
    window.wait_for(size=[100, 50], settled=True)
    window.move(*window.place("input", 0.505, 0.51))
    window.wait_for(lambda state: state["probe"].startswith(f"x 50  y 25    {deep[45, 60]} as "))
    window.export("Picture", "part.png")
    expected = np.clip((deep[20:70, 10:110] - 1000.0) / 4, 0, 255)
    assert np.abs(read_picture(tmp_path / "part.png") - expected).max() <= 0.5


def test_the_window_steps_through_a_folder(open_window, tmp_path):
    for name, picture in [("a.png", "text"), ("b.png", "text"), ("c/a.png", "cell")]:
        (tmp_path / "set" / name).parent.mkdir(parents=True, exist_ok=True)
        write_picture(tmp_path / "set" / name, photo(picture))
    window = open_window(tmp_path / "set", "--op=hog", "--cell=16")
    window.settle(size=[448, 172])
    window.key("Next", "Next")
    window.settle(size=[550, 660], flags="--cell 16")
    window.key("Prior")
    window.settle(file="b.png", in_folder=[1, 3])


@not_on_windows("the window's own file dialog")
def test_the_selected_folder_is_opened_and_a_workspace_remembers_it(open_window, tmp_path):
    for name in ("aside.png", "real/0/a.png", "real/1/a.png"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        write_picture(tmp_path / name, photo("text"))
    (tmp_path / "set").symlink_to("real")
    window = open_window(tmp_path / "aside.png", "--op=hog")
    window.key("ctrl+o")
    window.wait_for(lambda state: "file set" in state["landmarks"], settled=True)
    window.click("file set")
    window.click("Open this folder")
    window.settle(file="a.png", in_folder=[0, 2])
    window.key("Next")
    window.settle(in_folder=[1, 2])
    window.key("ctrl+s")
    window.enter_file_name(tmp_path / "work.kscope")
    window.wait_for(lambda state: (tmp_path / "work.kscope").exists())
    window.quit()

    window = open_window("work.kscope")
    window.settle(in_folder=[1, 2])
    window.key("Prior")
    window.settle(in_folder=[0, 2])
    window.quit()

    (tmp_path / "set").unlink()
    open_window("work.kscope").settle(file="a.png", in_folder=[0, 0], notice="")


def test_escape_closes_the_source_before_it_backs_out_further(open_window):
    window = open_window(TEXT, "--op=blur", "--variant=cpu-simd")
    window.key("k")
    window.click("input")
    window.click("Source")
    window.place("cpu/simd/blur.cpp")
    window.key("Escape")
    assert window.wait_for(lambda state: "cpu/simd/blur.cpp" not in state["landmarks"])["pinned"]


@not_on_windows("the window's own file dialog")
def test_the_descriptors_of_a_folder_are_exported(open_window, tmp_path):
    (tmp_path / "set").mkdir()
    pictures = [photo("text")[:64, x : x + 96] for x in (0, 100)]
    for name, picture in zip("ab", pictures, strict=True):
        write_picture(tmp_path / "set" / f"{name}.png", picture)
    (tmp_path / "set/c.png").write_text("broken")
    window = open_window(tmp_path / "set", "--op=hog", "--binning=floor", "--norm=l2", "--cell=16")
    window.choose("Export", "menu The folder's descriptors…")
    window.enter_file_name(tmp_path / "rows.png")  # which it does not write, and so asks again
    window.settle()
    (tmp_path / "rows.names.csv").write_text("older")
    window.enter_file_name(tmp_path / "rows.npy")  # whose other file it asks about
    assert "file name" in window.settle()["landmarks"]
    assert (tmp_path / "rows.names.csv").read_text() == "older"
    window.key("Return")
    notice = window.wait_for(lambda state: state["notice"], settled=True)["notice"]
    assert "2 of 3 pictures" in notice and "c.png" in notice
    expected = [hog(picture.astype(float), 9, (16, 16), (2, 2), "L2") for picture in pictures]
    assert np.allclose(np.load(tmp_path / "rows.npy"), expected, rtol=0, atol=1e-4)
    assert sorted(file.name for file in tmp_path.glob("rows*")) == ["rows.names.csv", "rows.npy"]


def test_a_small_window_has_a_tab_for_each_plot_and_cuts_off_no_button(open_window):
    window = open_window(TEXT, "--op=blur", size="800x500")
    window.key("i")
    window.wait_for(lambda state: "Repeat" not in state["landmarks"], settled=True)
    for tab, button in [("Timing", "Pin"), ("Compare variants", "With transfers")]:
        window.click(tab)
        assert window.place(button, 1, 0)[0] < window.place("explanation", 0, 0)[0]


def test_the_projector_hides_the_panels_and_enlarges_the_type(open_window):
    window = open_window()

    def button_height(state):
        return state["landmarks"]["Fit"][3] - state["landmarks"]["Fit"][1]

    usual = button_height(window.state)
    window.key("F11", "ctrl+l")
    window.wait_for(
        lambda state: button_height(state) > 1.4 * usual and "Timing" not in state["landmarks"], settled=True
    )
    window.wait_for(lambda _: "Position: 0,0" in xdotool("getwindowgeometry", window.id))
    assert window.picture().shape[:2] == (1080, 1920) and window.picture()[2, 2].min() > 200
    window.key("Escape")
    window.wait_for(lambda state: button_height(state) == usual and "Timing" in state["landmarks"])


@pytest.mark.parametrize("file", sorted((ASSETS / "lessons").glob("*.kslesson")), ids=lambda file: file.stem)
def test_every_step_of_every_lesson_shows_a_result(open_window, file):
    lesson = json.loads(file.read_text())
    window = open_window()
    window.choose("Lessons", f"menu {lesson['title']}")
    for number, step in enumerate(lesson["steps"]):
        stage = step["chain"][-1]
        expected = {
            "lesson_step": number,
            "shown_op": stage.get("op") or "kernel-" + Path(stage["kernel"]).stem,
            "playing": step.get("play", False),
        }
        view = step.get("view", {})
        state = window.wait_for(
            lambda state, step=step, view=view: (
                (state["settled"] or state["playing"])
                and state["match"] == ("point" in view)
                and (state["swept"] > 0) == ("sweep" in view)
                and (state["compared"] > 0 or "compare" not in step)
            ),
            comparing=False,
            **expected,
        )
        assert (state["problem"], state["notice"], state["question"]) == ("", "", "")
        assert (("lanes" if "kernel" in stage else "explanation") in state["landmarks"]) == (
            "pixel" in view or (view.get("side_panel") == "inspector" and "point" not in view)
        )
        if folder := os.environ.get("KERNELSCOPE_SCREENSHOTS"):
            write_picture(f"{folder}/{file.stem}-{number + 1}.png", window.picture())
        window.key("Next")
    window.press("Finish")
    window.wait_for(lesson_step=-1, unsaved=False)
