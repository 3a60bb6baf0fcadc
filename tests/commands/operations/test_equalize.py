import cv2
import numpy as np
import pytest
from numpy.testing import assert_array_equal
from program import noise, photo


@pytest.mark.parametrize("name", ["camera", "cell", "text"])
def test_equals_opencv(compute, name):
    assert_array_equal(compute("equalize", photo(name), mode="global"), cv2.equalizeHist(photo(name)))


def test_a_half_rounds_to_even(compute):
    assert compute("equalize", np.uint8([[0, 1, 2, 2, 2, 2, 2]]))[0, 1] == 42


def test_a_flat_picture_is_unchanged_and_two_values_go_to_the_ends(compute):
    picture = np.full((600, 700), 77, np.uint8)
    assert_array_equal(compute("equalize", picture), picture)
    picture[::3] = 78
    assert_array_equal(compute("equalize", picture), (picture - 77) * 255)


@pytest.mark.parametrize("width", [1, 3, 17, 63, 66])
def test_counts_no_padding_at_odd_widths(compute, width):
    picture = noise(37, width) // 3 + 50
    assert_array_equal(compute("equalize", picture), cv2.equalizeHist(picture))


def test_more_than_2_to_the_24_pixels(compute):
    picture = np.full((4200, 4101), 90, np.uint8)
    picture[:30] = noise(30, 4101)
    assert (picture == 90).sum() > 2**24
    assert_array_equal(compute("equalize", picture), cv2.equalizeHist(picture))


def test_colour_gains_what_its_grey_gains(compute):
    picture = photo("chelsea")
    grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
    gain = cv2.equalizeHist(grey).astype(int) - grey
    assert_array_equal(compute("equalize", picture), np.clip(picture + gain[..., None], 0, 255))
