"""Drives the real window with xdotool, and looks at it with xwd."""

import contextlib
import json
import os
import struct
import subprocess
import time
from pathlib import Path

import numpy as np
from program import ON_WINDOWS, PROGRAM, as_shown

PATIENCE = 90  # seconds, after which a state counts as never coming


def xdotool(*words):
    return subprocess.run(["xdotool", *map(str, words)], capture_output=True, text=True, check=True).stdout


def is_ready(state):
    """On a busy machine, a clip that plays never settles."""
    return state["settled"] or state["playing"]


class Window:
    def __init__(self, folder, *arguments, size="1280x720", environment=None, start_page=False):
        self.state_file = folder / "state.json"
        self.state_file.unlink(missing_ok=True)
        xdotool("mousemove", 1919, 1079)  # or the window would open under the last test's mouse
        self.process = subprocess.Popen(
            [PROGRAM, "--window-size", size, *map(str, arguments)],
            cwd=folder,
            env={
                **os.environ,
                "KERNELSCOPE_STATE_FILE": str(self.state_file),
                "APPDATA" if ON_WINDOWS else "XDG_CONFIG_HOME": as_shown(folder / ".config"),
                "LOCALAPPDATA" if ON_WINDOWS else "XDG_STATE_HOME": as_shown(folder / ".state"),
                **(environment or {}),
            },
        )
        try:
            self.wait_for(is_ready)
            (self.id,) = self.windows_named("KernelScope")
            xdotool("windowfocus", self.id)
            self.rest_mouse()
            if (
                self.wait_for(is_ready, probe="")["start_page"]
                and not start_page
                and not self.state["question"]
            ):
                self.key("Escape")
                self.settle(start_page=False)
        except BaseException:
            self.process.kill()
            raise

    def windows_named(self, pattern):
        search = [
            "xdotool",
            "search",
            "--all",
            "--onlyvisible",
            "--pid",
            str(self.process.pid),
            "--name",
            pattern,
        ]
        return [int(found) for found in subprocess.run(search, capture_output=True).stdout.split()]

    def system_dialog(self):
        """The file dialog of Windows, if that is open. No frame is drawn meanwhile."""
        return (
            next(iter(self.windows_named("^(Open|Save|Export|Choose|Name|Find)")), None)
            if ON_WINDOWS
            else None
        )

    @property
    def state(self):
        state = json.loads(self.state_file.read_text()) if self.state_file.exists() else {}
        if state and self.system_dialog():
            state["landmarks"]["file name"] = [0, 0, 0, 0]
            state.update(settled=True, pauses=state["pauses"] + 1)
        return state

    def wait_for(self, condition=lambda state: True, **expected):
        deadline = time.monotonic() + PATIENCE
        while True:
            state = self.state
            if state and expected.items() <= state.items() and condition(state):
                return state
            assert self.process.poll() is None, "the program has ended"
            assert time.monotonic() < deadline, (
                expected,
                {**state, "landmarks": list(state.get("landmarks", ()))},
            )
            time.sleep(0.01)

    def settle(self, **expected):
        return self.wait_for(settled=True, **expected)

    def send(self, *words):
        """Returns once the window has taken all of that input, and drawn it. The Pause key marks the end."""
        before = self.state["pauses"]
        xdotool(*words, "key", "--delay", 0, "Pause")
        self.wait_for(lambda state: state["pauses"] > before)

    def place(self, landmark, across=0.5, down=0.5):
        left, top, right, bottom = self.wait_for(lambda state: landmark in state["landmarks"])["landmarks"][
            landmark
        ]
        return int(left + across * (right - left)), int(top + down * (bottom - top))

    def move(self, x, y):
        xdotool("mousemove", "--window", self.id, x, y)

    def rest_mouse(self):
        self.move(400, 3)

    def click(self, landmark, *where):
        self.move(*self.place(landmark, *where))
        self.send("click", 1)

    def press(self, landmark):
        """Clicks a button that may be about to appear, or that may end the program."""
        self.wait_for(lambda state: landmark in state["landmarks"], settled=True)
        self.move(*self.place(landmark))
        xdotool("click", 1)

    def on_screen(self, pane, x, y):
        """Where that place of the picture is, if all of the picture is in view."""
        left, top = self.place(pane, 0, 0)
        zoom = self.state["zoom"]
        return round(left + (x + 0.5) * zoom - 0.5), round(top + (y + 0.5) * zoom - 0.5)

    def click_at(self, place, times=1):
        self.move(*place)
        self.send("click", "--repeat", times, "--delay", 30, 1)

    def export(self, title, name):
        self.choose("Export", f"menu {title}…")
        self.enter_file_name(name)
        self.wait_for(
            lambda state: state["notice"].startswith("Saved") and as_shown(name) in state["notice"],
            settled=True,
        )
        self.key("Escape")
        self.settle(notice="")

    def helpers(self):
        """The ids of the program's child processes."""
        found = set()
        for task in Path(f"/proc/{self.process.pid}/task").iterdir():
            with contextlib.suppress(FileNotFoundError, ProcessLookupError):  # a thread may end meanwhile
                found.update(map(int, (task / "children").read_text().split()))
        return found

    def kill(self):
        self.process.kill()
        self.process.wait()

    def choose(self, opener, entry):
        """Clicks an entry of a menu or a list, once that has found its place."""
        self.click(opener)
        self.wait_for(lambda state: entry in state["landmarks"], settled=True)
        self.click(entry)

    def drag(self, start, end, release=True):
        self.move(*start)
        self.send("mousedown", 1)
        self.move(*end)
        if release:
            self.send("mouseup", 1)

    def key(self, *keys):
        self.send("key", *keys)

    def answer_system_dialog(self, key):
        dialog = self.system_dialog()
        xdotool("windowfocus", "--sync", dialog, "sleep", 0.3, "key", key)
        self.wait_for(lambda _: self.system_dialog() != dialog)
        xdotool("windowfocus", self.id)

    def enter_file_name(self, name, quits=False, types_down=0):
        """Wine ends any name in the chosen type's extension, so another type must be chosen for it."""
        self.place("file name")
        if dialog := self.system_dialog():
            other_type = ["Tab", *["Down"] * types_down, "shift+Tab"] if types_down else []
            xdotool("windowfocus", "--sync", dialog, "sleep", 0.3, "key", *other_type, "End", "shift+Home")
        xdotool("type", "--delay", 2, as_shown(name))
        if quits:
            xdotool("key", "Return")
        else:
            self.confirm_file_name()

    def confirm_file_name(self):
        self.answer_system_dialog("Return") if self.system_dialog() else self.key("Return")

    def cancel_file_dialog(self):
        self.answer_system_dialog("Escape") if self.system_dialog() else self.click("Cancel")

    def type_into(self, field, words):
        self.wait_for(lambda state: field in state["landmarks"], settled=True)
        self.click(field)
        self.settle()
        self.send("type", "--args", 1, "--delay", 2, words)
        self.settle()

    def search(self, words):
        """Runs the command that the search finds first."""
        self.key("ctrl+k")
        self.place("searching")
        xdotool("type", "--delay", 2, words)
        self.key("Return")
        self.wait_for(lambda state: "searching" not in state["landmarks"])

    def share_of(self, landmark):
        left, top, right, bottom = self.state["landmarks"][landmark]
        return (right - left) * (bottom - top) / self.picture()[..., 0].size

    def picture(self, landmark=None):
        dump = subprocess.run(["xwd", "-silent", "-id", str(self.id)], capture_output=True, check=True).stdout
        header = struct.unpack(">25I", dump[:100])
        width, height, row_bytes = header[4], header[5], header[12]
        rows = np.frombuffer(dump[-height * row_bytes :], np.uint8).reshape(height, row_bytes)
        pixel_bytes = header[11] // 8
        rgb = rows[:, : width * pixel_bytes].reshape(height, width, pixel_bytes)[..., 2::-1]
        if landmark is None:
            return rgb
        left, top, right, bottom = map(int, self.state["landmarks"][landmark])
        return rgb[top:bottom, left:right]

    def wait_for_picture(self, landmark, condition):
        self.wait_for(lambda _: condition(self.picture(landmark)))
        return self.picture(landmark)

    def wait_for_change(self, landmark, before):
        return self.wait_for_picture(landmark, lambda now: (now != before).any(axis=2).mean() > 0.002)

    def quit(self):
        if self.process.returncode is not None:  # the test has ended it, and seen how
            return
        try:
            state = self.state
            assert state["gl_errors"] == 0
            xdotool("windowfocus", self.id, "mouseup", 1, "key", "Escape", "key", "ctrl+q")
            if state["unsaved"]:
                self.press("Don't save")
            assert self.process.wait(PATIENCE) == 0
        finally:
            self.process.kill()
