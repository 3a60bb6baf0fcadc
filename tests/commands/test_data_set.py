"""HOG for a folder or a list of images."""

import csv
import os
import signal
import subprocess

import numpy as np
import pytest
import skimage.feature
from numpy.testing import assert_allclose, assert_array_equal
from program import ON_WINDOWS, PROGRAM, full_disk, noise, not_on_windows, refusal, run, write_picture

NAMES = ["0/10.png", "0/9.png", "0/a.pgm", "1/b.tif", "1/c.bmp"]


@pytest.fixture
def images(tmp_path):
    for seed, name in enumerate(NAMES):
        (tmp_path / "set" / name).parent.mkdir(parents=True, exist_ok=True)
        write_picture(tmp_path / "set" / name, noise(32, 40, seed=seed))
    (tmp_path / "set/README").write_text("BMI and more")
    (tmp_path / "set/0/._9.png").write_text("macOS leaves these")
    (tmp_path / "set/1/loop").symlink_to(tmp_path / "set")
    return tmp_path / "set"


def table(file):
    with open(file, newline="") as text:
        return list(csv.reader(text))


def test_rows_equal_scikit_images_and_carry_names_and_times(tmp_path, images, variant):
    rows, log = tmp_path / "rows.csv", tmp_path / "log.csv"
    done = run("hog", images, "-o", rows, "--binning=floor", "--variant", variant, "--memory-log", log)
    assert "5 of 5 images written" in done.stderr
    header, *body = table(rows)
    assert header == [f"x{i}" for i in range(1, 433)] + [
        "filename",
        "label",
        "ExecTime",
        "DimOfImage",
        "ExecTimeMemLoading",
    ]
    assert [f"{row[-4]}/{row[-5]}" for row in body] == NAMES
    on_gpu = variant.startswith("cuda")
    for seed, row in enumerate(body):
        expected = skimage.feature.hog(noise(32, 40, seed=seed), 9, (8, 8), (2, 2), "L2")
        assert_allclose(np.float32(row[:-5]), expected, atol=1e-4)
        assert float(row[-3]) > 0 and row[-2] == "40x32" and (float(row[-1]) > 0) == on_gpu

    header, *body = table(log)
    assert header == ["filename", "Label", "Used Memory (MB)", "Free Memory (MB)", "Total Memory (MB)"]
    moments = [row[1] for row in body]
    assert moments[:2] + moments[-1:] == (
        ["before allocating", "after allocating", "after freeing"] if on_gpu else []
    )


def test_the_matrix_and_the_text_hold_the_same_floats_as_one_images_result(tmp_path, images):
    write_picture(images / "1/d.png", noise(50, 21, 3))
    for name, threads in ("rows.npy", 1), ("rows.csv", 4):
        run("hog", images, "-o", tmp_path / name, "--resize=24", "--threads", threads)
    matrix, rows = np.load(tmp_path / "rows.npy"), table(tmp_path / "rows.csv")[1:]
    assert matrix.dtype == np.float32 and matrix.shape == (6, 144) and rows[0][-2] == "24"
    assert_array_equal(matrix, np.float32([row[:-5] for row in rows]))
    assert table(tmp_path / "rows.names.csv")[::6] == [
        ["filename", "label", "path"],
        ["d.png", "1", f"{images}/1/d.png"],
    ]
    run("hog", images / "1/d.png", "-o", tmp_path / "one.npy", "--resize=24")
    assert_array_equal(matrix[5], np.load(tmp_path / "one.npy").ravel())


def test_a_list_on_standard_input_keeps_its_order(tmp_path, images):
    listed = "../1/c.bmp\r\n\n../README\n../1\n9.png\nmissing\n"
    done = run("hog", "-", "-o", tmp_path / "rows.csv", input=listed, cwd=images / "0", status=1)
    assert "left out: missing: there is no such file" in done.stderr
    assert [row[-5:-3] for row in table(tmp_path / "rows.csv")[1:]] == [["c.bmp", "1"], ["9.png", "0"]]
    assert "lists no images" in refusal("hog", "-", "-o", tmp_path / "rows.csv", input="", status=1)


def test_a_broken_image_is_named_and_the_rest_are_written(tmp_path, images):
    os.truncate(images / "0/10.png", 300)
    (images / "1/empty.jpg").touch()
    lines = run("hog", images, "-o", tmp_path / "rows.npy", status=1).stderr.splitlines()
    assert len(lines) == 3 and "0/10.png: " in lines[0] and "empty.jpg: " in lines[1] and "4 of 6" in lines[2]
    assert np.load(tmp_path / "rows.npy").shape == (4, 432)
    assert [row[0] for row in table(tmp_path / "rows.names.csv")[1:]] == ["9.png", "a.pgm", "b.tif", "c.bmp"]


@not_on_windows("a line break and quotes in a file's name")
def test_names_stay_text_and_tell_images_apart(tmp_path):
    for name in '=1+1/-a,"b"\n.png', "test/0/a.png", "train/0/a.png":
        (tmp_path / name).parent.mkdir(parents=True)
        write_picture(tmp_path / name, noise(16, 16))
    run("hog", tmp_path, "-o", tmp_path / "rows.csv")
    assert [row[-5:-3] for row in table(tmp_path / "rows.csv")[1:]] == [
        ['\'-a,"b"\n.png', "'=1+1"],
        ["test/0/a.png", "0"],
        ["train/0/a.png", "0"],
    ]


def test_a_failure_leaves_the_older_output(tmp_path, images):
    output = tmp_path / "rows.csv"
    output.write_text("older")
    command = ["hog", images, "-o", output, "--variant=cpu-simd"]
    assert "cannot be written" in refusal(*command, status=1, preexec_fn=full_disk)
    assert "smaller than one block" in refusal(*command, "--resize=8", status=1)
    assert "two outputs have this name" in refusal(*command, "--memory-log", output, status=2)
    assert "would replace the input" in refusal(*command, "--memory-log", images / "0/9.png", status=2)
    if not ON_WINDOWS:  # Wine knows no name for a file that Linux has opened
        with open(output) as listed:
            output.write_text(f"{images}/0/9.png")
            assert "would replace the input" in refusal("hog", "-", "-o", output, stdin=listed, status=2)
            output.write_text("older")
    write_picture(images / "1/d.png", noise(33, 40))
    assert "d.png: it is 40x33 px" in refusal(*command, status=1)
    assert output.read_text() == "older" and sorted(tmp_path.iterdir()) == [output, images]


@not_on_windows("signals")
def test_ctrl_c_leaves_the_older_output(tmp_path, images):
    output = tmp_path / "rows.csv"
    output.write_text("older")
    # The messages fill the pipe, so the program cannot finish before it is interrupted.
    listed = f"{images}/0/9.png\n" * 20 + f"{images}/missing.png\n" * 5000
    with subprocess.Popen(
        [PROGRAM, "hog", "-", "-o", output],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as program:
        program.stdin.write(listed)
        program.stdin.close()
        assert "left out" in program.stderr.readline()
        program.send_signal(signal.SIGINT)
        assert program.wait() == -signal.SIGINT
    assert output.read_text() == "older" and sorted(tmp_path.iterdir()) == [output, images]
