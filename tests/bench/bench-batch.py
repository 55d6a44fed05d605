"""Usage: bench-batch.py BUILD_DIR LARGE SMALL [RUNS]

Whole runs of the seamfield command beside libvips's smart crop, each to 1080 x 1350: for nine JPEG
files of 5 to 20 megapixels from the folder LARGE, for thirty of 0.3 from SMALL, and
for one of those. Then an atlas of 500 SVG icons. Each figure is the best of RUNS (3).
"""

import math
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image

ICONS = 500


def photographs(folder: Path, least: float, most: float, count: int) -> list[Path]:
    """Copies of them in the current folder. If there are too few, each is taken several times."""
    found = [path for path in sorted(folder.rglob("*.jpg"))
             if least <= math.prod(Image.open(path).size) / 1e6 <= most]
    assert found, f"{folder} has no photograph of that size"
    return [Path(shutil.copy(found[i * len(found) // count], f"{count}-{i}.jpg"))
            for i in range(count)]


def draw_icon(path: Path, number: int) -> None:
    """A star of its own with a round hole, on the 24 pixels that most sets of icons have."""
    points = 2 * (3 + number % 9)
    corners = " ".join(
        f"{12 + radius * math.cos(angle):.2f},{12 + radius * math.sin(angle):.2f}"
        for i in range(points)
        for radius, angle in [(11 if i % 2 else 5 + number % 5, number + math.tau * i / points)])
    path.write_text('<svg xmlns="http://www.w3.org/2000/svg" width="24" height="24"><path '
                    f'fill-rule="evenodd" d="M{corners}z M9,12a3,3 0 1 0 0,-.01z"/></svg>')


def best_of(runs: int, *commands: list[object]) -> list[tuple[float, float]]:
    """Seconds on the clock and of the processor, for each command. They take turns, after one turn
    that fills the caches."""
    def measure(command: list[object]) -> tuple[float, float]:
        def used() -> float:
            return float(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]))
        start, before = time.monotonic(), used()
        subprocess.run(list(map(str, command)), check=True, capture_output=True)
        return time.monotonic() - start, used() - before

    turns = [[measure(command) for command in commands] for _ in range(1 + runs)][1:]
    return [(min(t[0] for t in times), min(t[1] for t in times)) for times in zip(*turns)]


def main(build: str, large: str, small: str, runs: str = "3") -> None:
    seamfield = Path(build).resolve() / "seamfield"
    sources = Path(large).resolve(), Path(small).resolve()

    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        nine, thirty = photographs(sources[0], 5, 20.5, 9), photographs(sources[1], 0.25, 0.35, 30)
        print(f"{'':<32}{'Seconds':>9}{'libvips':>9}{'Ratio':>7}{'Ratio of CPU time':>19}")
        for label, files, detectors in (("Nine large", nine, ["model", "color"]),
                                        ("Thirty small", thirty, ["model", "color"]),
                                        ("One small", thirty[:1], ["model"])):
            peer, *own = best_of(
                int(runs), ["vipsthumbnail", "--size", "1080x1350", "--smartcrop", "attention",
                            "--output", f"{folder}/vips-%s.jpg[Q=90]", *files],
                *([seamfield, "reframe", "--size", "1080x1350", "--detector", detector,
                   "--overwrite", "--output-dir", "out", *files] for detector in detectors))
            for detector, (seconds, used) in zip(detectors, own):
                print(f"{f'{label}, by {detector}':<32}{seconds:9.2f}{peer[0]:9.2f}"
                      f"{seconds / peer[0]:7.2f}{used / peer[1]:19.2f}")

        Path("icons").mkdir()
        for number in range(ICONS):
            draw_icon(Path(f"icons/{number}.svg"), number)
        (seconds, used), = best_of(int(runs), [seamfield, "atlas", "--preset", "mapbox",
                                               "--overwrite", "--output", "sprite", "icons"])
        print(f"An atlas of {ICONS} SVG icons: {1e3 * seconds / ICONS:.2f} ms each, "
              f"{1e3 * used / ICONS:.2f} ms of CPU time")


if __name__ == "__main__":
    main(*sys.argv[1:])
