import numpy as np
from program import SAMPLES, run_copied
from window_driver import xdotool


def test_weights_are_chosen_dragged_typed_and_undone(open_window):
    window = open_window(SAMPLES / "text.png", "--op=convolve")
    window.choose("weights", "weights box")
    window.settle(flags="--weights '1,1,1;1,1,1;1,1,1'")

    x, y = window.place("weights 2 0")
    window.drag((x, y), (x - 50, y))
    window.settle(flags="--weights '1,1,-3;1,1,1;1,1,1'")
    window.key("ctrl+z")
    window.settle(flags="--weights '1,1,1;1,1,1;1,1,1'")

    window.move(*window.place("weights 0 1"))
    window.send("keydown", "ctrl", "click", 1, "keyup", "ctrl")
    window.settle()
    window.send("type", "--args", 1, "--", "-0.125")
    window.key("Return")
    window.settle(flags="--weights '1,1,1;-0.125,1,1;1,1,1'")

    window.choose("Columns", "Columns 5")
    window.choose("Rows", "Rows 1")
    window.settle(flags="--weights '0,-0.125,1,1,0'")


def test_a_ragged_line_says_why_and_the_copied_command_gives_the_exported_values(open_window, tmp_path):
    window = open_window(SAMPLES / "text.png", "--op=convolve", "--offset=128")
    window.click("weights text")
    xdotool("type", "--delay", 2, "--", "-1,0,1;-2,0")
    window.place("weights problem")
    xdotool("type", "--delay", 2, ",2;-1,0,1")
    state = window.settle(flags="--weights '-1,0,1;-2,0,2;-1,0,1' --offset 128")
    assert "weights problem" not in state["landmarks"]
    window.key("Return")

    window.export("Values", "values.npy")
    run_copied(state["command_line"].replace("result.png", "result.npy"), tmp_path)
    assert np.array_equal(np.load(tmp_path / "result.npy"), np.load(tmp_path / "values.npy"))


def test_convolve_and_sobel_have_an_inspector(open_window):
    window = open_window(SAMPLES / "text.png", "--op=convolve", "--weights", ";".join(["1,-2,3"] * 15))
    window.key("i")
    window.place("explanation")
    window.key("6")
    assert "explanation" in window.settle(shown_op="sobel")["landmarks"]
