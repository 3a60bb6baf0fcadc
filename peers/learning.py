#!/usr/bin/python3
"""Measures detection beside OpenCV's detectMultiScale, and prints the table of docs/detecting.md."""

import argparse
import csv
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from compare import ROOT, Bench, median_milliseconds, print_table
from numpy.typing import NDArray

Box = tuple[float, ...]
Found = list[tuple[float, str, Box]]  # the score, the picture's name and the box


def boxes_in(table: Path) -> Found:
    with table.open(newline="") as file:
        return [
            (
                float(row.get("score", 0)),
                row["filename"],
                tuple(float(row[key]) for key in ("x", "y", "width", "height")),
            )
            for row in csv.DictReader(file)
        ]


def overlap(a: Box, b: Box) -> float:
    width, height = (min(a[i] + a[i + 2], b[i] + b[i + 2]) - max(a[i], b[i]) for i in (0, 1))
    shared = max(width, 0) * max(height, 0)
    return shared / (a[2] * a[3] + b[2] * b[3] - shared)


def average_precision(found: Found, known: Found) -> float:
    free, hits = [(name, box) for _, name, box in known], []
    for _, name, box in sorted(found, reverse=True):
        share, best = max(
            ((overlap(box, each[1]), each) for each in free if each[0] == name), default=(0, None)
        )
        hits.append(share >= 0.5)
        if best and share >= 0.5:
            free.remove(best)
    precision = np.cumsum(hits) / np.arange(1, len(hits) + 1)
    return float(np.maximum.accumulate(precision[::-1])[::-1][hits].sum() / len(known))


def opencv_people(grey: NDArray[np.uint8]) -> list[tuple[float, Box]]:
    """With the step of our pyramid. OpenCV's box is its window, which has the person in its middle."""
    hog = cv2.HOGDescriptor()
    hog.setSVMDetector(cv2.HOGDescriptor_getDefaultPeopleDetector())
    windows, scores = hog.detectMultiScale(grey, -0.3, (8, 8), (16, 16), 1.1)
    return [
        (float(score), (x + 0.2 * width, y + 0.1 * height, 0.6 * width, 0.8 * height))
        for (x, y, width, height), score in zip(windows, np.ravel(scores), strict=True)
    ]


def rows(bench: Bench, train: Path, test: Path, folder: Path) -> Iterator[list[str]]:
    cv2.setNumThreads(1)
    known = boxes_in(test)
    names = sorted({name for _, name, _ in known})
    scene = cv2.resize(cv2.imread(str(test.parent / names[0]), cv2.IMREAD_GRAYSCALE), (640, 480))
    cv2.imwrite(str(folder / "scene.png"), scene)
    program, peer_times = bench.build / "kernelscope", []
    for features in "hog", "hog-lbp":
        model, found = folder / "people.ksmodel", folder / "found.csv"
        start = time.perf_counter()
        subprocess.run(
            [program, "train", train, "-o", model, "--features", features], check=True, capture_output=True
        )
        seconds = time.perf_counter() - start
        subprocess.run(
            [program, "detect", test.parent, "--model", model, "-o", found, "--threshold=-1"], check=True
        )
        times = []
        for _ in range(3):  # in turns, so that a busy moment cannot fall on one side alone
            flags = ["--warm", "--variant", "cpu-simd", "--model", str(model), str(folder / "scene.png")]
            times.append(bench.rows("detect", *flags)[0]["median_us"] / 1000)
            peer_times.append(median_milliseconds(lambda: opencv_people(scene)))
        precision = average_precision(boxes_in(found), known)
        yield [f"`{features}`", f"{precision:.2f}", f"{seconds:.1f}", f"{statistics.median(times):.1f}"]
    theirs = [
        (score, name, box)
        for name in names
        for score, box in opencv_people(cv2.imread(str(test.parent / name), cv2.IMREAD_GRAYSCALE))
    ]
    precision = average_precision(theirs, known)
    yield [f"OpenCV {cv2.__version__}", f"{precision:.2f}", "", f"{statistics.median(peer_times):.1f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("train", type=Path, help="a table of people's boxes to learn from")
    parser.add_argument("test", type=Path, help="another, which lies in a folder with just its pictures")
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the folder with the program")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        table = rows(Bench(arguments.build, 1), arguments.train, arguments.test, Path(folder))
        print_table("People", "Detector | Average precision | Training, s | 640x480 on one thread, ms", table)


if __name__ == "__main__":
    main()
