"""Usage: bench-packing.py BUILD_DIR

Whole runs of `seamfield atlas --preset sprites --trim` on a grid of different sprites, whose sides
are 8 to 32 pixels at random: the processor's time for each sprite, and how much of
the sheets the sprites fill with their borders.
"""

import json
import os
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

CELL, COLUMNS = 32, 100


def draw_grid(count: int) -> None:
    random = np.random.default_rng(0)
    grid = np.zeros((-(-count // COLUMNS) * CELL, COLUMNS * CELL, 4), np.uint8)
    for number in range(count):
        top, left = CELL * np.array(divmod(number, COLUMNS))
        width, height = random.integers(8, CELL + 1, 2)
        grid[top:top + height, left:left + width] = (number % 256, number // 256, 0, 255)
    Image.fromarray(grid).save("grid.png")


def fill_of(indices: list[Path]) -> float:
    used = area = 0
    for index in (json.loads(path.read_text()) for path in indices):
        frames = [entry["frame"] for entry in index["frames"].values()]
        used += sum((frame["w"] + 2) * (frame["h"] + 2) for frame in frames)
        area += index["meta"]["size"]["w"] * index["meta"]["size"]["h"]
    return used / area


def main(build: str) -> None:
    seamfield = str(Path(build).resolve() / "seamfield")

    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        print(f"{'Sprites':>8}{'Sheets':>8}{'ms each':>9}{'Fill':>7}")
        for count, size in (191, 4096), (1750, 4096), (7000, 4096), (28000, 4096), (7000, 512):
            draw_grid(count)
            options = (f"seamfield atlas --preset sprites --trim --cell-width {CELL} --cell-height "
                       f"{CELL} --max-size {size} --quiet --overwrite --output sheet grid.png")
            _, status, usage = os.wait4(os.posix_spawn(seamfield, options.split(), os.environ), 0)
            assert status == 0
            indices = list(Path().glob("sheet*.json"))
            print(f"{count:8}{len(indices):8}{1e3 * (usage.ru_utime + usage.ru_stime) / count:9.2f}"
                  f"{fill_of(indices):7.1%}")


if __name__ == "__main__":
    main(*sys.argv[1:])
