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
OTHER_SETTINGS = [
    *(f"blur --grey --size {size}" for size in (3, 5, 7, 9, 15, 21, 31)),
    *(f"blur --size {size}" for size in (3, 5, 15, 31)),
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


def verdict(time_taken: float, allowed: float) -> str:
    return "met" if time_taken <= allowed else f"missed by {time_taken / allowed - 1:.0%}"


def gpu_rows(bench: Bench) -> Iterator[list[str]]:
    peers = {(row["op"], row["flags"], row["channels"]): row for row in bench.output("gpu_peers")["results"]}

    def line(name: str, ours: Row, target: str, allowed: Callable[[float, float], float]) -> list[str]:
        peer = peers.get((ours["op"], ours["flags"], ours["channels"]))
        cold, copy = ours["cold_median_us"], ours.get("cold_copy_us", 0)
        theirs = peer["cold_median_us"] if peer else 0
        limit = allowed(copy, theirs)
        return [
            name,
            f"{cold:.1f}",
            f"{copy:.1f} ({cold / copy:.2f} x)" if copy else "",
            f"{peer['variant'].removeprefix('cuda-').upper()} {theirs:.1f}" if peer else "",
            target,
            verdict(cold, limit) if limit else "the peer was not built",
        ]

    def tuned(work: str, *file: str) -> Row:
        return bench.at_4k(work, "cuda-tuned", *file)

    yield line("Blur 3x3 grey", tuned("blur --grey"), "1.25 x copy", lambda copy, _: 1.25 * copy)
    yield line("Blur 3x3 RGB", tuned("blur"), "1.3 x copy", lambda copy, _: 1.3 * copy)
    yield line(
        "Blur 15x15 grey", tuned("blur --grey --size 15"), "5 x faster than NPP", lambda _, npp: npp / 5
    )
    photo = tuned("equalize --grey")
    yield line("Equalize grey", photo, "no slower than CUB", lambda _, cub: cub)
    with tempfile.TemporaryDirectory() as folder:
        cv2.imwrite(f"{folder}/flat.png", np.full((8, 8), 77, np.uint8))
        flat = {**tuned("equalize", f"{folder}/flat.png"), "flags": "flat"}
    yield line("Equalize a flat picture", flat, "1.5 x the photo", lambda *_: 1.5 * photo["cold_median_us"])
    yield line("LBP, R 1, P 8", tuned("lbp"), "2.5 x copy", lambda copy, _: 2.5 * copy)
    yield line("HOG, whole descriptor", tuned("hog"), "5 x copy", lambda copy, _: 5 * copy)
    yield line("Classic tracking, 51 points, a frame", tuned("track --method classic"), "15", lambda *_: 15)
    yield line("Robust tracking, 51 points, a frame", tuned("track --method robust"), "250", lambda *_: 250)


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
    peers: list[tuple[str, str, str, Callable[[], object], float]] = [
        ("Blur 3x3", "blur --grey", "OpenCV", lambda: cv2.GaussianBlur(grey, (3, 3), 0, output), 2),
        (
            "Blur 15x15",
            "blur --grey --size 15",
            "OpenCV",
            lambda: cv2.GaussianBlur(grey, (15, 15), 0, output),
            1.2,
        ),
        ("Equalize", "equalize --grey", "OpenCV", lambda: cv2.equalizeHist(grey, output), 1),
        (
            "LBP, R 1, P 8",
            "lbp",
            "scikit-image",
            lambda: skimage.feature.local_binary_pattern(grey, 8, 1),
            150,
        ),
        ("HOG", "hog", "OpenCV", lambda: hog.compute(grey), 10),
        ("HOG", "hog", "scikit-image", lambda: skimage.feature.hog(grey, 9, (8, 8), (2, 2), "L2"), 0),
    ]
    for name, work, peer, call, wanted in peers:
        # In turns, so that a busy moment of the machine cannot fall on one side alone.
        turns = [
            (bench.at_4k(work, "cpu-simd")["median_us"] / 1000, median_milliseconds(call)) for _ in range(3)
        ]
        ours, theirs = (statistics.median(float(turn[side]) for turn in turns) for side in (0, 1))
        target = [f"{wanted} x", verdict(ours, theirs / wanted)] if wanted else ["", ""]
        yield [name, f"{ours:.2f}", f"{peer} {theirs:.2f}", f"{theirs / ours:.1f} x", *target]
    for method, limit in ("classic", 1), ("robust", 8):
        tracking = bench.at_4k(f"track --method {method}", "cpu-simd")["median_us"] / 1000
        name = f"{method.capitalize()} tracking, 51 points, a frame"
        yield [name, f"{tracking:.2f}", "", "", f"{limit} ms", verdict(tracking, limit)]


def ladder_rows(bench: Bench) -> Iterator[list[str]]:
    for work in OTHER_SETTINGS:
        rows = bench.rows(work, "--warm", "--image-size", f"{WIDTH - 1}x{HEIGHT}")
        times = [row["median_us"] for row in rows]
        ladders = [times[first : first + 3] for first in range(0, len(times), 3)]
        fine = all(ladder[-1] == min(ladder) for ladder in ladders) and not any(
            row["differing"] for row in rows
        )
        figures = (f"{value:,.0f}" if value >= 100 else f"{value:.1f}" for value in times)
        yield [f"`{work}`", *figures, "yes" if fine else "NO"]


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
        print_table("GPU, cold, µs", "Work | `cuda-tuned` | Copy | Peer | Target | Result", gpu_rows(bench))
    if "cpu" in arguments.tables:
        print_table(
            "CPU, warm, ms", "Work | `cpu-simd` | Peer | Faster by | Target | Result", cpu_rows(bench)
        )
    if "ladder" in arguments.tables:
        header = " | ".join(["Work", *machine["variants"], "Tuned is fastest, all equal"])
        print_table(f"The ladder at {WIDTH - 1}x{HEIGHT}, warm, µs", header, ladder_rows(bench))


if __name__ == "__main__":
    main()
