#!/usr/bin/python3
"""Times the workbench from a key to the drawn picture and to all findings, beside nvcc's compiling alone.

It needs a display and xdotool. Each key lengthens a comment, which is compiled and run like any other edit.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

State = dict[str, Any]

KEYS = 15
PATIENCE = 60  # seconds


def xdotool(*words: object) -> str:
    return subprocess.run(["xdotool", *map(str, words)], capture_output=True, text=True, check=True).stdout


def wait_for(file: Path, condition: Callable[[State], object]) -> State:
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        state: State = json.loads(file.read_text()) if file.exists() else {}
        if state and condition(state):
            return state
        time.sleep(0.003)
    raise SystemExit("the window does not respond")


def time_key(file: Path) -> tuple[float, float]:
    before = wait_for(file, lambda state: state["settled"])
    time.sleep(0.3)
    xdotool("key", "--delay", 0, "x")
    start = time.monotonic()
    wait_for(file, lambda state: state["runs"] > before["runs"] or state["problem"] != before["problem"])
    picture = time.monotonic() - start
    wait_for(file, lambda state: state["settled"])
    return picture, time.monotonic() - start


def time_window(program: Path, kernel: Path, folder: Path) -> list[float]:
    file = folder / "state.json"
    settings = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_STATE_HOME"), str(folder))
    window = subprocess.Popen(
        [program, kernel, "--window-size", "1280x720"],
        env={**os.environ, **settings, "KERNELSCOPE_STATE_FILE": str(file)},
    )
    try:
        left, top, right, bottom = wait_for(file, lambda state: state["settled"])["landmarks"]["editor code"]
        own = xdotool("search", "--all", "--pid", window.pid, "--name", "KernelScope").strip()
        xdotool("windowfocus", own, "mousemove", "--window", own, (left + right) // 2, (top + bottom) // 2)
        xdotool("click", 1, "sleep", 0.2, "key", "ctrl+End", "slash", "slash")
        wait_for(file, lambda state: state["kernel"]["text"].endswith("//"))
        return [
            statistics.median(times) for times in zip(*(time_key(file) for _ in range(KEYS)), strict=True)
        ]
    finally:
        window.kill()
        window.wait()


def time_nvcc(kernel: Path, folder: Path) -> float:
    start = time.monotonic()
    subprocess.run(["nvcc", "-ptx", kernel, "-o", folder / "kernel.ptx"], check=True)
    return time.monotonic() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("kernels", type=Path, nargs="+")
    arguments = parser.parse_args()
    print("| Kernel | To the picture, ms | To all findings, ms | nvcc -ptx, ms |\n|---|---|---|---|")
    for kernel in arguments.kernels:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            times = time_window(arguments.program, kernel, folder)
            if shutil.which("nvcc"):
                times.append(statistics.median(time_nvcc(kernel, folder) for _ in range(3)))
        print(f"| {kernel.name} |", " | ".join(f"{1000 * each:.0f}" for each in times), "|")


if __name__ == "__main__":
    main()
