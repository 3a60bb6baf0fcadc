"""The operations in NumPy, from their definitions, for what OpenCV and scikit-image do not cover."""

import math

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from skimage.feature import match_template


def lbp_patterns(image, radius, samples):
    margin = math.ceil(radius)
    height, width = image.shape
    padded = np.pad(image.astype(float), margin + 1)

    def moved(dx, dy):
        return padded[margin + 1 + dy :, margin + 1 + dx :][:height, :width]

    patterns = np.zeros(image.shape, np.uint64)
    for i in range(samples):
        angle = 2 * math.pi * i / samples
        x, u = divmod(round(radius * math.cos(angle) * 2048), 2048)
        y, v = divmod(round(-radius * math.sin(angle) * 2048), 2048)
        top, bottom = (moved(x, row) + (moved(x + 1, row) - moved(x, row)) * u / 2048 for row in (y, y + 1))
        patterns[top + (bottom - top) * v / 2048 >= image] += np.uint64(1 << i)
    return patterns


def lbp_code(pattern, samples, mapping):
    bits = format(pattern, f"0{samples}b")[::-1]
    ones = bits.count("1")
    uniform = sum(bits[i] != bits[i - 1] for i in range(samples)) <= 2
    if mapping == "ror":
        return min(int((bits[i:] + bits[:i])[::-1], 2) for i in range(samples))
    if mapping == "uniform":
        return ones if uniform else samples + 1
    if mapping == "raw" or ones == 0:
        return pattern
    if ones == samples or not uniform:
        return samples * (samples - 1) + (1 if uniform else 2)
    start = (bits[-1] + bits).index("01")
    return 1 + (ones - 1) * samples + (samples - start) % samples


def lbp(image, radius, samples, mapping):
    patterns, places = np.unique(lbp_patterns(image, radius, samples), return_inverse=True)
    codes = np.array([lbp_code(int(pattern), samples, mapping) for pattern in patterns])
    inner = (slice(math.ceil(radius), -math.ceil(radius)),) * 2
    result = np.zeros(image.shape, np.int64)
    result[inner] = codes[places].reshape(image.shape)[inner]
    return result


def hog(image, cell=8, block=2, bins=9, binning="nearest", norm="l2"):
    image = image.astype(float)
    gx, gy = np.zeros_like(image), np.zeros_like(image)
    gx[:, 1:-1] = image[:, 2:] - image[:, :-2]
    gy[1:-1] = image[2:] - image[:-2]
    rows, columns = image.shape[0] // cell, image.shape[1] // cell
    y, x = np.mgrid[: rows * cell, : columns * cell]
    magnitude = np.hypot(gx, gy)[y, x]
    # Rounding puts the angles that lie exactly on a boundary back on it.
    position = np.round(np.arctan2(gy, gx)[y, x] / np.pi * bins, 11)
    position += {"nearest": 0.5, "floor": 0, "linear": -0.5}[binning]
    lower = np.floor(position).astype(int)
    share = position - lower if binning == "linear" else 0
    cells = np.zeros((rows, columns, bins))
    np.add.at(cells, (y // cell, x // cell, lower % bins), magnitude * (1 - share) / cell**2)
    np.add.at(cells, (y // cell, x // cell, (lower + 1) % bins), magnitude * share / cell**2)
    blocks = sliding_window_view(cells, (block, block), axis=(0, 1)).transpose(0, 1, 3, 4, 2)

    def l2(v):
        return v / np.sqrt((v**2).sum((2, 3, 4), keepdims=True) + 1e-10)

    if norm.startswith("l2"):
        return l2(np.minimum(l2(blocks), 0.2)) if norm == "l2-hys" else l2(blocks)
    l1 = blocks / (blocks.sum((2, 3, 4), keepdims=True) + 1e-5)
    return np.sqrt(l1) if norm == "l1-sqrt" else l1


def classic_track(frames, start, template=25, search=40, move=10, alpha=0.87):
    """Rows of (x, y, score) for one point, scored by scikit-image."""
    pad = template + search + move * len(frames)

    def patch(frame, x, y, before, after):
        return frame[y + pad - before : y + pad + after + 1, x + pad - before : x + pad + after + 1]

    frames = [np.pad(frame.astype(float), pad) for frame in frames]
    anchor = x, y = tuple(math.floor(value + 0.5) for value in start)
    pattern = patch(frames[0], x, y, template, template)
    track = [(x, y, 1)]
    for number, frame in enumerate(frames[1:], 1):
        visible = np.zeros_like(frame)
        patch(visible, *anchor, search, search)[:] = patch(frame, *anchor, search, search)
        region = patch(visible, x, y, template + move // 2, template + move - 1 - move // 2)
        scores = match_template(region, pattern).T
        dx, dy = np.unravel_index(scores.argmax(), scores.shape)
        if scores.max() > 0:
            x, y = x + dx - move // 2, y + dy - move // 2
        track.append((x, y, scores.max()))
        if number % 10 == 0:
            anchor = x, y
            pattern = alpha * pattern + (1 - alpha) * patch(frame, x, y, template, template)
    return np.array(track)


def resize(image, size):
    def along_rows(values, length):
        positions = (np.arange(length) + 0.5) * values.shape[1] / length - 0.5
        return np.array([np.interp(positions, np.arange(len(row)), row) for row in values])

    return np.floor(np.round(along_rows(along_rows(image, size[0]).T, size[1]).T, 9) + 0.5)
