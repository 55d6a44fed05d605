"""`make install-user`, seen from a GIMP that knows nothing of the build folder."""

import os
import re
import subprocess
from pathlib import Path

import pytest

SOURCE = Path(os.environ["SOURCE_DIR"])
BUILD = Path(os.environ["BUILD_DIR"])
LANGUAGES = {"de_DE": "Distanzfeld", "es_ES": "Campo de _distancias", "fr_FR": "Champ de _distance"}
ASK = 'print(Gimp.get_pdb().lookup_procedure("plug-in-seamfield-distance").get_menu_label())'
LIVE = """gi.require_version("Gegl", "0.4"); from gi.repository import Gegl; Gegl.init(None)
print("Live:", Gegl.Operation.find_property("seamfield:distance-field", "padding").blurb)"""
PADDING = "Grow the layer by this many pixels"


def run(*command, **variables):
    environment = {"PATH": os.environ["PATH"], "BABL_LUT": "0", **variables}
    return subprocess.run(command, env=environment, check=True, text=True, capture_output=True)


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("a home")
    run("make", "-C", BUILD, "install-user", HOME=home)
    yield home
    run("make", "-C", BUILD, "uninstall-user", HOME=home)
    assert not [*home.rglob("*[sS]eamfield*")]


def test_folder_is_that_of_the_installed_gimp(tmp_path):
    later = tmp_path / "gimp-console"
    later.write_text("#!/bin/sh\necho GNU Image Manipulation Program version 3.2.6\n")
    later.chmod(0o755)
    run("make", "-C", BUILD, "install-user", HOME=tmp_path, PATH=f"{tmp_path}:{os.environ['PATH']}")
    assert (tmp_path / ".config/GIMP/3.2/plug-ins/seamfield/seamfield").is_file()


def test_upgrade_from_a_link_to_the_plug_in(tmp_path):
    """In version 0.1 the plug-in was also the command."""
    folder = tmp_path / "settings/plug-ins/seamfield"
    command = tmp_path / ".local/bin/seamfield"
    for each in (folder, command.parent):
        each.mkdir(parents=True)
    (folder / "seamfield").write_text("the old plug-in")
    command.symlink_to(folder / "seamfield")
    run("make", "-C", BUILD, "install-user", HOME=tmp_path, GIMP3_DIRECTORY=tmp_path / "settings")

    assert (folder / "seamfield").read_bytes() == (BUILD / "plugin/seamfield").read_bytes()
    assert command.read_bytes() == (BUILD / "seamfield").read_bytes()


def test_command_says_when_gimp_is_missing(home):
    command = [home / ".local/bin/seamfield", "distance", "--output-dir", home / "out",
               SOURCE / "tests/data/masks-1.xcf"]
    result = subprocess.run(command, env={"PATH": home, "HOME": home}, text=True,
                            capture_output=True)
    assert result.returncode == 1 and "gimp-console" in result.stderr


def test_check_program_is_installed(home):
    assert (home / ".local/share/man/man1/seamfield.1").is_file()
    assert "seamfield-check" in run(home / ".local/bin/seamfield-check", "--version").stdout


@pytest.mark.parametrize("locale", LANGUAGES)
def test_installed_plug_in_speaks(locale, home):
    name = f"{locale}.UTF-8"
    run("localedef", "-i", locale, "-f", "UTF-8", home / name)
    # GIMP remembers the labels until a plug-in changes.
    next(home.rglob("plug-ins/seamfield/seamfield")).touch()
    gimp = run("gimp-console", "-n", "-i", "-d", "-f", "--batch-interpreter=python-fu-eval",
               "-b", f"{ASK}\n{LIVE}", "--quit", HOME=home, LOCPATH=home, LANG=name)
    assert LANGUAGES[locale] in gimp.stdout

    padding = re.search("Live: (.*)", gimp.stdout)[1]
    usage = run(home / ".local/bin/seamfield", "distance", "--help", HOME=home, LOCPATH=home,
                LANG=name)
    assert PADDING not in padding and padding in " ".join(usage.stdout.split())


@pytest.mark.parametrize("locale", LANGUAGES)
def test_catalogue_is_complete(locale):
    run("make", "-C", BUILD, "po/seamfield.pot")
    comparison = run("msgcmp", SOURCE / f"po/{locale[:2]}.po", BUILD / "po/seamfield.pot")
    assert not comparison.stderr
