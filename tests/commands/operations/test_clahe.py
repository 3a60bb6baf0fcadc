import cv2
import numpy as np
import pytest
from numpy.testing import assert_array_equal
from program import SAMPLES, noise, photo, refusal, require


@pytest.fixture(params=["cpu-serial", "cpu-simd", "cuda-tuned"])
def variant(request):
    require(request.param)
    return request.param


def opencv(picture, clip=2, tiles=8):
    return cv2.createCLAHE(clip, (tiles, tiles)).apply(picture)


@pytest.mark.parametrize("name", ["camera", "cell", "text"])
def test_equals_opencv(compute, name):
    assert_array_equal(compute("equalize", photo(name), mode="clahe"), opencv(photo(name)))


@pytest.mark.parametrize(("clip", "tiles"), [(0, 4), (0.01, 8), (1, 1), (3.7, 5), (40, 13), (1000, 64)])
def test_equals_opencv_at_any_clip_and_count_of_tiles(compute, clip, tiles):
    picture = photo("camera")
    result = compute("equalize", picture, mode="clahe", clip=clip, tiles=tiles)
    assert_array_equal(result, opencv(picture, clip, tiles))


# One side that does not divide makes both grow.
@pytest.mark.parametrize("shape", [(64, 67), (67, 64), (131, 321), (9, 1030), (1203, 1601)])
def test_sizes_that_do_not_divide(compute, shape):
    picture = noise(*shape) // 3 + np.linspace(0, 150, shape[1]).astype(np.uint8)
    assert_array_equal(compute("equalize", picture, mode="clahe"), opencv(picture))


@pytest.mark.parametrize("shape", [(1, 1), (1, 7), (5, 1), (2, 3), (8, 8)])
def test_pictures_with_fewer_pixels_than_tiles(compute, shape):
    picture = noise(*shape)
    assert_array_equal(compute("equalize", picture, mode="clahe"), opencv(picture))


@pytest.mark.parametrize("level", [0, 77, 255])
def test_flat_and_two_valued_pictures(compute, level):
    picture = np.full((300, 410), level, np.uint8)
    assert_array_equal(compute("equalize", picture, mode="clahe"), opencv(picture))
    picture[::3] = 78
    assert_array_equal(compute("equalize", picture, mode="clahe"), opencv(picture))


def test_a_tile_of_more_than_2_to_the_24_pixels(compute):
    picture = np.full((4200, 4101), 90, np.uint8)
    picture[:30] = noise(30, 4101)
    result = compute("equalize", picture, mode="clahe", tiles=1, clip=100)
    assert_array_equal(result, opencv(picture, 100, 1))


def test_colour_gains_what_its_grey_gains(compute):
    picture = photo("chelsea")
    grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
    gain = opencv(grey).astype(int) - grey
    assert_array_equal(compute("equalize", picture, mode="clahe"), np.clip(picture + gain[..., None], 0, 255))


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--clip", "3"], "only with --mode clahe"),
        (["--mode", "clahe", "--tiles", "0"], "tiles must be"),
        (["--mode", "clahe", "--variant", "cpu-threads"], "choose one of cpu-serial, cpu-simd, cuda-tuned"),
    ],
)
def test_wrong_usage(tmp_path, flags, cause):
    assert cause in refusal("equalize", SAMPLES / "cell.png", "-o", tmp_path / "a.png", *flags, status=2)
