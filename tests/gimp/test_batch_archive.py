"""Files that other programs have packed, annotated or added to, as an archive holds them."""

import struct
from pathlib import Path

import pytest
from command import complaints, noise, save, seamfield, tool

SHRINK = "reframe --width 75% --height 75% --detector color"
VIDEO = b"\0\0\0\x18ftypmp42" + noise(20000).tobytes()


@pytest.fixture(autouse=True)
def in_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()


def append(source, target, more=VIDEO):
    Path(target).write_bytes(Path(source).read_bytes() + more)


def save_with_segment(path, marker, data):
    save(path)
    file = Path(path).read_bytes()
    Path(path).write_bytes(file[:20] + struct.pack(">HH", marker, len(data) + 2) + data + file[20:])


def check_in_place(refusals):
    """Those files stay as they are, each for the part that is named. The others are replaced."""
    before = {path: path.read_bytes() for path in Path("in").iterdir()}
    said = complaints(seamfield(f"{SHRINK} --in-place in", status=1))
    assert sorted(said) == sorted(refusals)
    for path, old in before.items():
        assert (path.read_bytes() == old) == (str(path) in refusals)
    for name, part in refusals.items():
        assert part in said[name]


def test_jpeg_xl_answers_for_the_jpeg_in_it_and_for_what_follows():
    save("plain.jpg")
    append("plain.jpg", "motion.jpg")
    save_with_segment("comment.jpg", 0xfffe, b"Grandmother")
    tool("exiftool -IPTC:Keywords=harbour -o keywords.jpg plain.jpg")
    for name in "plain", "motion", "comment", "keywords":
        tool(f"cjxl {name}.jpg in/{name}.jxl")
    save("bare.png")
    tool("cjxl bare.png in/bare.jxl")
    append("in/bare.jxl", "in/followed.jxl")

    check_in_place({"in/motion.jxl": "a video", "in/followed.jxl": "a video",
                    "in/comment.jxl": "the comment", "in/keywords.jxl": "IPTC"})
