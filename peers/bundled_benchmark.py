#!/usr/bin/python3
"""Prints the results that the window shows without a GPU. Run it on one, into assets/benchmarks/h100.json."""

import argparse
import json
from pathlib import Path

from compare import ROOT, Bench

BLUR_SIZES = [5, 7, 9, 15, 31]
PICTURE_SIZES = ["224x224", "512x512", "1024x1024", "1920x1080", "3840x2160"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the folder with the program")
    bench = Bench(parser.parse_args().build, 0)
    report = bench.output("kernelscope", "bench", "--json", "--warm")
    sizes = [f"--image-size={size}" for size in PICTURE_SIZES]
    blurs = [["--op=blur", "--grey", f"--size={size}", *sizes] for size in BLUR_SIZES]
    for flags in [["--op=track", "--method=classic"], *blurs, ["--op=detect", "--grey"], ["--op=texture"]]:
        report["results"] += bench.output("kernelscope", "bench", "--json", "--warm", *flags)["results"]
    print(json.dumps(report, indent=1))


if __name__ == "__main__":
    main()
