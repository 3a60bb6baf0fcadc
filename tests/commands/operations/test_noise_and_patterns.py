import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from program import require
from scipy import stats

GREY = np.full((400, 500), 128, np.uint8)
CANVAS = np.zeros((91, 120), np.uint8)
Y, X = np.indices(CANVAS.shape)


@pytest.fixture(params=["cpu-serial", "cpu-threads", "cuda-global"])
def variant(request):
    require(request.param)
    return request.param


def correlation(first, second):
    return abs(np.corrcoef(first.ravel(), second.ravel())[0, 1])


def test_gaussian_noise_has_the_normal_distribution(compute):
    change = compute("noise", GREY, amount=8).astype(int) - 128
    sigma = 0.08 * 255
    assert abs(change.mean()) < 0.2
    assert change.std() == pytest.approx(sigma, rel=0.01)
    for limit in range(-60, 61, 10):
        assert (change <= limit).mean() == pytest.approx(stats.norm.cdf(limit + 0.5, scale=sigma), abs=0.006)


def test_neighbours_channels_and_seeds_get_unrelated_noise(compute):
    picture = np.dstack([GREY] * 3)
    noisy = compute("noise", picture)
    assert correlation(noisy[1:], noisy[:-1]) < 0.01
    assert correlation(noisy[:, 1:], noisy[:, :-1]) < 0.01
    assert correlation(noisy[..., 0], noisy[..., 1]) < 0.01
    assert correlation(noisy, compute("noise", picture, seed=2)) < 0.01
    assert_array_equal(noisy, compute("noise", picture, seed=1))


def test_noise_clamps_and_does_not_wrap(compute):
    assert compute("noise", np.zeros_like(GREY), amount=4).max() < 64
    assert compute("noise", np.full_like(GREY, 255), amount=4).min() > 191


@pytest.mark.parametrize("kind", ["gaussian", "salt-and-pepper"])
def test_no_amount_changes_nothing(compute, kind):
    assert_array_equal(compute("noise", GREY, kind=kind, amount=0), GREY)


@pytest.mark.parametrize("amount", [10, 100])
def test_salt_and_pepper_hits_its_share_of_whole_pixels(compute, amount):
    noisy = compute("noise", np.dstack([GREY] * 3), kind="salt-and-pepper", amount=amount)
    assert_array_equal(noisy.min(axis=2), noisy.max(axis=2))
    shares = [(noisy == level).mean() for level in (0, 128, 255)]
    assert_allclose(shares, [amount / 200, 1 - amount / 100, amount / 200], atol=0.004)


def turned(degrees):
    """Coordinates along and across that direction, from the top left corner of the middle pixel."""
    x, y, angle = X - 60 + 0.5, Y - 45 + 0.5, np.radians(degrees)
    return x * np.cos(angle) + y * np.sin(angle), y * np.cos(angle) - x * np.sin(angle)


def test_an_upright_edge_is_sharp(compute):
    assert_array_equal(compute("pattern", CANVAS), 255 * (X >= 60))
    assert_array_equal(compute("pattern", CANVAS, angle=90), 255 * (Y >= 45))


@pytest.mark.parametrize("angle", [17, 45, 200, 333.3])
def test_edges_and_ramps_at_any_angle(compute, angle):
    along = turned(angle)[0]
    assert_allclose(compute("pattern", CANVAS, angle=angle), 255 * np.clip(along + 0.5, 0, 1), atol=0.51)
    ramp = 255 * (along - along.min()) / np.ptp(along)
    assert_allclose(compute("pattern", CANVAS, shape="ramp", angle=angle), ramp, atol=0.51)


@pytest.mark.parametrize(("angle", "square"), [(0, 1), (0, 7), (31, 10)])
def test_checkerboard(compute, angle, square):
    along, across = turned(angle)
    bright = (along // square + across // square) % 2 == 0
    result = compute("pattern", CANVAS, shape="checkerboard", angle=angle, square=square)
    assert_array_equal(result, 255 * bright)


def test_the_zone_plate_reaches_the_nyquist_frequency_at_the_longer_sides_ends(compute):
    phase = np.pi * ((X - 60) ** 2 + (Y - 45) ** 2) / 120
    assert_allclose(compute("pattern", CANVAS, shape="zone-plate"), 127.5 * (1 + np.cos(phase)), atol=0.9)


def test_an_impulse_with_its_own_canvas_and_contrast(compute):
    expected = np.full((5, 9), 102)
    expected[2, 4] = 153
    result = compute("pattern", np.dstack([CANVAS] * 3), shape="impulse", canvas="9x5", contrast=20)
    assert_array_equal(result, expected)


@pytest.mark.parametrize("shape", ["edge", "ramp", "checkerboard", "zone-plate", "impulse"])
def test_every_pattern_fits_one_pixel(compute, shape):
    assert compute("pattern", CANVAS, shape=shape, canvas=1).shape == (1, 1)
