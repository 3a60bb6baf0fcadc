"""What a newcomer meets: the start page, the search, thumbnails and the room that the pictures get."""

import cv2
import numpy as np
import pytest
from program import SAMPLES, not_on_windows, photo, write_picture


@pytest.mark.parametrize(
    ("card", "expected"),
    [
        ("Explore a filter", {"file": "coffee.png", "flags": "--sigma 4", "unsaved": False}),
        ("Write a kernel", {"op": "kernel-new_kernel"}),
        ("Find objects", {"file": "coins.png", "op": "detect"}),
        ("Track a heart", {"file": "heart.avi", "op": "track", "playing": True}),
    ],
)
def test_each_picture_of_the_start_page_begins_its_work(open_window, card, expected):
    window = open_window(start_page=True)
    window.settle(start_page=True, thumbnails=5)
    window.click(card)
    window.wait_for(start_page=False, problem="", **expected)


def test_the_start_page_leads_to_lessons_and_can_be_turned_off(open_window):
    window = open_window("--op=hog", start_page=True)
    assert not window.state["start_page"]
    window.quit()
    window = open_window(start_page=True)
    window.key("ctrl+shift+c")
    window.wait_for(lambda state: "the start page is shown" in state["notice"])
    window.press("Dismiss")
    window.settle(notice="")
    window.click("Show at each start")
    window.choose("Take a lesson", "menu Gaussian blur")
    window.settle(lesson_step=0, start_page=False)
    window.quit()
    assert not open_window(start_page=True).state["start_page"]


def test_the_search_reaches_menus_operations_keys_and_variants(open_window):
    window = open_window(SAMPLES / "text.png", "--op=blur")
    window.search("sobel")
    window.settle(op="sobel")
    window.search("stage equal")
    window.settle(chain="Sobel, Equalize")
    window.search("cpu-serial")
    window.settle(variant="cpu-serial")
    window.search("sweep a")
    window.wait_for(lambda state: state["swept"] > 0, settled=True)
    window.search("undo")
    window.settle(chain="Sobel")
    window.search("brick and")
    window.settle(file="brick-and-grass.png")


def test_a_chosen_operation_shows_and_a_click_on_a_pixel_explains_it(open_window):
    window = open_window(SAMPLES / "camera.png", "--op=hog")
    for title in "Blur", "Convolve", "Equalize", "Sobel", "LBP":
        window.choose("operation", f"operation {title}")
        window.rest_mouse()
        window.settle(shown_op=title.lower(), probe="", unsaved=False)
        before, after = (window.picture(pane)[:400, :400].astype(int) for pane in ("input", "output"))
        assert np.abs(after - before).mean() > 6, title
    window.click_at(window.on_screen("output", 300, 200))
    state = window.wait_for(lambda state: "explanation" in state["landmarks"], settled=True)
    assert np.abs(np.subtract(state["pinned"], [300, 200])).max() <= 1


def test_a_folder_has_a_strip_of_its_pictures(open_window, tmp_path):
    folder = tmp_path / "photos"
    folder.mkdir()
    colours = {"a.png": (200, 30, 30), "b.png": (30, 200, 30), "c.png": (30, 30, 200)}
    for number, (name, colour) in enumerate(colours.items()):
        write_picture(folder / name, np.full((300 + number, 500, 3), colour, np.uint8))
    window = open_window(folder)
    window.settle(thumbnails=3)
    for name, colour in colours.items():
        assert np.abs(np.median(window.picture(f"strip {name}"), axis=(0, 1)) - colour).max() <= 3
    assert window.share_of("pictures") >= 0.6
    window.click("strip c.png")
    window.settle(file="c.png", in_folder=[2, 3])


@pytest.mark.parametrize("size", ["1280x720", "1920x1080"])
def test_the_pictures_get_most_of_the_window_as_each_operation_opens(open_window, size):
    window = open_window("--op=track", "--method=classic", size=size)
    for key in "512346789":
        window.key(key)
        window.settle()
        assert window.share_of("pictures") >= 0.6, key


@not_on_windows("the window's own file dialog")
def test_names_in_other_scripts_are_drawn_also_after_the_theme_has_changed(open_window, tmp_path):
    """Two missing characters would be drawn alike, as two boxes."""
    for name in "水", "火":
        write_picture(tmp_path / f"{name}.png", photo("text"))
    window = open_window(SAMPLES / "text.png")
    window.key("ctrl+l", "ctrl+o")
    window.enter_file_name(f"{tmp_path}/")
    window.wait_for(lambda state: "file 水.png" in state["landmarks"], settled=True)
    water, fire = (window.picture(f"file {name}.png")[:, 50:150, 0] < 128 for name in ("水", "火"))
    assert (water != fire).sum() > 20 and 60 < water.sum() < 400


def test_resizing_keeps_the_shape_and_the_block_slider_shows_its_effect(open_window):
    window = open_window(SAMPLES / "coffee.png", "--op=hog")
    window.click("Resize")
    window.settle(size=[336, 224])
    before = window.picture("output")
    window.click("block", 0.5, 0.5)
    assert cv2.absdiff(window.wait_for_change("output", before), before).mean() > 3
