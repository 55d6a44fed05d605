"""`seamfield model`, against a hub of its own on this machine."""

import hashlib
import os
import re
import resource
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from command import ENVIRONMENT
from hub import BYTES, DROPPED_AFTER, ENDPOINT, PINNED, serve
from weights import FOLDER, OBJECT_WEIGHTS, WEIGHTS, needs_model, needs_object_model, needs_runtime

PLUG_IN_FOLDER = Path(os.environ["BUILD_DIR"], "stage/plug-ins/seamfield")


@pytest.fixture
def hub():
    with serve() as server:
        yield server


@pytest.fixture
def home(tmp_path):
    """Where the weights go. They are too large to leave behind."""
    yield tmp_path / "data/seamfield"
    shutil.rmtree(tmp_path)


@pytest.fixture
def start(hub, home):
    def start(*words, behaviour="good", folder=PLUG_IN_FOLDER, variables={}, **options):
        hub.behaviour = behaviour
        environment = {"XDG_DATA_HOME": home.parent, "XDG_CACHE_HOME": home.parents[1] / "cache",
                       "HF_ENDPOINT": f"{ENDPOINT}/", **variables}
        return subprocess.Popen([folder / "command/seamfield", "model", *words], env=environment,
                                text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                                **options)
    return start


@pytest.fixture
def model(start):
    def model(*words, **options):
        process = start(*words, **options)
        output = process.communicate(timeout=100)[0]
        return process.returncode, output
    return model


@needs_model
def test_install_status_and_remove(model, hub, home):
    status, output = model("install", behaviour="redirect")
    assert status == 0 and "ready" in output and "Schema" not in output
    assert [path.read_bytes() == WEIGHTS.read_bytes() for path in home.iterdir()] == [True]
    assert model("install")[0] == model("status")[0] == 0
    assert hub.requests == [PINNED, "/elsewhere"]

    os.truncate(home / WEIGHTS.name, 1000)
    status, output = model("status")
    assert status == 1 and "cut short" in output and "seamfield model install" in output
    assert model("remove")[0] == 0 and not [*home.iterdir()]


@needs_object_model
def test_the_model_for_objects_is_a_download_of_its_own(model, hub, home):
    assert model("install", "objects")[0] == 1
    assert hub.requests == ["/facebook/sam2.1-hiera-tiny/resolve/"
                            "de431c4043854a71d8101e17995dfe596bf101a5/model.safetensors"]
    status, output = model("install", "objects", "--from", FOLDER)
    assert status == 0 and "ready" in output and model("status")[0] == 1
    assert [path.name for path in home.iterdir()] == [OBJECT_WEIGHTS.name]


@needs_model
def test_the_file_that_a_release_has_installed_still_serves(model, hub, tmp_path, home):
    """Its name, its place and its bytes are spelt out here, since users have it on their disks."""
    assert hashlib.sha256(WEIGHTS.read_bytes()).hexdigest() == (
        "ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1")
    stored = tmp_path / "data/seamfield/model.safetensors"
    home.mkdir(parents=True)
    shutil.copy(WEIGHTS, stored)
    status, output = model("status")
    assert status == 0 and str(stored) in output
    assert model("install")[0] == 0 and not hub.requests


@needs_model
def test_install_from_a_folder_into_the_chosen_one(model, hub, home):
    chosen = home.parent / "a föl der"
    assert model("install", "subjects", "--from", FOLDER,
                 variables={"SEAMFIELD_MODEL_DIR": chosen})[0] == 0
    assert (chosen / WEIGHTS.name).stat().st_size == BYTES
    assert not hub.requests and not home.exists()


@needs_model
def test_weights_beside_the_plug_in_serve_and_stay(model, tmp_path):
    shutil.copytree(PLUG_IN_FOLDER / "command", tmp_path / "command")
    (tmp_path / WEIGHTS.name).symlink_to(WEIGHTS)
    assert model("remove", folder=tmp_path)[0] == model("status", folder=tmp_path)[0] == 0


@needs_runtime
def test_nothing_is_downloaded_unasked(model, hub):
    status, output = model("status")
    assert status == 1 and "not installed" in output and "seamfield model install" in output
    assert not hub.requests


@pytest.mark.parametrize("behaviour, cause", [
    ("missing", "404"), ("short", "cut short"), ("wrong", "damaged")])
def test_a_bad_download_is_named_and_changes_nothing(model, home, behaviour, cause):
    home.mkdir(parents=True)
    (home / WEIGHTS.name).write_text("as before")
    status, output = model("install", behaviour=behaviour)
    assert status == 1 and cause in output and PINNED in output
    assert [path.read_text() for path in home.iterdir()] == ["as before"]


@needs_model
def test_it_waits_as_the_hub_says(model, hub):
    hub.first = [(429, {"RateLimit": '"resolvers";r=0;t=2'}), (503, {"Retry_After": 1}), (502, {})]
    status, output = model("install")
    assert status == 0 and re.findall(r"again in (\d+) s", output) == ["3", "1", "4"]


@pytest.mark.parametrize("answers", [
    [(503, {"Retry_After": 1})] * 6, [(429, {"RateLimit": '"resolvers";r=0;t=86400'})]])
def test_it_does_not_wait_for_ever(model, hub, answers):
    hub.first = list(answers)
    status, output = model("install")
    assert status == 1 and str(answers[0][0]) in output and len(hub.requests) == len(answers)


def test_a_pause_can_be_interrupted(start):
    with start("install", behaviour=(429, {"Retry_After": 500})) as process:
        assert any("again in 500 s" in line for line in process.stdout)
        process.terminate()
        assert process.wait(60) == -signal.SIGTERM


@needs_model
@pytest.mark.parametrize("behaviour", ["redirect", "without ranges"])
def test_a_cut_download_is_resumed_at_once_and_by_the_next_run(model, hub, home, behaviour):
    hub.first = ["dropped", "dropped", "missing"]
    assert model("install")[0] == 1 and not (home / WEIGHTS.name).exists()
    assert model("install", behaviour=behaviour)[0] == 0
    assert hub.ranges[:4] == [None, *(f"bytes={n * DROPPED_AFTER}-" for n in (1, 2, 2))]
    assert None not in hub.ranges[1:]
    assert [path.read_bytes() == WEIGHTS.read_bytes() for path in home.iterdir()] == [True]


@needs_model
def test_a_wrong_part_is_dropped(model, hub, home):
    home.mkdir(parents=True)
    (home / f"{WEIGHTS.name}.part").write_bytes(bytes(10))
    assert model("install")[0] == 0 and hub.ranges == ["bytes=10-", None]


def test_a_folder_without_the_file(model, home, tmp_path):
    status, output = model("install", "--from", tmp_path)
    assert status == 1 and str(tmp_path / WEIGHTS.name) in output and not [*home.iterdir()]


def test_no_room(model, home):
    def limit_files():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))

    status, output = model("install", behaviour="short", preexec_fn=limit_files)
    assert status == 1 and "File too large" in output and not [*home.iterdir()]


def test_one_installer_at_a_time_and_an_interruption_leaves_nothing(start, model, hub, home):
    with start("install", behaviour="silent") as first:
        assert hub.was_asked.wait(60)
        status, output = model("install")
        first.terminate()
    assert status == 1 and "Another program" in output
    assert first.returncode == -signal.SIGTERM and not [*home.iterdir()]


@pytest.mark.parametrize("words", ["", "instal", "install now", "install subjects now",
                                   "status --from x", "install --to"])
def test_a_wrong_command_line(model, hub, words):
    assert model(*words.split())[0] == 2 and not hub.requests


@needs_model
def test_a_file_that_was_sound_is_checked_again_once_it_has_changed(model, home, tmp_path):
    """Even if it has kept its size and its date, and not only by `status`."""
    assert model("install", "--from", FOLDER)[0] == 0
    stored, before = home / WEIGHTS.name, (home / WEIGHTS.name).stat()
    with stored.open("r+b") as file:
        file.seek(50000001)
        file.write(bytes([WEIGHTS.read_bytes()[50000001] ^ 1]))
    os.utime(stored, ns=(before.st_atime_ns, before.st_mtime_ns))

    picture = Path(os.environ["SOURCE_DIR"], "tests/data/camera.png")
    result = subprocess.run(
        [PLUG_IN_FOLDER / "command/seamfield", "reframe", "--size", "40x50", picture,
         "--output-dir", tmp_path / "out"], capture_output=True, text=True,
        env={**ENVIRONMENT, "SEAMFIELD_MODEL_DIR": home, "XDG_CACHE_HOME": tmp_path / "cache"})
    assert "damaged" in result.stderr
    assert "damaged" in model("status")[1]
