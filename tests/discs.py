"""A picture that can be framed in more than one way."""

import numpy as np


def two_discs():
    """400 by 100: a red disc and a smaller yellow one, far apart on rough grass."""
    rows, columns = np.indices((100, 400))
    pixels = np.random.default_rng(0).integers(0, 50, (100, 400, 3), np.uint8)
    pixels += np.uint8([30, 90, 40])
    pixels[np.hypot(columns - 80, rows - 50) < 32] = 230, 30, 30
    pixels[np.hypot(columns - 320, rows - 50) < 28] = 240, 220, 30
    return pixels
