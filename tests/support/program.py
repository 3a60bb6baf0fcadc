"""Runs the built program, and finds the files that tests read."""

import csv
import functools
import json
import os
import resource
import shutil
import signal
import struct
import subprocess
from pathlib import Path

import cv2
import numpy as np
import pytest

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("KERNELSCOPE_PROGRAM", ROOT / "build/kernelscope")).resolve()
SHARED = Path(os.environ.get("KERNELSCOPE_TEST_DATA", ROOT / "../shared/data")).resolve()
DATA = ROOT / "tests/data"
DOWNLOAD = os.environ.get("KERNELSCOPE_DOWNLOAD")  # "linux" or "windows", from scripts/try-download
ON_WINDOWS = DOWNLOAD == "windows"
# The window treats its own samples otherwise than a user's files.
ASSETS = {"linux": PROGRAM.parent.parent / "share/kernelscope", "windows": PROGRAM.parent / "assets"}.get(
    DOWNLOAD, ROOT / "assets"
)
SAMPLES = ASSETS / "samples"
STATE = ".state/KernelScope" if ON_WINDOWS else ".state/kernelscope"  # in a window test's folder
VARIANTS = ["cpu-serial", "cpu-threads", "cpu-simd", "cuda-global", "cuda-shared", "cuda-tuned"]


def not_on_windows(need):
    return pytest.mark.skipif(ON_WINDOWS, reason=f"this needs {need}")


def run(*arguments, status=0, **options):
    command = [PROGRAM, *map(str, arguments)]
    result = subprocess.run(command, capture_output=True, text=True, timeout=600, **options)
    assert result.returncode == status, result.stderr
    return result


def as_shown(path):
    """A path as the program's own system spells it. Under Wine, drive Z is the root."""
    return f"Z:{path}".replace("/", "\\") if ON_WINDOWS and Path(path).is_absolute() else str(path)


def run_copied(line, folder):
    """Runs a command line that the window has copied, in the shell that it is meant for."""
    if not ON_WINDOWS:
        subprocess.run(
            line, shell=True, check=True, cwd=folder, env={**os.environ, "PATH": str(PROGRAM.parent)}
        )
        return
    # PowerShell for Linux cannot start a Windows program, so the name is swapped for one that leads to it.
    console = as_shown(PROGRAM.with_suffix(".com"))
    assert console in line
    line = line.replace(f"'{console}'", f"wine '{console}'")
    subprocess.run(["pwsh", "-NoProfile", "-Command", line], check=True, cwd=folder)


def refusal(*arguments, status, **options):
    """The one line with which the program fails."""
    lines = run(*arguments, status=status, **options).stderr.splitlines()
    assert len(lines) == 1 and lines[0].startswith("kernelscope: "), lines
    return lines[0]


def full_disk():
    """As a preexec_fn: writes fail once a file has 5000 bytes."""
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))


def info(*file):
    return json.loads(run("info", *file, "--json").stdout)


@functools.cache
def machine():
    return info()


def require(variant):
    reason = machine()["unavailable"].get(variant)
    if reason:
        assert "KERNELSCOPE_REQUIRE_GPU" not in os.environ, reason
        pytest.skip(f"CUDA variants cannot run: {reason}")


def shared(name):
    if not (SHARED / name).exists():
        pytest.skip("this needs the test data that KERNELSCOPE_TEST_DATA names")
    return SHARED / name


def ffmpeg(*arguments, data=None):
    if not shutil.which("ffmpeg"):
        pytest.skip("this needs the ffmpeg command")
    command = ["ffmpeg", "-v", "error", "-y", *map(str, arguments)]
    return subprocess.run(command, input=data, capture_output=True, check=True).stdout


def turned_mp4(source, target, degrees):
    """A copy whose header asks for that turn anticlockwise. FFmpeg's flag for it differs between versions."""
    content = bytearray(source.read_bytes())
    cos, sin = (round(part(np.radians(degrees))) << 16 for part in (np.cos, np.sin))
    struct.pack_into(">5i", content, content.rindex(b"tkhd") + 44, cos, -sin, 0, sin, cos)
    target.write_bytes(content)


def rows_of(path):
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


def read_picture(path):
    picture = cv2.imread(str(path), cv2.IMREAD_UNCHANGED)
    return picture if picture.ndim == 2 else np.ascontiguousarray(picture[..., 2::-1])


def write_picture(path, picture):
    assert cv2.imwrite(str(path), picture if picture.ndim == 2 else picture[..., ::-1])
    return path


def photo(name):
    return read_picture(SAMPLES / f"{name}.png")


def noise(*shape, seed=0):
    return np.random.default_rng(seed).integers(0, 256, shape, dtype=np.uint8)


def pixels_of(file, output_folder, *flags):
    """What the program reads from a file: a blur of size 1 changes nothing."""
    output = output_folder / "pixels.npy"
    run("blur", file, "-o", output, "--size", 1, "--variant", "cpu-simd", *flags)
    return np.load(output)
