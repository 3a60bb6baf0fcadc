import csv
import json
import os
import shutil

import cv2
import numpy as np
import pytest
from file_drop import drop_files
from numpy.testing import assert_array_equal
from program import (
    ON_WINDOWS,
    SAMPLES,
    machine,
    photo,
    pixels_of,
    read_picture,
    refusal,
    require,
    run,
    shared,
    write_picture,
)
from window_driver import xdotool

HEART, POINTS = SAMPLES / "heart.avi", SAMPLES / "heart.points.csv"
ORANGE, SKY_BLUE = (230, 159, 0), (86, 180, 233)


def holds(picture, colour):
    return (picture == colour).all(axis=2).sum() > 50


def test_open_a_clip_pick_an_operation_drag_a_slider_and_play(open_window, tmp_path):
    shutil.copy(HEART, tmp_path / "my clip.avi")
    window = open_window()
    assert (window.state["file"], window.state["op"]) == ("camera.png", "hog")
    assert window.picture("output").std() > 10

    window.choose("File", "menu Open…")
    window.settle()
    if ON_WINDOWS:
        window.enter_file_name("my clip.avi")
    else:
        window.click("file my clip.avi")
        window.click("Open")
    window.settle(file="my clip.avi")
    glyphs = window.picture("output")

    window.choose("operation", "operation Blur")
    window.key("r")
    window.settle(op="blur", flags="")
    sharp = window.wait_for_change("output", glyphs)

    window.drag(window.place("sigma", 0.02), window.place("sigma", 0.6), release=False)
    window.wait_for(lambda state: state["flags"].startswith("--sigma 6"))
    blurred = window.wait_for_change("output", sharp)
    xdotool("mouseup", 1)
    assert (
        np.abs(np.diff(blurred.astype(int), axis=0)).mean()
        < np.abs(np.diff(sharp.astype(int), axis=0)).mean() / 2
    )

    window.click("Play or pause")
    window.wait_for(lambda state: state["playing"] and state["frame"] > 5)
    window.wait_for_change("output", blurred)
    window.key("space")
    assert window.settle(playing=False)["runs"] > 5


def test_at_actual_size_the_screen_holds_the_exact_pixels_and_the_cursor_reads_them(open_window, tmp_path):
    picture = photo("chelsea")[50:250, 100:401]
    expected = cv2.GaussianBlur(picture, (9, 9), 0)
    window = open_window(write_picture(tmp_path / "cat.png", picture), "--op=blur", "--size=9")
    window.click("1:1")
    window.settle(zoom=1)
    window.wait_for_picture("input", lambda shown: np.array_equal(shown, picture))
    assert_array_equal(window.picture("output"), expected)

    left, top = window.place("output", 0, 0)
    window.move(left + 120, top + 77)
    before, after = (", ".join(map(str, image[77, 120])) for image in (picture, expected))
    window.wait_for(probe=f"x 120  y 77    ({before}) → ({after})")


def test_zoom_and_pan_are_shared(open_window):
    window = open_window(SAMPLES / "camera.png", "--op=blur", "--size=1")
    fitted = window.state["zoom"]
    window.move(*window.place("input", 0.4, 0.3))
    pointed = window.wait_for(lambda state: state["probe"])["probe"]
    window.send("click", "--repeat", 6, "--delay", 5, 4)
    window.wait_for(lambda state: state["zoom"] > 3.5 * fitted, settled=True, probe=pointed)
    window.rest_mouse()
    window.settle(probe="")
    zoomed = window.picture("input")

    window.drag(window.place("output"), window.place("output", 0.7, 0.6))
    window.rest_mouse()
    window.settle(probe="")
    assert_array_equal(window.wait_for_change("input", zoomed), window.picture("output"))
    window.key("f")
    window.settle(zoom=fitted)


def test_the_wheel_keeps_the_pixel_under_the_cursor_notch_by_notch(open_window):
    window = open_window(SAMPLES / "camera.png", "--op=blur", "--size=1")
    fitted = window.state["zoom"]
    for place in [window.place("input", share / 10, 0.3) for share in (2, 3, 4, 7)]:
        window.move(*place)
        pointed = window.wait_for(lambda state: state["probe"], settled=True)["probe"]
        for notches in range(1, 5):
            window.send("click", 4)
            assert window.settle(zoom=pytest.approx(fitted * 1.25**notches))["probe"] == pointed
        window.rest_mouse()
        window.key("f")
        window.settle(zoom=fitted, probe="")


def test_the_scrubber_and_the_keys_reach_exact_frames(open_window, tmp_path):
    window = open_window(HEART, "--op=equalize", "--grey", size="1920x1080")
    window.key("0", "t")
    window.wait_for(lambda state: "Timing" not in state["landmarks"], settled=True, zoom=1)
    window.drag(window.place("scrubber", 0.9), window.place("scrubber", 0.5))
    middle = window.wait_for(lambda state: state["frame"] in (51, 52), settled=True)["frame"]
    # Many to a frame. GLFW takes two presses of one key in the same millisecond for one.
    window.key("--delay", 4, *["Right"] * 20, "Left")
    window.settle(frame=middle + 19)
    expected = pixels_of(HEART, tmp_path, "--grey", "--frame", middle + 19)
    window.wait_for_picture("input", lambda shown: np.array_equal(shown[..., 0], expected))

    window.key("End", "Right")
    window.settle(frame=0)
    window.click("Loop")
    window.key("End", "Left", "Left", "space")
    window.settle(frame=103, playing=False)


def test_rings_are_dragged_onto_the_wall_and_tracked(open_window):
    window = open_window(HEART, "--op=track")
    assert window.state["tracked_frames"] == 0
    window.click("Rings")
    (x, y, inner), (_, _, outer) = window.settle(tracked_frames=104)["rings"]
    zoom = window.state["zoom"]

    centre = window.place("endo ring")
    window.drag(centre, (centre[0] - 10, centre[1] + 15))
    moved = [pytest.approx([x - 10 / zoom, y + 15 / zoom, radius], abs=0.1) for radius in (inner, outer)]
    window.wait_for(rings=moved)
    edge = window.place("epi ring", 1, 0.5)
    window.drag(edge, (edge[0] + 8, edge[1]))
    window.wait_for(
        lambda state: state["rings"][1][2] == pytest.approx(outer + 8 / zoom, abs=0.1), tracked_frames=104
    )
    assert window.state["rings"][0] == moved[0]
    window.wait_for_picture("output", lambda shown: holds(shown, ORANGE) and holds(shown, SKY_BLUE))


def test_the_samples_menu_and_the_parameter_widgets(open_window):
    window = open_window()
    window.choose("Samples", "menu Simulated heart")
    window.wait_for(file="heart.avi", op="track", tracked_frames=104)
    window.choose("Samples", "menu Brick")
    window.settle(file="brick.png", op="lbp")
    window.choose("mapping", "mapping uniform")
    window.settle(flags="--mapping uniform")
    window.move(*window.place("radius value"))
    window.send("keydown", "ctrl", "click", 1, "keyup", "ctrl")
    window.settle()
    xdotool("type", "2.25\n")
    window.settle(flags="--radius 2.25 --mapping uniform", op="lbp")
    window.click("Reset")
    window.settle(flags="")


def test_the_variant_picker_says_why_a_variant_cannot_run(open_window):
    window = open_window(environment={"CUDA_VISIBLE_DEVICES": ""})
    assert (window.state["variant"], window.state["display"]) == ("cpu-simd", "host copy")
    window.choose("variant", "cuda-tuned")
    assert "why not" in window.settle(variant="cpu-simd")["landmarks"]
    window.click("cpu-serial")
    window.settle(variant="cpu-serial")


def test_a_bad_file_gives_a_message_and_leaves_the_open_one(open_window, tmp_path):
    (tmp_path / "broken.png").write_text("not a picture")
    window = open_window()
    before = window.picture("input")
    window.key("ctrl+o")
    window.enter_file_name("broken.png")
    window.wait_for(lambda state: "broken.png: this is text" in state["notice"], settled=True)
    window.click("Dismiss")
    window.rest_mouse()
    window.settle(notice="", file="camera.png")
    window.wait_for_picture("input", lambda shown: np.array_equal(shown, before))


def test_dropped_files_open(open_window, tmp_path):
    window = open_window()
    drop_files(window.id, write_picture(tmp_path / "a cät.png", photo("chelsea")))
    window.settle(file="a cät.png")
    drop_files(window.id, POINTS, HEART)
    window.wait_for(file="heart.avi", op="track", tracked_frames=104)


def test_timings_repeat_pause_compare_and_export(open_window, tmp_path):
    window = open_window(SAMPLES / "text.png", "--op=lbp")
    window.choose("Timing", "first run")
    window.click("All runs")
    window.click("Repeat")
    window.wait_for(lambda state: state["runs"] > 40)
    window.click("Pin")
    window.click("Pause")
    window.click("Compare variants")
    window.click("Run")
    runs = window.wait_for(comparing=False, compared=len(machine()["variants"]), settled=True)["runs"]
    window.key("2")
    assert window.settle(op="equalize")["runs"] == runs

    window.choose("Export", "menu Comparison of variants…")
    if not ON_WINDOWS:  # whose dialog adds the right extension
        window.enter_file_name("ladder.svg")
    window.place("file name")
    assert "file name" in window.settle()["landmarks"] and not list(tmp_path.rglob("ladder*"))
    window.cancel_file_dialog()
    window.choose("Export", "menu Comparison of variants…")
    window.enter_file_name("ladder")
    window.wait_for(lambda state: state["notice"].startswith("Saved"))
    with (tmp_path / "ladder.csv").open() as file:
        assert [row["variant"] for row in csv.DictReader(file)] == machine()["variants"]
    window.click("H100 results")
    window.wait_for(lambda state: state["compared"] > 100)
    window.choose("compared size", "All sizes")


@pytest.mark.parametrize("operation", ["blur", "equalize", "lbp", "hog", "track"])
def test_on_a_gpu_every_operation_plays_a_real_echo_through_interop(open_window, operation):
    require("cuda-tuned")
    if "KERNELSCOPE_REQUIRE_GPU" not in os.environ:
        pytest.skip("a virtual display is drawn by the GPU only where that has been set up")
    window = open_window(
        shared("echo/short-axis.mp4"), "--op", operation, "--points", shared("echo/short-axis.points.csv")
    )
    first = window.picture("output")
    window.key("space")
    window.wait_for(lambda state: state["frame"] > 10, op=operation, variant="cuda-tuned", display="interop")
    window.wait_for_change("output", first)


def test_a_screenshot_waits_for_the_tracks(tmp_path):
    shot = tmp_path / "shot.png"
    run(HEART, "--points", POINTS, "--frame=103", "--window-size=1280x720", "--screenshot", shot)
    assert read_picture(shot).shape == (720, 1280, 3)
    assert holds(read_picture(shot)[70:440, 780:], ORANGE)
    assert "smaller than one block" in refusal(
        SAMPLES / "text.png", "--cell=64", "--block=8", "--screenshot", shot, status=1
    )


def test_bench_times_the_window():
    speed = json.loads(
        run("bench", "--window", "--image-size=300x200", "--window-size=800x500", "--json").stdout
    )["window"]
    assert (speed["width"], speed["height"]) == (300, 200)
    assert min(speed["first_frame_ms"], speed["change_to_texture_median_ms"], speed["draw_median_ms"]) > 0
    assert min(speed["shown_compute_us"], speed["bench_compute_us"]) > 0


def test_it_quits_while_it_tracks_and_compares(open_window):
    window = open_window("--op=track")
    window.click("Compare variants")
    window.choose("variant", "cpu-serial")
    window.click("Run")
    window.wait_for(comparing=True, settled=False)
    window.quit()


def test_a_screenshot_does_not_show_where_the_mouse_lies(tmp_path):
    pictures = []
    for place in [(400, 200), (1900, 1000)]:
        xdotool("mousemove", *place)
        run(SAMPLES / "text.png", "--window-size=1280x720", "--screenshot", tmp_path / "window.png")
        pictures.append(read_picture(tmp_path / "window.png")[80:400])  # above the times
    assert_array_equal(*pictures)
