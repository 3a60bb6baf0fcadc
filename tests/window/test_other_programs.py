"""The window outlives a program that asks it something and ends before the answer."""

import contextlib

import pytest
from file_drop import drag_over
from program import SAMPLES, not_on_windows

X = pytest.importorskip("Xlib.X")
xlib = pytest.importorskip("Xlib.display")
pytestmark = not_on_windows("X11's own clipboard and drags")


@contextlib.contextmanager
def short_lived_window():
    """The server attends to nobody else until the window is gone."""
    with contextlib.closing(xlib.Display()) as display:
        display.grab_server()
        other = display.screen().root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
        yield display, other
        other.destroy()
        display.ungrab_server()
        display.sync()


def expect_still_at_work(window):
    window.key("ctrl+k")
    window.place("searching")
    window.key("Escape")
    window.wait_for(lambda state: "searching" not in state["landmarks"])


@pytest.mark.parametrize("wanted", ["UTF8_STRING", "TARGETS", "image/png"])
def test_a_program_that_ends_while_it_pastes(open_window, wanted):
    window = open_window(SAMPLES / "text.png")
    window.key("ctrl+c")
    window.settle()
    with short_lived_window() as (display, other):
        atom = display.intern_atom
        assert display.get_selection_owner(atom("CLIPBOARD")) != X.NONE
        other.convert_selection(atom("CLIPBOARD"), atom(wanted), atom("PASTED"), X.CurrentTime)
    expect_still_at_work(window)


def test_a_program_that_ends_while_it_drags_a_file(open_window):
    window = open_window(SAMPLES / "text.png")
    with short_lived_window() as (display, other):
        drag_over(display, other, window.id)
    expect_still_at_work(window)
