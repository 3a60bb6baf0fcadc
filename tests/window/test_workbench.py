"""Writing a kernel in the window: the picture follows, findings show, and no edit is lost."""

import json
import os
import signal

import numpy as np
import pytest
import tifffile
from file_drop import drop_files
from numpy.testing import assert_array_equal
from program import (
    ASSETS,
    SAMPLES,
    noise,
    not_on_windows,
    read_picture,
    run,
    run_copied,
    write_picture,
)
from window_driver import xdotool

# The cursor's way to the last statement is the same in all of these.
HEAD = """__global__ void k(const unsigned char* in, unsigned char* out, int w, int h{more}) {{
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= w || y >= h) return;
"""


def kernel(statement="out[y * w + x] = 255 - in[y * w + x];", directives="", more=""):
    return directives + HEAD.format(more=more) + f"  {statement}\n}}"


SHIFT = kernel("out[y * w + x] = in[y * w + x] >> bits;", "//@ slider bits = 1 in 0..3\n", ", int bits")


@pytest.fixture
def picture(tmp_path):
    write_picture(tmp_path / "in.png", noise(64, 96))
    return read_picture(tmp_path / "in.png")


@pytest.fixture
def open_kernel(open_window, picture, tmp_path):
    def start(text=None, *arguments, **options):
        (tmp_path / "k.cu").write_text(text or kernel())
        return open_window("in.png", "--kernel", "k.cu", *arguments, **options)

    return start


def wait_for_kernel(window, condition=lambda kernel: True, **expected):
    def holds(state):
        return (
            "kernel" in state and expected.items() <= state["kernel"].items() and condition(state["kernel"])
        )

    return window.wait_for(holds, settled=True)["kernel"]


def retype(window, statement):
    """Replaces the last statement."""
    window.click("editor code", 0.9, 0.95)
    window.key("ctrl+End", "Up", "End", "shift+Home")
    xdotool("type", "--delay", 2, statement)
    return wait_for_kernel(window, lambda kernel: f"  {statement}\n" in kernel["text"])


def result_of(window, tmp_path):
    (tmp_path / "result.npy").unlink(missing_ok=True)
    window.export("Values", "result.npy")
    return np.load(tmp_path / "result.npy")


def kinds(state):
    return [finding["kind"] for finding in state["findings"]]


def test_the_picture_follows_the_typing_and_the_last_good_one_stays(open_kernel, picture, tmp_path):
    window = open_kernel()
    assert_array_equal(result_of(window, tmp_path), 255 - picture)
    assert retype(window, "out[y * w + x] = in[y * w + x] / 2;")["error_lines"] == []
    assert_array_equal(result_of(window, tmp_path), picture // 2)
    good = window.picture("output")
    assert retype(window, "nonsense")["error_lines"][0] == 4
    assert_array_equal(window.picture("output"), good)
    assert window.state["unsaved"] and (tmp_path / "k.cu").read_text() == kernel()


def test_the_key_for_the_controls_opens_their_tab_in_a_narrow_window(open_kernel):
    window = open_kernel()
    window.click("output")  # away from the editor, which would take the letter
    assert "Add a stage…" not in window.settle()["landmarks"]
    window.key("c")
    window.place("Add a stage…")
    window.key("c")
    window.wait_for(lambda state: "Add a stage…" not in state["landmarks"])


def test_saving_writes_the_file_and_saving_as_leaves_it(open_kernel, tmp_path):
    window = open_kernel()
    retype(window, "out[y * w + x] = 1;")
    window.key("ctrl+s")
    window.settle(unsaved=False, notice="")
    retype(window, "out[y * w + x] = 2;")
    window.choose("Kernels", "menu Save the kernel as…")
    window.enter_file_name("two.cu")
    window.settle(unsaved=False, chain="two.cu")
    assert (tmp_path / "k.cu").read_text() == kernel("out[y * w + x] = 1;")
    assert (tmp_path / "two.cu").read_text() == kernel("out[y * w + x] = 2;")


def test_another_editors_save_is_read_and_undo_brings_back_ones_own_edits(open_kernel, tmp_path):
    window = open_kernel()
    mine = retype(window, "out[y * w + x] = 1;")["text"]
    theirs = kernel("out[y * w + x] = 2;")
    (tmp_path / "new").write_text(theirs)
    (tmp_path / "new").rename(tmp_path / "k.cu")
    wait_for_kernel(window, text=theirs)
    assert "Undo brings back" in window.state["notice"]
    assert (result_of(window, tmp_path) == 2).all()
    window.key("ctrl+z")
    wait_for_kernel(window, text=mine)
    assert (result_of(window, tmp_path) == 1).all()


def test_a_changed_header_is_read_again(open_kernel, tmp_path):
    (tmp_path / "level.h").write_text("#define LEVEL 3\n")
    window = open_kernel(kernel("out[y * w + x] = LEVEL;", '#include "level.h"\n'))
    before = window.picture("output")
    (tmp_path / "level.h").write_text("#define LEVEL 200\n")
    window.wait_for_change("output", before)
    assert (result_of(window, tmp_path) == 200).all()


def test_edits_survive_a_crash_even_if_they_do_not_compile(open_kernel, open_window, tmp_path):
    window = open_kernel()
    text = retype(window, "half written")["text"]
    window.wait_for(
        lambda _: any(
            "half written" in file.read_text() for file in tmp_path.glob(".state/*/unsaved/*.kscope")
        )
    )
    window.kill()
    window = open_window()
    window.press("Restore")
    assert wait_for_kernel(window, text=text)["error_lines"]
    assert window.state["unsaved"]


def test_a_dropped_kernel_opens_on_the_present_picture(open_window, picture, tmp_path):
    (tmp_path / "k.cu").write_text(kernel())
    window = open_window("in.png")
    drop_files(window.id, tmp_path / "k.cu")
    assert not wait_for_kernel(window, text=kernel())["foreign"]
    assert_array_equal(result_of(window, tmp_path), 255 - picture)


def test_a_finding_is_marked_on_its_pixels_and_leads_to_its_warp(open_kernel):
    window = open_kernel(kernel("out[y * w + x] = in[(y + 1) * w + x];"))
    assert wait_for_kernel(window)["findings"] == [{"kind": "out-of-bounds", "lines": [4], "awkward": False}]
    marked = window.picture("output")
    window.click("Mark pixels")
    rows = np.flatnonzero((window.wait_for_change("output", marked) != marked).any(axis=(1, 2)))
    assert rows.min() > 0.95 * len(marked)  # only the last row reads past the end
    window.click("Follow a warp")
    wait_for_kernel(window, lambda kernel: kernel["thread"])
    assert window.state["pinned"][1] == 63


def test_a_warp_that_writes_no_pixel_can_be_followed(open_window, picture):
    window = open_window("in.png", "--kernel", ASSETS / "lessons/kernels/bars.cu")
    assert kinds(wait_for_kernel(window)) == ["atomic-contention"]
    window.click("Follow a warp")
    wait_for_kernel(window, lambda kernel: kernel["thread"])
    assert "lanes" in window.state["landmarks"] and "pinned" not in window.state
    window.key("Escape")
    wait_for_kernel(window, thread=None)


def test_a_missing_edge_guard_is_found_at_an_awkward_size(open_kernel, tmp_path):
    write_picture(tmp_path / "in.png", noise(256, 256))
    window = open_kernel(kernel().replace("if (x >= w || y >= h) return;", ""))
    found = wait_for_kernel(window)["findings"]
    assert {"kind": "out-of-bounds", "lines": [4], "awkward": True} in found
    window.click("Crop to that size")
    wait_for_kernel(window, lambda kernel: {**found[0], "awkward": False} in kernel["findings"])


def test_a_click_shows_the_pixels_thread_and_stepping_fills_the_tile(open_window, picture):
    window = open_window("in.png", "--kernel", ASSETS / "kernels/blur_tiled.cu")
    window.click_at(window.on_screen("output", 37, 21))
    assert wait_for_kernel(window, lambda kernel: kernel["thread"])["thread"] == [1 * 6 + 2, 5 * 16 + 5]
    window.click("steps", 0.001)
    window.settle()
    empty = window.picture("tile")
    window.click("steps", 0.999)
    window.wait_for_change("tile", empty)
    window.key("Escape")
    wait_for_kernel(window, thread=None)


@not_on_windows("signals")
def test_an_endless_loop_and_a_killed_helper_leave_the_window_working(open_kernel, picture, tmp_path):
    window = open_kernel()
    assert "endless-loop" in kinds(retype(window, "while (x < w) out[y * w + x] = 1;"))
    helpers = window.helpers()
    assert helpers
    for helper in helpers:
        os.kill(helper, signal.SIGKILL)
    assert retype(window, "out[y * w + x] = in[y * w + x];")["error_lines"] == []
    assert_array_equal(result_of(window, tmp_path), picture)
    window.key("1")
    window.settle(shown_op="blur", problem="")


def test_a_kernel_has_sliders_a_sweep_and_a_command_line(open_kernel, picture, tmp_path):
    window = open_kernel(SHIFT)
    window.key("s")
    window.settle(swept=4)
    window.click("sweep 3")
    window.settle(swept=0)
    assert_array_equal(result_of(window, tmp_path), picture >> 3)
    words = window.state["command_line"].split()
    run_copied(window.state["command_line"], tmp_path)
    assert_array_equal(read_picture(tmp_path / words[words.index("-o") + 1]), picture >> 3)


def test_a_workspace_carries_its_kernel_in_a_chain_and_opens_as_someone_elses(open_window, picture, tmp_path):
    (tmp_path / "k.cu").write_text(kernel())
    chain = [{"op": "blur"}, {"kernel": "k.cu"}]
    (tmp_path / "w.kscope").write_text(json.dumps({"format_version": 2, "input": "in.png", "chain": chain}))
    window = open_window("w.kscope")
    assert wait_for_kernel(window)["foreign"]
    text = retype(window, "out[y * w + x] = in[y * w + x] / 4;")["text"]
    window.key("Escape")
    window.key("ctrl+s")
    window.settle(unsaved=False)
    window.quit()
    (tmp_path / "k.cu").unlink()
    window = open_window("w.kscope")
    assert wait_for_kernel(window, text=text, gpu_times=0)["foreign"]
    run("blur", tmp_path / "in.png", "-o", tmp_path / "blurred.png")
    assert_array_equal(result_of(window, tmp_path), read_picture(tmp_path / "blurred.png") // 4)


def test_a_kernel_follows_a_clip(open_window, tmp_path):
    frames = np.array([np.roll(noise(32, 48), frame, 1) for frame in range(4)])
    tifffile.imwrite(tmp_path / "clip.tif", frames, imagej=True, metadata={"axes": "TYX", "fps": 25})
    (tmp_path / "k.cu").write_text(kernel())
    window = open_window("clip.tif", "--kernel", "k.cu")
    window.key("End")
    window.settle(frame=3)
    assert_array_equal(result_of(window, tmp_path), 255 - frames[3])


def test_an_output_of_another_size_is_shown_and_traced(open_kernel, picture, tmp_path):
    window = open_kernel(kernel("out[x * h + y] = in[y * w + x];", "//@ output grey [height, width]\n"))
    assert_array_equal(result_of(window, tmp_path), picture.T)
    window.click("output", 0.5, 0.9)
    block, thread = wait_for_kernel(window, lambda kernel: kernel["thread"])["thread"]
    assert window.state["pinned"] == [block // 6 * 16 + thread // 16, block % 6 * 16 + thread % 16]


def test_a_copy_of_an_operation_equals_it_until_it_is_changed(open_window, picture):
    window = open_window("in.png", "--op=blur", "--size=5")
    window.press("Edit a copy")
    wait_for_kernel(window, agrees=True, findings=[], foreign=False)
    assert "5" in window.state["flags"]
    window.click("editor code", 0.9, 0.95)
    window.key("ctrl+End", "Up", "Up", "End", "Left")
    xdotool("type", "^ 1")
    wait_for_kernel(window, agrees=False)
    window.click("finding Wrong picture")
    window.settle(differing=picture.size)


def test_an_exercise_passes_only_once_it_is_solved(open_window):
    window = open_window()
    window.choose("Kernels", "menu Exercises")
    window.press("menu 4. Coalescing")
    window.press("Check")
    wait_for_kernel(window, passes=False)
    window.click("editor code", 0.9, 0.95)
    window.key("ctrl+a")
    answer = "__global__ void k(unsigned char* in, unsigned char* out, int w, int h) { "
    answer += "int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y; "
    answer += "if (x < w && y < h) out[y * w + x] = in[y * w + w - 1 - x]; }"
    xdotool("type", "--delay", 2, answer)
    wait_for_kernel(window, text=answer, passes=None)
    window.press("Check")
    wait_for_kernel(window, passes=True)


def test_a_large_picture_fills_in_and_can_be_stopped(open_window, tmp_path):
    write_picture(tmp_path / "large.png", np.tile(read_picture(SAMPLES / "camera.png"), (4, 4)))
    window = open_window("large.png")
    slow = "unsigned s = x; for (int i = 0; i < 9000; ++i) s = s * s + i; out[y * w + x] = s | 128;"
    (tmp_path / "k.cu").write_text(kernel(slow))
    drop_files(window.id, tmp_path / "k.cu")
    window.wait_for(lambda state: 0 < state.get("kernel", {}).get("progress", -1) < 1)
    window.click("Stop")
    wait_for_kernel(window, stopped=True)
    shown = window.picture("output")[..., 0]
    assert shown[0].max() >= 128 > shown[-3].max()
