"""Kernels as answers to an exercise, and as stages of a workspace."""

import json
import os

import cv2
import numpy as np
import pytest
from cuda_files import ODD, per_pixel
from numpy.testing import assert_array_equal
from program import DATA, ON_WINDOWS, refusal, rows_of, run, write_picture

SLIDER = "//@ slider gain = 1 in 0..9"


def answer(body, guard="if (x >= width || y >= height) return;", axes="xy"):
    return f"""{SLIDER}
    __global__ void k(const unsigned char* in, unsigned char* out, int width, int height, int gain) {{
      int {axes[0]} = blockIdx.x * 16 + threadIdx.x, {axes[1]} = blockIdx.y * 16 +
        threadIdx.y, i = y * width + x;
      {guard}
      {body}
    }}"""


RIGHT = answer("out[i] = min(in[i] * gain, 255);")
# The columns passed, runs, right_picture and no_errors, and words of the reason.
ANSWERS = {
    "good.cu": (RIGHT, "1111", ""),
    "group b/größe, 2.cu" if ON_WINDOWS else 'group b/größe, "2".cu': (RIGHT, "1111", ""),
    "=1+1.cu": (RIGHT, "1111", ""),
    "wraps.cu": (answer("out[i] = in[i] * gain;"), "0101", "gain 3"),
    "no_guard.cu": (answer("out[i] = min(in[i] * gain, 255);", guard=""), "0110", "At 21x21 px"),
    "columns.cu": (
        answer("out[i] = min(in[i] * gain, 255);", axes="yx"),
        "0111",
        "sectors_per_request is 16",
    ),
    "leaves_black.cu": (answer("if (gain > 0) out[i] = min(in[i] * gain, 255);"), "0101", "No thread writes"),
    "other_size.cu": ("//@ output [2, 2]\n" + answer("if (i < 4) out[i] = 0;"), "0101", "2x2 px"),
    "no_slider.cu": (per_pixel("out[i] = v;"), "0000", "slider named gain"),
    "endless.cu": (answer("while (gain < 99) out[i] = 0;"), "0000", "endless-loop"),
    "hungry.cu": ("//@ buffer float a[1 << 28]\n" + RIGHT, "0000", "limit"),
    "huge.cu": (RIGHT + " " * 300_000, "0000", "256 KB"),
    "broken.cu": (RIGHT[:-1], "0000", "expected"),
    "formula.cu": ("#error =cmd()\n" + RIGHT, "0000", "=cmd()"),
    "empty.cu": ("", "0000", "no kernel"),
    "binary.cu": ("\0\1\2\xff" * 99, "0000", ""),
}


@pytest.fixture
def exercise(tmp_path):
    def write(**keys):
        (tmp_path / "right.cu").write_text(RIGHT)
        write_picture(tmp_path / "in.png", ODD)
        content = {
            "format_version": 1,
            "title": "Gain",
            "task": "Multiply each pixel by the gain.",
            "starter": {"name": "gain.cu", "text": answer("")},
            "input": "in.png",
            "equals": {"kernel": "right.cu"},
            "sizes": ["64x64", "21x21"],
            "sliders": [{"gain": 1}, {"gain": 3}, {"gain": 0}],
            "limits": {"sectors_per_request": 4},
        }
        (tmp_path / "gain.ksexercise").write_text(
            json.dumps({key: value for key, value in {**content, **keys}.items() if value})
        )
        return tmp_path / "gain.ksexercise"

    (tmp_path / "class/group b").mkdir(parents=True)
    return write


def test_every_submission_gets_its_row_whatever_it_does(exercise, tmp_path):
    for name, (text, _, _) in ANSWERS.items():
        (tmp_path / "class" / name).write_text(text)
    (tmp_path / "class/notes.txt").write_text("no answer")
    (tmp_path / "class/gone.cu").symlink_to("nowhere")
    os.mkfifo(tmp_path / "class/pipe.cu")
    result = run("grade", exercise(), tmp_path / "class", "-o", tmp_path / "marks.csv")
    rows = {row["filename"]: row for row in rows_of(tmp_path / "marks.csv")}
    assert not any(cell.startswith(("=", "+", "-", "@")) for row in rows.values() for cell in row.values())
    rows["=1+1.cu"] = rows.pop("'=1+1.cu")
    for name, (_, marks, words) in ANSWERS.items():
        row = rows.pop(name)
        assert "".join(row[column] for column in ("passed", "runs", "right_picture", "no_errors")) == marks, (
            row
        )
        assert words in row["reason"] and bool(row["reason"]) == (marks != "1111"), row
    unreadable = ["pipe.cu"] if ON_WINDOWS else ["gone.cu", "pipe.cu"]  # Wine hides a broken link
    assert {name: row["runs"] for name, row in rows.items()} == dict.fromkeys(unreadable, "0")
    assert ("3 of 17 answers pass" if ON_WINDOWS else "3 of 18 answers pass") in result.stderr


def test_the_right_picture_may_be_a_built_in_operations(exercise, tmp_path):
    (tmp_path / "class/blur.cu").write_text((DATA / "kernels/blur3.cu").read_text())
    (tmp_path / "class/copy.cu").write_text(per_pixel("out[i] = v;", "//@ compare blur --size 1"))
    file = exercise(equals={"op": "blur", "parameters": {"size": 3}}, sliders=None)
    run("grade", file, tmp_path / "class", "-o", tmp_path / "marks.csv")
    assert [(row["passed"], row["sectors_per_request"]) for row in rows_of(tmp_path / "marks.csv")][1] == (
        "0",
        "2",
    )
    assert rows_of(tmp_path / "marks.csv")[0]["passed"] == "1"


def test_no_marks_are_written_if_the_fault_is_not_the_students(exercise, tmp_path):
    arguments = (tmp_path / "class", "-o", tmp_path / "marks.csv")
    assert "no .cu file" in refusal("grade", exercise(), *arguments, status=1)
    (tmp_path / "class/good.cu").write_text(RIGHT)
    faulty = {"kernel": {"name": "a.cu", "text": answer("out[i] = in[i + 1];")}}
    assert "own answer fails" in refusal("grade", exercise(equals=faulty), *arguments, status=1)
    without = {**os.environ, "KERNELSCOPE_NVRTC": str(tmp_path)}
    assert "NVRTC" in refusal(
        "grade", exercise(equals={"op": "blur"}, sliders=None), *arguments, status=1, env=without
    )
    refusal("grade", exercise(), tmp_path / "class", "-o", tmp_path / "class/good.cu", status=2)
    assert not (tmp_path / "marks.csv").exists() and (tmp_path / "class/good.cu").read_text() == RIGHT


def write_workspace(folder, kernel, **keys):
    write_picture(folder / "in.png", ODD)
    chain = [{"op": "blur", "parameters": {"size": 3}}, {"kernel": kernel, **keys}, {"op": "equalize"}]
    (folder / "a.kscope").write_text(json.dumps({"format_version": 1, "input": "in.png", "chain": chain}))
    return folder / "a.kscope"


@pytest.mark.parametrize(
    "kernel",
    [
        "gain.cu",
        {
            "name": "a.cu",
            "text": '#include "b.h"\n' + answer("out[i] = min(in[i] * gain, TOP);"),
            "headers": {"b.h": "#define TOP 255"},
        },
    ],
    ids=["file", "text"],
)
def test_a_kernel_is_a_stage_of_a_chain(tmp_path, kernel):
    (tmp_path / "gain.cu").write_text(RIGHT)
    run("run", write_workspace(tmp_path, kernel, parameters={"gain": 2}), "-o", tmp_path / "out.npy")
    doubled = np.minimum(cv2.GaussianBlur(ODD, (3, 3), 0) * 2.0, 255).astype(np.uint8)
    assert_array_equal(np.load(tmp_path / "out.npy"), cv2.equalizeHist(doubled))


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("out[i] = nothing;", "line 6"),
        ("while (gain < 99) ((volatile char*)out)[i] = 0;", "still in this loop"),
    ],
)
def test_a_stage_that_cannot_run_writes_nothing(tmp_path, body, words):
    file = write_workspace(tmp_path, {"name": "a.cu", "text": answer(body)})
    assert words in refusal("run", file, "-o", tmp_path / "out.npy", status=1)
    assert not (tmp_path / "out.npy").exists()
