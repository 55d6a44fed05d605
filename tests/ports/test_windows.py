"""The folder that the zip for Windows holds, under Wine. gimp-windows.c stands in for GIMP.
The libraries of the formats are traps there, so each file has a format that only GIMP reads."""

import os
import shutil
import subprocess
import time
from pathlib import Path

import pytest

SOURCE = Path(os.environ["SOURCE_DIR"])
PORTS = Path(os.environ["BUILD_DIR"])
BUILD = PORTS / "windows-plug-in"
KERNELS = PORTS.parent / "kernels"
MODEL = Path(os.environ["SEAMFIELD_TEST_MODEL_DIR"], "model.safetensors")
PSD = b"8BPS\0\1\0\0\0\0\0\0"
RESIZE = ["resize", "--aspect", "1:1"]
NAMES = ["Ελλάδα.bmp", "фото 1.bmp", "写真.bmp", "صورة.bmp", "🙂.bmp"]

pytestmark = pytest.mark.skipif(not BUILD.exists(), reason="the plug-in was not built")


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """Only GLib and the stand-in are on the PATH, as GIMP's folder would be."""
    folder = tmp_path_factory.mktemp("plug-ins") / "Пользователь" / "seamfield"
    gimp = tmp_path_factory.mktemp("gimp")
    compilers = [
        Path(subprocess.check_output(["x86_64-w64-mingw32-gcc", f"-print-file-name={name}"],
                                     text=True)).parent
        for name in ("libgomp-1.dll", "libwinpthread-1.dll", "zlib1.dll")]
    subprocess.run([SOURCE / "packaging/msys2/gather", BUILD, folder, *compilers], check=True)

    shutil.copytree(PORTS / "windows-libraries/bin", gimp, dirs_exist_ok=True)
    for file in (BUILD / "tests/ports/gimp-console.exe", compilers[2] / "zlib1.dll",
                 *folder.glob("lib*.dll")):
        shutil.copy(file, gimp)
    os.environ["WINEPATH"] = f"Z:{gimp}"
    return folder


@pytest.fixture(autouse=True)
def seamfield(installed, tmp_path, monkeypatch):
    """Runs the command in an empty folder, and returns what it has printed."""
    def run(*words, status=0, stdin=""):
        # Wine cannot peek into a pipe from Linux, as GLib would.
        Path("stdin").write_text(stdin)
        with open("stdin") as file:
            result = subprocess.run(["wine", installed / "command/seamfield.exe", *words],
                                    stdin=file, capture_output=True, text=True, timeout=300)
        assert result.returncode == status, result.stdout + result.stderr
        return result.stdout + result.stderr

    monkeypatch.chdir(tmp_path)
    return run


def pictures(folder, names=NAMES):
    Path(folder).mkdir(exist_ok=True)
    for name in names:
        Path(folder, name).write_bytes(PSD + name.encode())
    return contents(folder)


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


@pytest.mark.parametrize("words, stdin", [
    (["写真集"], ""),
    (["写真集\\*.bmp"], ""),
    ([f"写真集/{name}" for name in NAMES], ""),
    (["-"], "".join(f"写真集\\{name}\r\n" for name in NAMES)),
], ids=["folder", "pattern", "names", "list"])
def test_names_in_any_script(seamfield, words, stdin):
    expected = pictures("写真集")
    output = seamfield(*RESIZE, "--output-dir", "вывод", *words, stdin=stdin)
    assert contents("вывод") == expected
    assert all(f"copied {name}\n" in output for name in NAMES)


def test_pictures_are_told_by_name_or_by_content(seamfield):
    expected = pictures("in", ["a.tga", "b.XCF", "c.nef", "no extension"])
    Path("in/README").write_text("no picture")
    seamfield(*RESIZE, "--output-dir", "out", "in")
    assert contents("out") == expected


def test_an_input_is_known_by_any_path(seamfield):
    expected = pictures("in")
    output = seamfield(*RESIZE, "--overwrite", "--output-dir", "IN/../in", "in", status=1)
    assert output.count("would replace the input") == len(NAMES)

    seamfield(*RESIZE, "--in-place", "in")
    assert contents("in") == expected


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def test_a_staging_folder_is_locked_until_the_command_ends(seamfield, installed):
    pictures("in", ["hang.bmp"])
    words = [*RESIZE, "--output-dir", "out", "in"]
    command = subprocess.Popen(["wine", installed / "command/seamfield.exe", *words])
    wait_until(lambda: list(Path().glob("out/*/result")) or command.poll() is not None)
    assert "Another run is writing" in seamfield(*words, status=1)

    # The lock goes with the plug-in, which is the command's grandchild.
    command.kill()
    command.wait()
    wait_until(lambda: not list(Path("out").glob("*.lock")))


@pytest.mark.skipif(not MODEL.exists(), reason="no model")
def test_the_model_is_installed(seamfield, monkeypatch):
    monkeypatch.setenv("SEAMFIELD_MODEL_DIR", "模型")
    assert "模型\\model.safetensors" in seamfield("model", "install", "--from", f"Z:{MODEL.parent}")
    assert contents("模型") == {MODEL.name: MODEL.read_bytes()}


def test_the_live_filter_is_put_where_gegl_looks(installed, wine):
    subprocess.run(["wine", "cmd", "/c", "install-live-filter.cmd"], cwd=installed, check=True)
    [module] = wine.glob("drive_c/users/*/AppData/Local/gegl-0.4/plug-ins/*.dll")
    assert (module.parent / "locale/de/LC_MESSAGES/seamfield.mo").exists()
    assert "gegl_module_register" in subprocess.check_output(["objdump", "-p", module], text=True)


@pytest.mark.skipif(not KERNELS.exists(), reason="no CUDA")
def test_ready_fatbins_and_the_driver(installed, wine):
    program = installed / "command/seamfield-check.exe"
    fatbins = list(KERNELS.rglob("*.fatbin"))
    assert fatbins and all(fatbin.read_bytes() in program.read_bytes() for fatbin in fatbins)

    def report_with_driver_in(folder):
        driver = shutil.copy(PORTS / "windows-libraries/bin/absent.dll", f"{folder}/nvcuda.dll")
        report = subprocess.check_output(["wine", program, "carve", "--inputs", "1"], text=True)
        os.remove(driver)
        return report

    assert "No NVIDIA driver" in report_with_driver_in(".")
    assert "too old" in report_with_driver_in(wine / "drive_c/windows/system32")
