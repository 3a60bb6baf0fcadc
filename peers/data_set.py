#!/usr/bin/python3
"""Times HOG for a data set beside a scikit-image loop that writes the same CSV, for docs/data-sets.md."""

import argparse
import csv
import os
import subprocess
import tempfile
import time
from pathlib import Path

import cv2
import numpy as np
import skimage
import skimage.feature

ROOT = Path(__file__).resolve().parents[1]
SIDE = 224
PHOTOS = ["brick", "camera", "chelsea", "coffee", "grass"]


def make_images(folder: Path, count: int) -> None:
    """JPEG crops of the sample photos, 256 to 300 px a side, under two labels."""
    photos = [cv2.imread(str(ROOT / f"assets/samples/{name}.png")) for name in PHOTOS]
    dice = np.random.default_rng(0)
    for label in "01":
        (folder / label).mkdir(parents=True)
    for index in range(count):
        photo = photos[index % len(photos)]
        height, width = dice.integers(256, 300, 2)
        top, left = dice.integers(0, (photo.shape[0] - height, photo.shape[1] - width))
        cv2.imwrite(
            str(folder / f"{index % 2}/{index:05}.jpg"), photo[top : top + height, left : left + width]
        )


def run_scikit_image(folder: Path, output: Path) -> tuple[float, float]:
    """The seconds that pass, and those of the CPU. OpenCV reads and resizes, which it does faster."""
    start, cpu_start = time.perf_counter(), time.process_time()
    with output.open("w", newline="") as file:
        writer = csv.writer(file)
        for index, path in enumerate(sorted(folder.rglob("*.jpg"))):
            grey = cv2.resize(cv2.cvtColor(cv2.imread(str(path)), cv2.COLOR_BGR2GRAY), (SIDE, SIDE))
            before = time.perf_counter()
            values = skimage.feature.hog(grey, 9, (8, 8), (2, 2), "L2").astype(np.float32)
            seconds = time.perf_counter() - before
            if index == 0:
                names = ["filename", "label", "ExecTime", "DimOfImage", "ExecTimeMemLoading"]
                writer.writerow([*(f"x{i + 1}" for i in range(values.size)), *names])
            writer.writerow([*values, path.name, path.parent.name, seconds, SIDE, 0])
    return time.perf_counter() - start, time.process_time() - cpu_start


def run_kernelscope(
    program: Path, folder: Path, output: Path, flags: list[str]
) -> tuple[float, float, float]:
    """The same, and the peak memory in MB."""
    command = [
        str(program),
        "hog",
        str(folder),
        "-o",
        str(output),
        f"--resize={SIDE}",
        "--binning=floor",
        *flags,
    ]
    start, cpu_start = time.perf_counter(), os.times()
    peak = 0.0
    with subprocess.Popen(command) as process:
        # The system's own figure for a child would include this script's memory.
        while process.poll() is None:
            for line in Path(f"/proc/{process.pid}/status").read_text().splitlines():
                if line.startswith("VmHWM:"):
                    peak = int(line.split()[1]) / 1024
            time.sleep(0.01)
    if process.returncode != 0:
        raise SystemExit("kernelscope failed")
    return time.perf_counter() - start, sum(os.times()[2:4]) - sum(cpu_start[2:4]), peak


def layout(file: Path) -> list[object]:
    """All but the times and the values, which differ where the two resizes round differently."""
    with file.open(newline="") as text:
        rows = csv.reader(text)
        return [next(rows), *((len(row), row[-5], row[-4]) for row in rows)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Further flags go to kernelscope.")
    parser.add_argument("--program", type=Path, default=ROOT / "build/kernelscope")
    parser.add_argument("--images", type=int, default=1000, help="it also takes ten times as many")
    options, flags = parser.parse_known_args()
    print("| Program | Images | Output | Seconds | CPU seconds | Peak memory (MB) |\n" + "|---" * 6 + "|")
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        few, many = options.images, 10 * options.images
        for count in few, many:
            make_images(work / str(count), count)
        seconds, cpu = run_scikit_image(work / str(few), work / "peer.csv")
        print(
            f"| scikit-image {skimage.__version__} | {few:,} | .csv | {seconds:.1f} | {cpu:.1f} | |",
            flush=True,
        )
        for count, kind in (few, ".csv"), (many, ".csv"), (many, ".npy"):
            seconds, cpu, peak = run_kernelscope(
                options.program, work / str(count), work / f"{count}{kind}", flags
            )
            print(
                f"| KernelScope | {count:,} | {kind} | {seconds:.2f} | {cpu:.2f} | {peak:.0f} |", flush=True
            )
        if layout(work / "peer.csv") != layout(work / f"{few}.csv"):
            raise SystemExit("the two did not write the same table")


if __name__ == "__main__":
    main()
