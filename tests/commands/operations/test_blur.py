import cv2
import numpy as np
import pytest
from numpy.testing import assert_array_equal
from program import noise, photo


def opencv(picture, size=0, sigma=0):
    size = 3 if size == sigma == 0 else size
    return cv2.GaussianBlur(picture, (size, size), sigma, borderType=cv2.BORDER_REFLECT_101)


@pytest.mark.parametrize(
    "flags",
    [{}, *({"size": size} for size in (1, 5, 7, 9, 11, 15, 31, 63))]
    + [{"sigma": sigma} for sigma in (0.1, 0.3, 1, 2.7, 10.4)]
    + [{"size": 3, "sigma": 1}, {"size": 63, "sigma": 0.1}, {"size": 45, "sigma": 500}],
    ids=str,
)
def test_equals_opencv_on_every_pixel_borders_included(compute, flags):
    # The cat's rows are 1353 bytes long, which is no multiple of 4.
    for picture in photo("camera"), photo("chelsea"):
        assert_array_equal(compute("blur", picture, **flags), opencv(picture, **flags))


@pytest.mark.parametrize("shape", [(1, 1), (1, 9, 3), (9, 1), (2, 2, 3), (5, 7)], ids=str)
def test_mirrors_as_often_as_a_tiny_picture_needs(compute, shape):
    for size in 3, 31:
        assert_array_equal(compute("blur", noise(*shape), size=size), opencv(noise(*shape), size))


def test_does_not_filter_in_place(compute):
    impulse = np.zeros((5, 5), np.uint8)
    impulse[2, 2] = 160
    assert_array_equal(compute("blur", impulse), np.pad(10 * np.outer([1, 2, 1], [1, 2, 1]), 1))


def test_a_flat_picture_keeps_its_level_under_a_large_kernel(compute):
    assert (compute("blur", np.full((70, 140, 3), 255, np.uint8), size=63) == 255).all()


@pytest.mark.parametrize("threads", [1, 7, 64])
def test_has_no_seams_between_threads_or_tiles(compute, threads):
    picture = noise(263, 521, 3)
    assert_array_equal(compute("blur", picture, size=15, threads=threads), opencv(picture, 15))


def test_grey_is_opencvs(compute):
    picture = noise(300, 333, 3)
    assert_array_equal(compute("blur", picture, "--grey", size=1), cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY))


def test_the_png_holds_the_same_pixels(compute):
    assert_array_equal(compute("blur", photo("chelsea"), extension="png"), opencv(photo("chelsea")))
