import cv2
import numpy as np
import pytest
from numpy.testing import assert_array_equal
from program import noise, photo, require


@pytest.fixture(params=["cpu-serial", "cpu-threads", "cuda-global"])
def variant(request):
    require(request.param)
    return request.param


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
