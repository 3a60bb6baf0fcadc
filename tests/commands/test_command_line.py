import json
import os
import struct
import subprocess

import pytest
from program import (
    DATA,
    PROGRAM,
    SAMPLES,
    VARIANTS,
    full_disk,
    machine,
    noise,
    not_on_windows,
    read_picture,
    refusal,
    run,
    write_picture,
)

CAMERA, HEART, POINTS = SAMPLES / "camera.png", SAMPLES / "heart.avi", SAMPLES / "heart.points.csv"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["blur", CAMERA], "--output is required"),
        (["blur", CAMERA, "-o", "a.png", "--size", "4"], "odd whole number from 1 to 63"),
        (["blur", CAMERA, "-o", "a.png", "--size", "0"], "odd whole number from 1 to 63"),
        (["blur", CAMERA, "-o", "a.png", "--sigma", "11"], "the limit is 63"),
        (["blur", CAMERA, "-o", "a.png", "--sigma", "-1"], "sigma must be"),
        (["blur", CAMERA, "-o", "a.png", "--cell", "4"], "--cell"),
        (["blur", CAMERA, "-o", "a.png", "--threads", "0"], "--threads must be"),
        (["blur", CAMERA, "-o", "a.png", "--variant", "fast"], "cpu-serial, cpu-threads"),
        (["blur", CAMERA, "-o", "a.xyz"], ".png, .jpg, .npy"),
        (["blur", CAMERA, "-o", CAMERA], "would replace the input"),
        (["--grey", "blur", CAMERA, "-o", "a.png"], "the command comes first"),
        (["hog", CAMERA, "-o", "a.npy", "--resize", "5x"], "N or WxH"),
        (["track", HEART, "-o", "a.csv"], "--points is required"),
        (["track", HEART, "--points", POINTS, "-o", "a.csv", "--variant", "cuda-shared"], "has no variant"),
        (["track", HEART, "--points", POINTS, "-o", POINTS], "would replace the input"),
        (["--op", "sharpen"], "no operation 'sharpen'"),
        (["--op", "blur", "--bins", "4"], "blur has no --bins"),
        (["check", "--size", "3", "--bins", "4"], "different operations"),
        (["--screenshot", "a.bmp"], ".png"),
    ],
)
def test_wrong_usage_is_one_line_and_status_2(tmp_path, arguments, cause):
    assert cause in refusal(*arguments, status=2, cwd=tmp_path)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "no such file"),
        (b"", "empty"),
        (b"Just some words.\n" * 99, "not a picture or a clip"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">II", 40000, 10) + bytes(9), "32768 px a side"),
        (b"II*\0" + bytes(124) + b"DICM" + bytes(99), "DICOM"),
    ],
    ids=["missing", "empty", "text", "huge", "dicom"],
)
def test_a_bad_file_is_named_and_the_older_output_stays(tmp_path, content, cause):
    source, output = tmp_path / "in.png", tmp_path / "out.png"
    if content is not None:
        source.write_bytes(content)
    output.write_text("older")
    for arguments in ["blur", source, "-o", output], [source, "--screenshot", output]:
        assert cause in refusal(*arguments, status=1).split(f"{source}: ")[1]
    assert output.read_text() == "older"


def test_input_that_does_not_suit_the_operation(tmp_path):
    tiny, output = write_picture(tmp_path / "tiny.png", noise(15, 40)), tmp_path / "out.npy"
    assert "tiny.png: the image (40x15 px) is smaller than one block" in refusal(
        "hog", tiny, "-o", output, status=1
    )
    assert "limit is 1 GB" in refusal(
        "hog", tiny, "-o", output, "--resize=4000", "--cell=2", "--block=8", status=1
    )
    assert "the last is 103" in refusal("lbp", HEART, "-o", output, "--frame=104", status=1)
    assert "needs a clip" in refusal("track", CAMERA, "--points", POINTS, "-o", tmp_path / "a.csv", status=1)
    assert "no folder" in refusal("blur", CAMERA, "-o", tmp_path / "none/a.png", status=1)
    assert list(tmp_path.iterdir()) == [tiny]


def test_a_write_that_fails_leaves_the_older_output_and_nothing_else(tmp_path):
    output = tmp_path / "out.npy"
    output.write_text("older")
    line = refusal("blur", CAMERA, "-o", output, "--variant=cpu-simd", status=1, preexec_fn=full_disk)
    assert "out.npy: cannot be written" in line
    assert output.read_text() == "older" and list(tmp_path.iterdir()) == [output]


def test_without_a_gpu_the_default_runs_and_a_named_cuda_variant_is_an_error(tmp_path):
    hidden = {"env": {**os.environ, "CUDA_VISIBLE_DEVICES": "", "DISPLAY": ""}}
    output = tmp_path / "out.jpg"
    assert "cuda-tuned cannot run: " in refusal(
        "blur", CAMERA, "-o", output, "--variant=cuda-tuned", status=1, **hidden
    )
    run("blur", CAMERA, "-o", output, **hidden)
    assert read_picture(output).shape[:2] == (512, 512)
    assert json.loads(run("info", "--json", **hidden).stdout)["variants"] == VARIANTS[:3]
    assert "no window can be opened" in refusal(CAMERA, status=1, **hidden)


def test_help_gives_each_flags_range_and_default():
    assert "Takes a whole number from 2 to 64. Default: 8." in run("hog", "--help").stdout


@pytest.mark.parametrize(
    ("arguments", "lines"),
    [
        ([], 32),
        ([SAMPLES / "chelsea.png", "--op", "lbp", "--radius", "2", "--samples", "16"], 5),
        (
            [
                HEART,
                "--op",
                "track",
                "--points",
                DATA / "heart.input.txt",
                "--method=classic",
                "--template",
                "8",
            ],
            4,
        ),
    ],
)
def test_check_passes_every_variant_that_can_run_and_names_the_others(arguments, lines):
    report = [line.split(maxsplit=2) for line in run("check", *arguments).stdout.splitlines()]
    assert len(report) == lines
    for _, variant, verdict in report:
        reason = machine()["unavailable"].get(variant)
        assert verdict == f"not run: {reason}" if reason else verdict.startswith("PASS  0 values differ")


def test_check_passes_over_an_operation_that_the_file_does_not_suit():
    (line,) = (line for line in run("check", CAMERA).stdout.splitlines() if line.startswith("track"))
    assert "not run: this is a single picture" in line


def test_bench_reports_every_variant_on_the_users_file():
    report = json.loads(run("bench", SAMPLES / "chelsea.png", "--op=blur", "--size=5", "--json").stdout)
    assert report["hardware"]["cpu"] == machine()["cpu"]
    assert [row["variant"] for row in report["results"]] == machine()["variants"]
    for row in report["results"]:
        assert (row["op"], row["flags"], row["width"], row["height"], row["channels"]) == (
            "blur",
            "--size 5",
            451,
            300,
            3,
        )
        assert 0 < row["median_us"] <= row["p95_us"] and 0 < row["cold_median_us"] <= row["cold_p95_us"]
        assert (row["upload_us"] > 0) == (row["download_us"] > 0) == row["variant"].startswith("cuda")
        assert row["cold_gb_per_s"] == pytest.approx(
            2 * 451 * 300 * 3 / row["cold_median_us"] / 1000, abs=0.001, rel=0.01
        )
        assert row["cold_ratio_to_copy"] == pytest.approx(
            row["cold_median_us"] / row["cold_copy_us"], rel=0.01
        )
        assert row["differing"] == 0


def test_bench_sweeps_the_sizes_without_a_file():
    lines = run("bench", "--op=equalize", "--variant=cpu-simd", "--grey").stdout.splitlines()
    assert machine()["cpu"] in lines[0]
    sizes = [line.split()[2] for line in lines if line.startswith("equalize")]
    assert (sizes[0], sizes[-1]) == ("224x224", "8192x8192") and "3840x2160" in sizes


def test_bench_times_tracking():
    (row,) = json.loads(
        run("bench", HEART, "--op=track", "--points", POINTS, "--variant=cpu-simd", "--json").stdout
    )["results"]
    assert (row["width"], row["height"]) == (656, 744) and row["median_us"] > 0 and row["cold_median_us"] > 0


@not_on_windows("/dev/stdout")
def test_standard_output_that_is_appended_to_keeps_what_it_held(tmp_path):
    track = ["track", SAMPLES / "heart.avi", "--points", SAMPLES / "heart.points.csv", "--frames=1", "-o"]
    run(*track, tmp_path / "one.csv")
    (tmp_path / "all.csv").write_text("earlier\n")
    with (tmp_path / "all.csv").open("a") as output:
        subprocess.run([PROGRAM, *track, "/dev/stdout"], stdout=output, check=True)
    assert (tmp_path / "all.csv").read_text() == "earlier\n" + (tmp_path / "one.csv").read_text()


@not_on_windows("glibc's LD_DEBUG")
def test_ffmpeg_is_loaded_for_a_clip_and_not_for_a_picture(tmp_path):
    def loaded(name):
        environment = {**os.environ, "LD_DEBUG": "libs"}
        return run("blur", SAMPLES / name, "-o", tmp_path / "out.png", env=environment).stderr

    assert "libavcodec" in loaded("heart.avi")
    assert "libavcodec" not in loaded("text.png")
