"""The bundled kernels, exercises and CUDA lessons do what they say."""

import json
import shutil

import cv2
import numpy as np
import pytest
from numpy.testing import assert_array_equal
from program import ASSETS, SAMPLES, photo, rows_of, run, write_picture

KERNELS, EXERCISES, LESSONS = ASSETS / "kernels", ASSETS / "exercises", ASSETS / "lessons"


@pytest.fixture
def examine(tmp_path):
    """Runs a kernel on an array, and gives its report and its output."""

    def call(kernel, picture, status=0, **sliders):
        output = tmp_path / "out.npy"
        source = write_picture(tmp_path / "in.png", picture)
        settings = [word for name, value in sliders.items() for word in ("--set", f"{name}={value}")]
        report = run("kernel", kernel, source, "--json", "-o", output, *settings, status=status).stdout
        return json.loads(report), np.load(output)

    return call


def piece(width, height):
    return photo("camera")[100 : 100 + height, 180 : 180 + width]


def kinds_in(report):
    return {finding["kind"] for finding in report["findings"]}


def worst(report, cost):
    return max(access.get(cost, 0) for access in report["accesses"])


# Each kernel's sliders: as they start, at their least, and at their most.
TWINS = {
    "blur": [{}, {"size": 1}, {"size": 15}],
    "blur_tiled": [{}, {"size": 1}, {"size": 15}],
    "convolve": [{}, {"offset": -128}, {"offset": 128}],
    "equalize": [{}, {}, {}],
    "hog_cells": [{}, {"cell": 4, "bins": 2}, {"cell": 16, "bins": 18}],
    "lbp": [{}, {"radius": 0.5, "samples": 4}, {"radius": 4, "samples": 7}],
    "sobel": [{}, {"gain": 1}, {"gain": 400}],
}
SIZES = [(128, 64), (33, 200), (131, 77)]


def assert_clean(report, width):
    # At 33 px the third block of a row is nearly all outside the picture, and its idle lanes count.
    assert kinds_in(report) <= ({"divergence"} if width == 33 else set())


@pytest.mark.parametrize("name", TWINS)
def test_a_kernel_equals_its_twin(examine, name):
    for (width, height), sliders in zip(SIZES, TWINS[name], strict=True):
        report, _ = examine(KERNELS / f"{name}.cu", piece(width, height), **sliders)
        assert report["compare"]["differing"] == 0
        assert_clean(report, width)


@pytest.mark.parametrize("name", ["blur", "blur_tiled", "equalize", "sobel"])
def test_a_kernel_equals_its_twin_on_a_flat_sliver(examine, name):
    report, _ = examine(KERNELS / f"{name}.cu", np.full((2, 1), 90, np.uint8))
    assert report["compare"]["differing"] == 0


def test_the_median_equals_opencvs(examine):
    for (width, height), size in zip(SIZES, [3, 5, 7], strict=True):
        picture = piece(width, height)
        report, output = examine(KERNELS / "median.cu", picture, size=size)
        assert_array_equal(output, cv2.medianBlur(picture, size))
        assert_clean(report, width)


def test_the_new_kernel_brightens(examine):
    picture = piece(131, 77)
    report, output = examine(KERNELS / "new_kernel.cu", picture)
    assert_array_equal(output, np.minimum(picture * 1.5, 255).astype(np.uint8))
    assert not report["findings"]


# The checks that each starter fails. A cost is named by its limit.
FAULTS = {
    "first": {"right_picture"},
    "grey": {"right_picture"},
    "edges": {"right_picture", "no_errors"},
    "coalescing": {"sectors_per_request"},
    "barrier": {"right_picture", "no_errors"},
    "tiling": {"global_loads_per_pixel"},
    "transpose": {"bank_conflict_degree"},
    "divergence": {"idle_lanes_percent"},
    "histogram": {"lanes_per_address", "global_atomics_per_pixel"},
    "reduction": {"global_atomics_per_pixel"},
}


def marks_of(name, folder):
    run("grade", EXERCISES / f"{name}.ksexercise", folder, "-o", folder / "marks.csv")
    return {row["filename"]: row for row in rows_of(folder / "marks.csv")}


def test_every_exercise_is_tried():
    assert {path.stem for path in EXERCISES.glob("*.ksexercise")} == set(FAULTS)


@pytest.mark.parametrize("name", FAULTS)
def test_the_starter_fails_for_its_reason_and_the_answer_passes_with_room(name, tmp_path):
    shutil.copy(EXERCISES / f"{name}.cu", tmp_path / "starter.cu")
    shutil.copy(EXERCISES / f"solutions/{name}.cu", tmp_path / "answer.cu")
    exercise = json.loads((EXERCISES / f"{name}.ksexercise").read_text())
    marks = marks_of(name, tmp_path)
    starter, answer = marks["starter.cu"], marks["answer.cu"]
    failed = {check for check in ("runs", "right_picture", "no_errors") if starter[check] == "0"}
    failed |= {cost for cost, limit in exercise["limits"].items() if float(starter[cost]) > limit}
    assert failed == FAULTS[name]
    assert answer["passed"] == "1", answer["reason"]
    for cost, limit in exercise["limits"].items():
        assert float(answer[cost]) <= 0.8 * limit
        assert f" {limit}" in exercise["task"]


def test_a_barrier_after_an_early_return_does_not_pass(tmp_path):
    starter = (EXERCISES / "barrier.cu").read_text()
    (tmp_path / "half.cu").write_text(starter.replace("  int sum = 0;", "  __syncthreads();\n  int sum = 0;"))
    mark = marks_of("barrier", tmp_path)["half.cu"]
    assert mark["no_errors"] == "0" and "131x77" in mark["reason"]


def runs_of(picture, axis):
    """The 15 pixels around each pixel along an axis, with the edge repeated."""
    padding = [(7, 7) if each == axis else (0, 0) for each in (0, 1)]
    return np.lib.stride_tricks.sliding_window_view(np.pad(picture, padding, "edge"), 15, axis)


def woven(picture):
    is_even = np.arange(picture.shape[1]) % 2 == 0
    return np.where(is_even, runs_of(picture, 0).min(-1), runs_of(picture, 1).sum(-1) // 15)


def smeared(picture):
    is_even = np.arange(picture.shape[0])[:, None] % 2 == 0
    return np.where(is_even, runs_of(picture, 1).sum(-1), runs_of(picture, 0).sum(-1)) // 15


def with_bars(picture):
    height, width = picture.shape
    bars = 2 * np.bincount(picture.ravel() // 32, minlength=8)[np.arange(width) * 8 // width] // width
    return picture // 2 + 128 * (height - np.arange(height)[:, None] <= bars)


RIGHT_PICTURES = {
    "exercises/solutions/first.cu": lambda picture: 255 - picture,
    "exercises/solutions/coalescing.cu": np.fliplr,
    "exercises/solutions/transpose.cu": np.transpose,
    "exercises/solutions/divergence.cu": woven,
    "exercises/solutions/reduction.cu": lambda picture: 255 * (picture > picture.mean()),
    "lessons/kernels/negative_mended.cu": lambda picture: 255 - picture,
    "lessons/kernels/halo_mended.cu": lambda picture: cv2.GaussianBlur(picture, (5, 5), 0),
    "lessons/kernels/turn_mended.cu": lambda picture: np.rot90(picture, -1),
    "lessons/kernels/smear_mended.cu": smeared,
    "lessons/kernels/bars_mended.cu": with_bars,
    "lessons/kernels/flip_mended.cu": np.flipud,
}


@pytest.mark.parametrize("file", RIGHT_PICTURES)
def test_an_answer_gives_the_right_picture(examine, file):
    picture = piece(125, 77)
    report, output = examine(ASSETS / file, picture)
    assert_array_equal(output, RIGHT_PICTURES[file](picture))
    assert not report["findings"]


# Each lesson's finding, and the words of it that the lesson quotes.
TOPICS = {
    "coalescing": ("uncoalesced", "32 sectors"),
    "tiling": ("uninitialised-read", "tile"),
    "bank-conflicts": ("bank-conflict", "32"),
    "divergence": ("divergence", "56%"),
    "atomics": ("atomic-contention", "24.8 lanes"),
    "races": ("shared-race", "tile"),
}


@pytest.mark.parametrize("name", TOPICS)
def test_a_lesson_starts_with_its_finding_and_mends_it(name):
    kind, quote = TOPICS[name]
    steps = json.loads((LESSONS / f"{name}.kslesson").read_text())["steps"]
    stages = [step["chain"][0] for step in steps]
    assert all((LESSONS / file).is_file() for stage in stages for file in stage.values())
    assert all(step["text"].replace("\N{MULTIPLICATION SIGN}", "").isascii() for step in steps)
    (mended,) = [stage["kernel"] for stage in stages if stage["kernel"].endswith("_mended.cu")]

    def report_on(kernel, status):
        sample = SAMPLES / steps[0]["sample"]
        return json.loads(run("kernel", LESSONS / kernel, sample, "--json", status=status).stdout)

    first = report_on(stages[0]["kernel"], int(name in ("tiling", "races")))
    assert kinds_in(first) == {kind}
    assert quote in json.dumps(first["findings"]) and quote in steps[0]["text"]
    assert not report_on(mended, 0)["findings"]


@pytest.mark.parametrize("name", ["bars_plain", "flip_in_place"])
def test_a_lessons_warning_has_a_global_race(examine, name):
    report, _ = examine(LESSONS / f"kernels/{name}.cu", piece(64, 64), status=1)
    assert "global-race" in kinds_in(report)


@pytest.mark.parametrize(("pitch", "degree"), [(33, 1), (34, 2), (36, 4), (40, 8)])
def test_the_pitch_sets_the_conflict(examine, pitch, degree):
    report, _ = examine(LESSONS / "kernels/turn_pitch.cu", piece(64, 64), pitch=pitch)
    assert worst(report, "bank_conflict_degree") == degree


def test_code_fits_the_editor():
    for file in ASSETS.rglob("*.cu"):
        code = [line for line in file.read_text().splitlines() if not line.startswith("//@")]
        assert max(map(len, code)) <= 76, file
