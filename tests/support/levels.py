"""The window from deep values to 8 bits, in NumPy."""

import numpy as np


def windowed(values, low=None, high=None):
    values = np.float64(values)
    finite = values[np.isfinite(values)]
    low, high = (finite.min(), finite.max()) if low is None else (low, high)
    return np.uint8(np.clip(np.nan_to_num(np.floor((values - low) * 255 / (high - low) + 0.5)), 0, 255))


def deep_noise(*shape, low=100, high=4000, seed=0):
    return np.random.default_rng(seed).integers(low, high, shape, dtype=np.uint16)
