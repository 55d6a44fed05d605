"""Times the atlas of a font beside msdfgen, and how it grows with the number of ideographs.

FONT is a text font, whose printable ASCII and Latin-1 are made. msdfgen makes each of those glyphs
with a command of its own, as many at once as there are cores, at the size and place that Seamfield
has given it. It neither packs nor kerns. CJK_FONT has the first 7,000 unified ideographs.
"""

import argparse
import json
import os
import subprocess
import tempfile
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

RUNS, FIRST_IDEOGRAPH = 5, 0x4E00


def run(command: Sequence[object]) -> tuple[float, int]:
    """The seconds of processor time, and the peak bytes, of a command and its helpers."""
    process = subprocess.Popen([str(word) for word in command])
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{command[0]} has failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024


def timed(commands: Sequence[Sequence[object]], runs: int) -> tuple[float, float, int]:
    """The wall time, the processor time and the peak bytes of the fastest run."""
    results = []
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as lanes:
        for _ in range(runs):
            start = time.perf_counter()
            seconds, peaks = zip(*lanes.map(run, commands))
            results.append((time.perf_counter() - start, sum(seconds), max(peaks)))
    return min(results)


def make_atlas(program: str, folder: Path, runs: int, *words: object) -> tuple[float, float]:
    wall, busy, peak = timed([[program, "atlas", "--preset", "msdf", "--face", 0, "--quiet",
                               "--overwrite", "--output", folder / "font", *words]], runs)
    index = json.loads((folder / "font.json").read_text())
    boxes = {tuple(glyph["atlasBounds"].values()) for glyph in index["glyphs"]
             if "atlasBounds" in glyph}
    filled = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
    width, height = index["atlas"]["width"], index["atlas"]["height"]
    print(f"{len(index['glyphs'])} letters, {len(index['kerning'])} pairs: {wall:.3f} s "
          f"({busy:.3f} s of processor), {peak / 1e6:.0f} MB, "
          f"{width} × {height} filled by {filled / width / height:.1%}", flush=True)
    return wall, busy


def peer_commands(peer: str, font: Path, folder: Path) -> list[list[object]]:
    index = json.loads((folder / "font.json").read_text())
    commands = []
    for glyph in index["glyphs"]:
        if box := glyph.get("atlasBounds"):
            plane = glyph["planeBounds"]
            commands.append([
                peer, "msdf", "-font", font, glyph["unicode"], "-emnormalize",
                "-dimensions", box["right"] - box["left"], box["top"] - box["bottom"],
                "-pxrange", index["atlas"]["distanceRange"], "-scale", index["atlas"]["size"],
                "-translate", -plane["left"], -plane["bottom"],
                "-o", folder / f"{glyph['unicode']}.png"])
    return commands


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("font", type=Path)
    parser.add_argument("cjk_font", help="empty to leave it out")
    parser.add_argument("peer", help="msdfgen's command; empty to leave it out")
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        ours = make_atlas(arguments.program, folder, RUNS, arguments.font)
        if arguments.peer:
            wall, busy, _ = timed(peer_commands(arguments.peer, arguments.font, folder), RUNS)
            print(f"msdfgen: {wall:.3f} s ({busy:.3f} s of processor). "
                  f"Seamfield takes {ours[0] / wall:.0%} ({ours[1] / busy:.0%})")

        for count in (875, 1750, 3500, 7000) if arguments.cjk_font else ():
            text = "".join(map(chr, range(FIRST_IDEOGRAPH, FIRST_IDEOGRAPH + count)))
            (folder / "text").write_text(text, "utf-8")
            make_atlas(arguments.program, folder, 1, "--chars-from", folder / "text",
                       arguments.cjk_font)


if __name__ == "__main__":
    main()
