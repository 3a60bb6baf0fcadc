import cv2
import numpy as np
import pytest
from numpy.testing import assert_array_equal
from program import noise, photo


@pytest.mark.parametrize(("part", "gain"), [("magnitude", 50), ("across", 25), ("down", 300)])
def test_equals_opencv(compute, part, gain):
    for picture in photo("text"), noise(37, 5), noise(1, 9):
        across, down = (cv2.Sobel(picture, cv2.CV_64F, *order) for order in ((1, 0), (0, 1)))
        length = {"magnitude": np.rint(np.hypot(across, down)), "across": abs(across), "down": abs(down)}[
            part
        ]
        assert_array_equal(
            compute("sobel", picture, part=part, gain=gain), np.minimum((length * gain + 50) // 100, 255)
        )


@pytest.mark.parametrize("gain", [17, 100])
def test_steep_gradients_round_like_whole_numbers(compute, gain):
    # Near black and white, gradients reach their greatest lengths, where a root is hardest to round.
    levels = np.random.default_rng(gain).integers(-40, 40, (1000, 1001)).astype(np.uint8)
    across, down = (cv2.Sobel(levels, cv2.CV_64F, *order) for order in ((1, 0), (0, 1)))
    length = np.rint(np.hypot(across, down))
    assert length.max() > 1100
    assert_array_equal(compute("sobel", levels, gain=gain), np.minimum((length * gain + 50) // 100, 255))
