#!/usr/bin/python3
"""Times whole commands beside the same work in OpenCV, and prints the first table of docs/performance.md."""

import argparse
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import cv2
import numpy as np
from compare import HEIGHT, ROOT, WIDTH, print_table

ROUNDS = 7
FRAMES = 40


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def bytes_in(path: Path) -> int:
    return sum(each.stat().st_size for each in (path.iterdir() if path.is_dir() else [path]))


def blur_picture(source: Path, target: Path) -> None:
    cv2.imwrite(str(target), cv2.GaussianBlur(cv2.imread(str(source)), (5, 5), 0))


def blur_folder(source: Path, target: Path) -> None:
    target.mkdir()
    for picture in source.iterdir():
        blur_picture(picture, target / picture.name)


def blur_clip(source: Path, target: Path) -> None:
    reader = cv2.VideoCapture(str(source))
    codec = cv2.VideoWriter_fourcc(*("FFV1" if target.suffix == ".avi" else "avc1"))
    writer = cv2.VideoWriter(str(target), codec, 25, (1920, 1080))
    while (frame := reader.read()[1]) is not None:
        writer.write(cv2.GaussianBlur(frame, (5, 5), 0))
    writer.release()


def make_inputs(folder: Path) -> None:
    """Photos side by side, with noise, so that no part repeats for a compressor to find."""
    names = ("coffee", "chelsea")
    pair = np.hstack(
        [cv2.resize(cv2.imread(str(ROOT / f"assets/samples/{name}.png")), (960, 720)) for name in names]
    )
    picture = np.tile(pair, (3, 2, 1)) + np.random.default_rng(0).normal(0, 2, (HEIGHT, WIDTH, 3))
    picture = picture.clip(0, 255).astype(np.uint8)
    for name in "4k.png", "4k.jpg":
        cv2.imwrite(str(folder / name), picture)
    (folder / "frames").mkdir()
    for frame in range(FRAMES):
        cv2.imwrite(str(folder / f"frames/{frame:02}.png"), picture[3 * frame :, 5 * frame :][:1080, :1920])
    encode = ["ffmpeg", "-v", "error", "-i", "frames/%02d.png", "-pix_fmt", "yuv420p", "clip.mp4"]
    subprocess.run(encode, cwd=folder, check=True)
    stage = '{"op": "blur", "parameters": {"size": 5}}'
    (folder / "blur.kscope").write_text(f'{{"format_version": 2, "input": "4k.png", "chain": [{stage}]}}')


def rows(program: Path, folder: Path) -> Iterator[list[str]]:
    def ours(*words: object) -> float:
        return seconds(
            partial(
                subprocess.run, [str(each) for each in (program, *words)], check=True, capture_output=True
            )
        )

    for name, source, extension, peer in [
        ("4K PNG to PNG", "4k.png", ".png", blur_picture),
        ("4K JPEG to JPEG", "4k.jpg", ".jpg", blur_picture),
        (f"A folder of {FRAMES} PNGs of 1920x1080", "frames", "", blur_folder),
        ("The same frames, H.264 to H.264", "clip.mp4", ".mp4", blur_clip),
        ("The same frames, H.264 to FFV1", "clip.mp4", ".avi", blur_clip),
    ]:
        outputs = [folder / f"{side}{extension}" for side in ("ours", "theirs")]
        words = (
            ["blur", folder / source, "--size=5"]
            if extension
            else ["run", folder / "blur.kscope", "--input", folder / source]
        )
        turns = []
        for _ in range(ROUNDS if peer is blur_picture else 3):
            for output in outputs:
                shutil.rmtree(output) if output.is_dir() else output.unlink(missing_ok=True)
            own = ours(*words, "-o", outputs[0]) - ours("--version")
            turns.append((own, seconds(partial(peer, folder / source, outputs[1]))))
        own, theirs = (statistics.median(turn[side] for turn in turns) for side in (0, 1))
        size = bytes_in(outputs[0]) / bytes_in(outputs[1])
        yield [name, f"{own:.3f}", f"{theirs:.3f}", f"{own / theirs:.2f}", f"{size:.2f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the folder with the program")
    program = parser.parse_args().build / "kernelscope"
    with tempfile.TemporaryDirectory() as folder:
        make_inputs(Path(folder))
        header = (
            "Blur 5x5 in RGB | KernelScope, s | OpenCV, s | Time, as a share | Size of the output, as a share"
        )
        print_table(f"Whole commands beside OpenCV {cv2.__version__}", header, rows(program, Path(folder)))


if __name__ == "__main__":
    main()
