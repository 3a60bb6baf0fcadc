"""Pictures with known objects, and how well boxes match them."""

import cv2
import numpy as np
from program import photo, rows_of

COLUMNS = ("x", "y", "width", "height")
THREE_COINS = [(192, 30, 48, 43), (84, 108, 38, 37), (276, 239, 50, 50)]


def boxes_in(path):
    return [tuple(int(row[column]) for column in COLUMNS) for row in rows_of(path)]


def write_boxes(path, boxes_by_name):
    rows = [",".join(map(str, [name, *box])) for name, boxes in boxes_by_name.items() for box in boxes]
    path.write_text("\n".join(["filename,x,y,width,height", *rows]) + "\n")
    return path


def overlap(a, b):
    width = min(a[0] + a[2], b[0] + b[2]) - max(a[0], b[0])
    height = min(a[1] + a[3], b[1] + b[3]) - max(a[1], b[1])
    shared = max(width, 0) * max(height, 0)
    return shared / (a[2] * a[3] + b[2] * b[3] - shared)


def hits_and_false(found, known):
    hits = sum(any(overlap(box, each) >= 0.5 for each in found) for box in known)
    return hits, len(found) - hits


def arrows(seed):
    """Arrows that point up, among some that point down, on a photo. Returns the boxes of the first."""
    random = np.random.default_rng(seed)
    left, top = random.integers(0, 200, 2)
    picture = (photo("camera")[top : top + 180, left : left + 240] * 0.5 + 60).astype(np.uint8)
    shape = np.array([(0.5, 0), (1, 0.45), (0.65, 0.45), (0.65, 1), (0.35, 1), (0.35, 0.45), (0, 0.45)])
    boxes = []
    for place, is_up in enumerate(random.permutation([True] * 4 + [False] * 2)):
        height = int(random.integers(50, 76))
        width = height * 2 // 3
        x, y = (
            place % 3 * 80 + random.integers(3, 78 - width),
            place // 3 * 90 + random.integers(3, 88 - height),
        )
        corners = (shape if is_up else 1 - shape) * (width, height) + (x, y)
        cv2.fillPoly(picture, [corners.round().astype(int)], int(random.choice([10, 245])), cv2.LINE_AA)
        if is_up:
            boxes.append((int(x), int(y), width, height))
    return np.clip(picture + random.normal(0, 3, picture.shape), 0, 255).astype(np.uint8), boxes
