import json

import cv2
import numpy as np
import pytest
from numpy.testing import assert_array_equal
from program import SAMPLES, photo, refusal, require, run

CAMERA, CAT = SAMPLES / "camera.png", SAMPLES / "chelsea.png"
BLUR = ["blur", CAMERA, "-o", "a.png"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([*BLUR, "--variant", "cuda-global", "--cuda-block", "wide"], "must be WxH"),
        ([*BLUR, "--variant", "cuda-global", "--cuda-block", "0x8"], "must be WxH"),
        ([*BLUR, "--variant", "cuda-global", "--cuda-block", "64x32"], "1 to 1024 threads"),
        ([*BLUR, "--cuda-block", "32x8"], "applies only with"),
        ([*BLUR, "--variant", "cuda-tuned", "--cuda-block", "32x8"], "applies only with"),
        (["check", "--variant", "cpu-simd", "--cuda-block", "32x8"], "applies only with"),
        (["check", "--op", "track", "--cuda-block", "32x8"], "applies only with"),
        (["bench", "--mode", "clahe", "--cuda-block", "32x8"], "applies only with"),
    ],
)
def test_wrong_usage(tmp_path, arguments, cause):
    assert cause in refusal(*arguments, status=2, cwd=tmp_path)


@pytest.mark.parametrize("variant", ["cuda-global", "cuda-shared"])
def test_another_block_gives_the_same_bytes(tmp_path, variant):
    require(variant)
    run("blur", CAT, "-o", tmp_path / "a.npy", "--size", 9, "--variant", variant, "--cuda-block", "7x13")
    assert_array_equal(np.load(tmp_path / "a.npy"), cv2.GaussianBlur(photo("chelsea"), (9, 9), 0))


def test_a_block_that_needs_too_much_shared_memory_is_an_error(tmp_path):
    require("cuda-shared")
    flags = ["--size", 63, "--variant", "cuda-shared", "--cuda-block", "1024x1"]
    assert "shared memory" in refusal("blur", CAT, "-o", tmp_path / "a.png", *flags, status=1)


def test_check_and_bench_give_the_block_to_the_variants_that_take_one():
    assert "PASS" in run("check", CAMERA, "--op", "lbp", "--cuda-block", "16x4").stdout
    report = run("bench", CAMERA, "--op", "blur", "--warm", "--json", "--cuda-block", "16x4").stdout
    rows = json.loads(report)["results"]
    assert rows
    for row in rows:
        takes_block = row["variant"] in ("cuda-global", "cuda-shared")
        assert row["flags"] == ("--cuda-block 16x4" if takes_block else "")
