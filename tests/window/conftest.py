import os

import pytest
from window_driver import Window


@pytest.fixture(autouse=True)
def display():
    if not os.environ.get("DISPLAY"):
        pytest.skip("this needs a display; scripts/test starts a virtual one")


@pytest.fixture
def open_window(tmp_path):
    """Each test also fails on an OpenGL error, and if the program does not then quit cleanly."""
    windows = []

    def start(*arguments, **options):
        windows.append(Window(tmp_path, *arguments, **options))
        return windows[-1]

    yield start
    for window in windows:
        window.quit()
