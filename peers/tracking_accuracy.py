#!/usr/bin/python3
"""Prints the accuracy of both trackers beside OpenCV's, as Markdown tables."""

import argparse
import csv
import functools
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from compare import print_table

ROOT = Path(__file__).resolve().parents[1]
sys.path.append(str(ROOT / "tests/support"))
from rodinia_avi import write_avi  # noqa: E402
from speckle import Heart, speckle_clip  # noqa: E402

Array = np.ndarray[Any, Any]
LUCAS_KANADE_WINDOWS = (15, 21, 31, 41, 51, 61)
# The frames of end-systole, and of end-diastole two beats after frame 0.
REAL_CLIPS = {"apical": (19, 100), "short-axis": (6, 29)}


@dataclass(frozen=True)
class Clip:
    frames: Array
    contours: list[str]  # of each point
    closed: bool
    start: Array  # x + iy, as are all places


Tracker = Callable[[Clip], Array]  # gives frames by points


def rows_of(path: Path) -> list[dict[str, str]]:
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


def places_in(rows: list[dict[str, str]]) -> Array:
    return np.array([complex(float(row["x"]), float(row["y"])) for row in rows])


def read_clip(path: Path) -> Clip:
    video, frames = cv2.VideoCapture(str(path)), []
    while (frame := video.read()[1]) is not None:
        frames.append(cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY))
    if not frames:
        sys.exit(f"{path}: cannot be read; name the folder that holds simulated/ and echo/")
    rows = rows_of(path.with_suffix(".points.csv"))
    return Clip(
        np.array(frames), [row["contour"] for row in rows], rows[0].get("closed") != "0", places_in(rows)
    )


def kernelscope(program: Path, method: str, clip: Clip) -> Array:
    with tempfile.TemporaryDirectory() as folder:
        video, points, output = (Path(folder, name) for name in ("clip.avi", "in.csv", "out.csv"))
        write_avi(video, clip.frames)
        rows = zip(clip.contours, clip.start, strict=True)
        lines = [f"{name},{place.real},{place.imag},{clip.closed:d}\n" for name, place in rows]
        points.write_text("contour,x,y,closed\n" + "".join(lines))
        subprocess.run(
            [program, "track", video, "--points", points, "-o", output, "--method", method], check=True
        )
        return places_in(rows_of(output)).reshape(len(clip.frames), -1)


def frame_by_frame(clip: Clip, move: Callable[[Array, Array, Array], Array]) -> Array:
    points = [np.stack([clip.start.real, clip.start.imag], axis=1).astype(np.float32)]
    for before, after in zip(clip.frames, clip.frames[1:], strict=False):
        points.append(move(before, after, points[-1]))
    return np.asarray(np.array(points) @ np.array([1, 1j]))


def lucas_kanade(window: int, clip: Clip) -> Array:
    def move(before: Array, after: Array, points: Array) -> Array:
        return np.asarray(cv2.calcOpticalFlowPyrLK(before, after, points, None, winSize=(window, window))[0])

    return frame_by_frame(clip, move)


def dis(clip: Clip) -> Array:
    flow = cv2.DISOpticalFlow_create(cv2.DISOPTICAL_FLOW_PRESET_MEDIUM)

    def move(before: Array, after: Array, points: Array) -> Array:
        steps = cv2.remap(flow.calc(before, after, None), points[None], None, cv2.INTER_LINEAR)
        return np.asarray(points + steps[0])

    return frame_by_frame(clip, move)


def simulations(data: Path) -> Iterator[tuple[str, Clip, Array]]:
    for name in "normal", "weak", "scar":
        clip = read_clip(data / f"simulated/{name}.avi")
        yield (
            name,
            clip,
            places_in(rows_of(data / f"simulated/{name}.truth.csv")).reshape(len(clip.frames), -1),
        )
    # The tracker's constants were chosen without the last two.
    for name, heart, grain in (
        ("small, fast", Heart(size=240, inner=40, outer=66, period=14, twist=-0.15), (1.4, 1.0)),
        ("large, coarse", Heart(size=480, inner=100, outer=160, period=30, sway=-8j), (3.5, 2.0)),
        ("still and silent", Heart(size=360, inner=72, outer=112, still_at=4, silent_at=1), (2.6, 1.2)),
        ("huge, fine", Heart(size=800, inner=200, outer=300, period=26, sway=9 - 5j), (2.0, 1.4)),
        (
            "silent, brisk",
            Heart(size=300, inner=56, outer=88, period=18, shortening=0.3, silent_at=5),
            (2.0, 1.5),
        ),
    ):
        frames = speckle_clip(
            heart.move, 2 * heart.period + 1, heart.size, echo=heart.echo, grain=grain, seed=7
        )
        walls = heart.walls()
        clip = Clip(
            frames, [wall for wall in walls for _ in walls[wall]], True, np.hstack(list(walls.values()))
        )
        yield name, clip, np.array([heart.move(clip.start, frame) for frame in range(len(frames))])


def errors(tracker: Tracker, clip: Clip, truth: Array) -> tuple[float, float, float]:
    def areas(places: Array) -> Array:
        wall = places[:, np.array(clip.contours) == "endo"]
        return np.asarray(abs((wall.conj() * np.roll(wall, 1, axis=1)).imag.sum(axis=1)) / 2)

    found = tracker(clip)
    distances = abs(found - truth)[1:]
    area = 100 * abs(areas(found) - areas(truth)).max() / areas(truth)[0]
    return float(distances.mean()), float(np.percentile(distances, 95)), float(area)


def simulated_rows(data: Path, trackers: dict[str, list[Tracker]]) -> Iterator[list[str]]:
    for name, clip, truth in simulations(data):
        best = [min(errors(tracker, clip, truth) for tracker in settings) for settings in trackers.values()]
        yield [name, *("{:.2f} / {:.2f} / {:.1f}".format(*figures) for figures in best)]


def real_rows(data: Path, trackers: dict[str, list[Tracker]]) -> Iterator[list[str]]:
    def figures(tracker: Tracker, clip: Clip, systole: int) -> tuple[float, float, float]:
        found = tracker(clip)
        moved = abs(found - clip.start).mean(axis=1)
        back = tracker(replace(clip, frames=clip.frames[systole::-1], start=found[systole]))
        return moved[-1], moved.max(), abs(back[-1] - clip.start).mean()

    for name, (systole, two_beats) in REAL_CLIPS.items():
        clip = read_clip(data / f"echo/{name}.mp4")
        clip = replace(clip, frames=clip.frames[: two_beats + 1])
        best = [
            min(figures(tracker, clip, systole) for tracker in settings) for settings in trackers.values()
        ]
        yield [name, *("{:.1f} / {:.1f} / {:.1f}".format(*three) for three in best)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds simulated/ and echo/")
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    arguments = parser.parse_args()
    program = arguments.build.resolve() / "kernelscope"
    trackers: dict[str, list[Tracker]] = {
        "Robust": [functools.partial(kernelscope, program, "robust")],
        "Classic": [functools.partial(kernelscope, program, "classic")],
        "Lucas-Kanade": [functools.partial(lucas_kanade, window) for window in LUCAS_KANADE_WINDOWS],
        "DIS": [dis],
    }
    print(f"OpenCV {cv2.__version__}. Lucas-Kanade has its best window for each clip, by the first figure.")
    header = " | ".join(["Clip", *trackers])
    title = "Simulated: mean error (px) / 95th percentile (px) / worst area error (points)"
    print_table(title, header, simulated_rows(arguments.data, trackers))
    title = (
        "Real, in px: distance from the start after two beats / peak displacement / to end-systole and back"
    )
    print_table(title, header, real_rows(arguments.data, trackers))


if __name__ == "__main__":
    main()
