import os
import subprocess

import pytest
from window_driver import Window


@pytest.fixture(autouse=True, scope="session")
def display():
    """Tests that run side by side would share the mouse and the focus, so each worker gets a display."""
    if "PYTEST_XDIST_WORKER" not in os.environ:
        if not os.environ.get("DISPLAY"):
            pytest.skip("this needs a display; scripts/test starts virtual ones")
        yield
        return
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1080x24", "-noreset", "-nolisten", "tcp"]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server,
        pytest.MonkeyPatch.context() as environment,
    ):
        environment.setenv("DISPLAY", f":{int(server.stdout.readline())}")
        yield
        server.terminate()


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
