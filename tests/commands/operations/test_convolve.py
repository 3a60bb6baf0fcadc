import functools
import json
from fractions import Fraction

import cv2
import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view
from numpy.testing import assert_array_equal
from program import SAMPLES, noise, photo, refusal, run


def typed(weights):
    return ";".join(",".join(map(str, row)) for row in weights)


def random_weights(rows, columns, low, high, seed=1):
    return np.random.default_rng(seed).uniform(low, high, (rows, columns))


def by_definition(picture, weights, divisor, offset):
    """In Python's whole numbers and fractions, so that every half is exact."""
    weights = np.array([[Fraction(word) for word in row.split(",")] for row in weights.split(";")])
    divisor = Fraction(divisor) if divisor else weights.sum() or 1
    unit = Fraction(1, int(np.lcm.reduce([weight.denominator for weight in weights.flat])))
    reach = [(side // 2,) * 2 for side in weights.shape] + [(0, 0)] * (picture.ndim - 2)
    windows = sliding_window_view(np.pad(picture, reach, "reflect"), weights.shape, (0, 1))
    sums, places = np.unique((windows * (weights / unit).astype(np.int64)).sum((-2, -1)), return_inverse=True)
    levels = [(int(total) * unit / divisor + Fraction(offset) + Fraction(1, 2)) // 1 for total in sums]
    return np.clip(levels, 0, 255).astype(np.uint8)[places].reshape(picture.shape)


PICTURES = [noise(70, 150), noise(67, 45, 3), noise(2, 1)]
EXACT = {
    "sharpen": ("0,-1,0;-1,5,-1;0,-1,0", None, 0),
    "not-flipped": ("0,0,1;0,0,0;0,0,0", None, 0),
    "halves-of-sixths": ("1,1,1;1,1,1;0,0,0", None, 0),
    "sum-of-0": ("0,1,0;1,-4,1;0,1,0", None, 128),
    "decimals-that-sum-to-0": ("0.1,0.2,-0.3", None, "127.5"),
    "negative-sum": ("-1;-2;-1", None, 0),
    "negative-divisor": ("1,2,3,4,5", "-10", 300),
    "fractions": ("1/9,1/3,1/7;1/2,1/9,0;0,0,-1/6", 1, "-0.25"),
    "one-weight": ("0.5", 1, 0),
    "all-zero": ("0,0,0", None, 7),
    "two-bytes": (typed(random_weights(7, 7, -300, 900).round().astype(int)), None, 0),
    "six-decimals": (typed(random_weights(3, 3, 0, 0.2).round(6)), 1, 0),
    "largest": (typed(random_weights(15, 15, -5, 9).round().astype(int)), None, 0),
    "beyond-32-bits": ("1000000,0.001,-1000000", "0.001", 0),
}


@functools.cache
def expected(case):
    return [by_definition(picture, *EXACT[case]) for picture in PICTURES]


@pytest.mark.parametrize("case", EXACT)
def test_equals_the_definition(compute, case):
    weights, divisor, offset = EXACT[case]
    for picture, levels in zip(PICTURES, expected(case), strict=True):
        assert_array_equal(
            compute("convolve", picture, weights=weights, divisor=divisor or "auto", offset=offset), levels
        )


@pytest.mark.parametrize(
    ("weights", "offset"),
    [
        (np.array([[-2, -1, 0], [-1, 1, 1], [0, 1, 2]]), 0),
        (cv2.getGaussianKernel(9, 1.7) * cv2.getGaussianKernel(5, 1.1).T, 0),
        (random_weights(15, 15, -1, 1), 100),
    ],
    ids=["emboss", "gaussian", "random"],
)
def test_equals_opencv_within_rounding(compute, weights, offset):
    picture = photo("chelsea")[:130, :200]
    ours = compute("convolve", picture, weights=typed(weights), offset=offset)
    theirs = cv2.filter2D(picture, cv2.CV_64F, weights / weights.sum(), delta=offset)
    assert np.abs(ours - theirs.clip(0, 255)).max() <= 0.51
    assert (
        np.abs(ours.astype(int) - cv2.filter2D(picture, -1, weights / weights.sum(), delta=offset)).max() <= 1
    )


def test_weights_may_be_written_in_several_ways(tmp_path):
    def result(weights):
        run("convolve", SAMPLES / "text.png", "-o", tmp_path / "out.npy", "--weights", weights)
        return np.load(tmp_path / "out.npy")

    plain = result("-2,-1,0;-1,1,1;0,1,2")
    for weights in "emboss", " -2, -1, 0 ; -1, +1, 1.0 ; 0, 1, 4/2 ;", "-2 -1  0\r\n-1\t1\t1\r\n0 1 2\r\n":
        assert_array_equal(result(weights), plain)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--weights", "1,2,3;4,5;6,7,8"], "3 in row 1, and 2 in row 2"),
        (["--weights", "1,2;3,4"], "2 wide and 2 high, but both sides must be odd"),
        (["--weights", "1,2,3;4,5,6"], "3 wide and 2 high, but both sides must be odd"),
        (["--weights", ",".join("1" * 17)], "the limit is 15"),
        (["--weights", "1,,1"], "lacks a number"),
        (["--weights", "1,x,1"], "'x' in row 1"),
        (["--weights", "1,nan,1"], "'nan' in row 1"),
        (["--weights", "1,1/0,1"], "'1/0' in row 1"),
        (["--weights", "0,5 0,5"], "'5 0' in row 1"),
        (["--weights", "1e7"], "must be from"),
        (["--weights", ";"], "has no numbers"),
        (["--divisor", "0"], "other than 0"),
    ],
)
def test_wrong_weights_get_a_clear_error(tmp_path, flags, cause):
    assert cause in refusal("convolve", SAMPLES / "text.png", "-o", tmp_path / "out.png", *flags, status=2)
    assert not list(tmp_path.iterdir())


def test_a_workspace_gives_what_the_command_gives(tmp_path):
    values = {"weights": "1,0.25,-1/3", "divisor": 2.5, "offset": -3}
    work = {"format_version": 1, "sample": "text.png", "chain": [{"op": "convolve", "parameters": values}]}
    (tmp_path / "work.kscope").write_text(json.dumps(work))
    run("run", tmp_path / "work.kscope", "-o", tmp_path / "out.npy")
    assert_array_equal(np.load(tmp_path / "out.npy"), by_definition(photo("text"), "1,0.25,-1/3", "2.5", -3))
