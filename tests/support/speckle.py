"""Clips of moving ultrasound speckle whose motion is known.

Scatterers move with the tissue, and each frame is the log-compressed envelope of their echoes. The pulse does
not deform with them, so the speckle changes under strain as it does in a scanner.
"""

from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

Places = NDArray[np.complex128]  # x + iy, in px
Motion = Callable[[Places, int], Places]  # from places in frame 0 to those in a frame


def speckle_clip(
    motion: Motion,
    frames: int,
    size: int,
    *,
    echo: Callable[[Places], NDArray[np.float64]] | None = None,
    grain: tuple[float, float] = (2.2, 1.3),
    renewal: float = 0.01,
    noise: float = 0.08,
    margin: int = 30,
    seed: int = 0,
) -> NDArray[np.uint8]:
    """Square frames.

    `echo` is the tissue's amplitude, `grain` the pulse's standard deviation in x and y, and `renewal` the
    share of the echoes' power that is new in each frame. Tissue reaches `margin` px beyond frame 0.
    """
    random = np.random.default_rng(seed)

    def gaussian(count: int) -> Places:
        return random.normal(size=count) + 1j * random.normal(size=count)

    count = (size + 2 * margin) ** 2 // 2
    start = random.uniform(-margin, size + margin, count) + 1j * random.uniform(-margin, size + margin, count)
    amplitude = echo(start) if echo else 1.0
    echoes = gaussian(count)
    clip = []
    for frame in range(frames):
        field = _scatter(motion(start, frame), amplitude * echoes, size)
        field += noise * gaussian(size * size).reshape(size, size)
        parts = [
            cv2.GaussianBlur(part, (0, 0), grain[0], sigmaY=grain[1]) for part in (field.real, field.imag)
        ]
        envelope = np.hypot(*parts) * np.sqrt(4 * np.pi * grain[0] * grain[1])
        clip.append(np.clip(200 + 100 * np.log10(envelope + 1e-6), 0, 255))
        echoes = np.sqrt(1 - renewal) * echoes + np.sqrt(renewal) * gaussian(count)
    return np.array(clip).round().astype(np.uint8)


def _scatter(places: Places, echoes: Places, size: int) -> Places:
    """Shares each echo among the four pixels around it."""
    field = np.zeros(size * size, complex)
    for right, down in (0, 0), (1, 0), (0, 1), (1, 1):
        x, y = np.floor(places.real) + right, np.floor(places.imag) + down
        inside = (x >= 0) & (x < size) & (y >= 0) & (y < size)
        shares = (echoes * (1 - abs(places.real - x)) * (1 - abs(places.imag - y)))[inside]
        pixels = (y * size + x)[inside].astype(int)
        field += np.bincount(pixels, shares.real, size * size)
        field += 1j * np.bincount(pixels, shares.imag, size * size)
    return field.reshape(size, size)


@dataclass(frozen=True)
class Heart:
    """A ring of wall that contracts, keeps its area, twists and sways. Angles are in radians."""

    size: int = 320
    inner: float = 62
    outer: float = 100
    period: int = 24  # frames
    shortening: float = 0.25
    twist: float = 0.1
    sway: complex = 4 + 3j
    still_at: float | None = None  # the middle of a stretch of about 80 degrees that does not contract
    silent_at: float | None = None  # the middle of a sector of 50 degrees that gives no echo

    @property
    def centre(self) -> complex:
        return self.size / 2 * (1 + 1j)

    def ring(self, radius: float, count: int) -> Places:
        return self.centre + radius * np.exp(2j * np.pi * np.arange(count) / count)

    def walls(self) -> dict[str, Places]:
        return {"endo": self.ring(self.inner + 2, 20), "epi": self.ring(self.outer - 2, 31)}

    def move(self, places: Places, frame: int) -> Places:
        phase = np.sin(np.pi * frame / self.period) ** 2
        arm = places - self.centre
        radius = abs(arm)
        shortening = self.shortening * phase * np.ones_like(radius)
        if self.still_at is not None:
            shortening *= 1 - np.exp(-((np.angle(arm * np.exp(-1j * self.still_at)) / 0.7) ** 4))
        lost_area = (1 - (1 - shortening) ** 2) * np.minimum(radius, self.inner) ** 2
        moved = arm * np.sqrt(1 - lost_area / radius**2) * np.exp(1j * self.twist * phase)
        attached = np.exp(-((np.maximum(radius - self.outer, 0) / 40) ** 2))
        return np.asarray(places + attached * (moved - arm + self.sway * phase))

    def echo(self, places: Places) -> NDArray[np.float64]:
        arm = places - self.centre
        amplitude = np.select([abs(arm) < self.inner, abs(arm) < self.outer], [0.06, 1.0], 0.35)
        if self.silent_at is not None:
            amplitude[abs(np.angle(arm * np.exp(-1j * self.silent_at))) < np.radians(25)] = 0
        return amplitude
