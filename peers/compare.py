#!/usr/bin/python3
"""Times KernelScope beside its peers in one run, and prints the tables of docs/performance.md."""

import argparse
import json
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import skimage
import skimage.feature

ROOT = Path(__file__).resolve().parents[1]
WIDTH, HEIGHT = 3840, 2160
HEART = [str(ROOT / "assets/samples/heart.avi"), "--points", str(ROOT / "assets/samples/heart.points.csv")]
SHARPEN = "0,-1,0;-1,5,-1;0,-1,0"
# It has no zeros and is not separable. gpu_peers.cpp has the same.
CONE_7X7 = (
    "1,2,3,4,3,2,1;2,4,6,8,6,4,2;3,6,9,12,9,6,3;4,8,12,15,12,8,4;3,6,9,12,9,6,3;2,4,6,8,6,4,2;1,2,3,4,3,2,1"
)
OTHER_SETTINGS = [
    *(f"blur --grey --size {size}" for size in (3, 5, 7, 9, 15, 21, 31)),
    *(f"blur --size {size}" for size in (3, 5, 15, 31)),
    "convolve --grey",
    "convolve",
    f"convolve --grey --weights {CONE_7X7}",
    "sobel",
    "equalize --grey",
    "equalize",
    "lbp",
    "lbp --radius 2 --samples 16",
    "lbp --radius 3 --samples 24",
    *(f"hog --cell {cell}" for cell in (4, 6, 8, 16)),
]

Row = dict[str, Any]


@dataclass
class Bench:
    build: Path
    threads: int

    def output(self, program: str, *arguments: str) -> Row:
        command = [str(self.build / program), *arguments]
        report: Row = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
        return report

    def rows(self, work: str, *arguments: str) -> list[Row]:
        flags = ["--json", "--rgb", "--threads", str(self.threads), *arguments, "--op", *work.split()]
        rows: list[Row] = self.output("kernelscope", "bench", *flags)["results"]
        return rows

    def at_4k(self, work: str, variant: str, *file: str) -> Row:
        subject = HEART if work.startswith("track") else ["--image-size", f"{WIDTH}x{HEIGHT}", *file]
        return self.rows(work, "--variant", variant, *subject)[0]


def print_table(title: str, header: str, rows: Iterator[list[str]]) -> None:
    print(f"\n### {title}\n\n| {header} |\n|" + "---|" * (header.count("|") + 1))
    for row in rows:
        print("| " + " | ".join(row) + " |", flush=True)


def cold_time(row: Row) -> float:
    return float(row["cold_median_us"])


def gpu_rows(bench: Bench) -> Iterator[list[str]]:
    # Where a peer has several functions for the same work, its fastest counts.
    slowest_first = sorted(bench.output("gpu_peers")["results"], key=cold_time, reverse=True)
    peers = {(row["op"], row["flags"], row["channels"]): row for row in slowest_first}

    def line(name: str, work: str, *file: str) -> list[str]:
        ours = bench.at_4k(work, "cuda-tuned", *file)
        peer = None if file else peers.get((ours["op"], ours["flags"], ours["channels"]))
        cold, copy = ours["cold_median_us"], ours.get("cold_copy_us", 0)
        return [
            name,
            f"{cold:.1f}",
            f"{copy:.1f} ({cold / copy:.2f} x)" if copy else "",
            f"{peer['variant'].removeprefix('cuda-').upper()} {peer['cold_median_us']:.1f}" if peer else "",
        ]

    yield line("Blur 3x3 grey", "blur --grey")
    yield line("Blur 3x3 RGB", "blur")
    yield line("Blur 15x15 grey", "blur --grey --size 15")
    yield line("Convolve 3x3 grey", "convolve --grey")
    yield line("Convolve 7x7 grey", f"convolve --grey --weights {CONE_7X7}")
    yield line("Sobel", "sobel")
    yield line("Equalize grey", "equalize --grey")
    with tempfile.TemporaryDirectory() as folder:
        cv2.imwrite(f"{folder}/flat.png", np.full((8, 8), 77, np.uint8))
        yield line("Equalize a flat picture", "equalize", f"{folder}/flat.png")
    yield line("CLAHE grey", "equalize --grey --mode clahe")
    yield line("LBP, R 1, P 8", "lbp")
    yield line("LBP, R 2, P 16", "lbp --radius 2 --samples 16")
    yield line("LBP, R 3, P 24", "lbp --radius 3 --samples 24")
    yield line("HOG, whole descriptor", "hog")
    yield line("Classic tracking, 51 points, a frame", "track --method classic")
    yield line("Robust tracking, 51 points, a frame", "track --method robust")


def median_milliseconds(work: Callable[[], object]) -> float:
    work()
    times: list[float] = []
    while len(times) < 3 or sum(times) < 150:
        start = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times)


def cpu_rows(bench: Bench) -> Iterator[list[str]]:
    cv2.setNumThreads(bench.threads)
    tile = cv2.cvtColor(cv2.imread(str(ROOT / "assets/samples/coffee.png")), cv2.COLOR_BGR2GRAY)
    grey = np.ascontiguousarray(np.tile(tile, (6, 7))[:HEIGHT, :WIDTH])
    output = np.empty_like(grey)
    hog = cv2.HOGDescriptor((WIDTH, HEIGHT), (16, 16), (8, 8), (8, 8), 9)

    def filter_2d(weights: str) -> Callable[[], object]:
        kernel = np.array([row.split(",") for row in weights.split(";")], np.float32)
        return lambda: cv2.filter2D(grey, -1, kernel / kernel.sum(), output)

    def sobel() -> object:
        across, down = (cv2.Sobel(grey, cv2.CV_32F, *order) for order in ((1, 0), (0, 1)))
        return cv2.convertScaleAbs(cv2.magnitude(across, down, across), output, 0.5)

    peers: list[tuple[str, str, str, Callable[[], object]]] = [
        ("Blur 3x3", "blur --grey", "OpenCV", lambda: cv2.GaussianBlur(grey, (3, 3), 0, output)),
        (
            "Blur 15x15",
            "blur --grey --size 15",
            "OpenCV",
            lambda: cv2.GaussianBlur(grey, (15, 15), 0, output),
        ),
        ("Convolve 3x3", f"convolve --grey --weights {SHARPEN}", "OpenCV", filter_2d(SHARPEN)),
        ("Convolve 7x7", f"convolve --grey --weights {CONE_7X7}", "OpenCV", filter_2d(CONE_7X7)),
        ("Sobel", "sobel", "OpenCV", sobel),
        ("Equalize", "equalize --grey", "OpenCV", lambda: cv2.equalizeHist(grey, output)),
        ("LBP, R 1, P 8", "lbp", "scikit-image", lambda: skimage.feature.local_binary_pattern(grey, 8, 1)),
        ("HOG", "hog", "OpenCV", lambda: hog.compute(grey)),
        ("HOG", "hog", "scikit-image", lambda: skimage.feature.hog(grey, 9, (8, 8), (2, 2), "L2")),
    ]
    for name, work, peer, call in peers:
        # In turns, so that a busy moment of the machine cannot fall on one side alone.
        turns = [
            (bench.at_4k(work, "cpu-simd")["median_us"] / 1000, median_milliseconds(call)) for _ in range(3)
        ]
        ours, theirs = (statistics.median(float(turn[side]) for turn in turns) for side in (0, 1))
        yield [name, f"{ours:.2f}", f"{peer} {theirs:.2f}", f"{theirs / ours:.1f} x"]
    for method in "classic", "robust":
        tracking = bench.at_4k(f"track --method {method}", "cpu-simd")["median_us"] / 1000
        name = f"{method.capitalize()} tracking, 51 points, a frame"
        yield [name, f"{tracking:.2f}", "", ""]


def ladder_rows(bench: Bench) -> Iterator[list[str]]:
    for work in OTHER_SETTINGS:
        rows = bench.rows(work, "--warm", "--image-size", f"{WIDTH - 1}x{HEIGHT}")
        times = [row["median_us"] for row in rows]
        ladders = [times[first : first + 3] for first in range(0, len(times), 3)]
        fine = all(ladder[-1] == min(ladder) for ladder in ladders) and not any(
            row["differing"] for row in rows
        )
        figures = (f"{value:,.0f}" if value >= 100 else f"{value:.1f}" for value in times)
        yield [f"`{work.replace(CONE_7X7, '7x7')}`", *figures, "yes" if fine else "NO"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="+", choices=["gpu", "cpu", "ladder"])
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the folder with the programs")
    parser.add_argument("--threads", type=int, default=2, help="for KernelScope and OpenCV alike")
    arguments = parser.parse_args()
    bench = Bench(arguments.build, arguments.threads)
    machine = bench.output("kernelscope", "info", "--json")
    processor = f"{machine['cpu']}, {machine['instruction_set']}, {bench.threads} threads"
    print(f"GPU: {machine['gpu'] or 'none'}. CPU: {processor}.")
    print(f"OpenCV {cv2.__version__}, scikit-image {skimage.__version__}.")
    if "gpu" in arguments.tables:
        print_table("GPU, cold, µs", "Work | `cuda-tuned` | Copy | Peer", gpu_rows(bench))
    if "cpu" in arguments.tables:
        print_table("CPU, warm, ms", "Work | `cpu-simd` | Peer | Faster by", cpu_rows(bench))
    if "ladder" in arguments.tables:
        header = " | ".join(["Work", *machine["variants"], "Tuned is fastest, all equal"])
        print_table(f"The ladder at {WIDTH - 1}x{HEIGHT}, warm, µs", header, ladder_rows(bench))


if __name__ == "__main__":
    main()
