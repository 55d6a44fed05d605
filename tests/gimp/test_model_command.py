"""`seamfield model`, against a hub of its own on this machine."""

import hashlib
import os
import resource
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from hub import BYTES, ENDPOINT, PINNED, serve
from weights import FOLDER, WEIGHTS, needs_model, needs_runtime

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
        environment = {"XDG_DATA_HOME": home.parent, "HF_ENDPOINT": f"{ENDPOINT}/", **variables}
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
    assert model("install", "--from", FOLDER, variables={"SEAMFIELD_MODEL_DIR": chosen})[0] == 0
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
    ("missing", "404"), ("dropped", "has failed"), ("short", "cut short"), ("wrong", "damaged")])
def test_a_bad_download_is_named_and_changes_nothing(model, home, behaviour, cause):
    home.mkdir(parents=True)
    (home / WEIGHTS.name).write_text("as before")
    status, output = model("install", behaviour=behaviour)
    assert status == 1 and cause in output and PINNED in output
    assert [path.read_text() for path in home.iterdir()] == ["as before"]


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


@pytest.mark.parametrize("words", ["", "instal", "install now", "status --from x", "install --to"])
def test_a_wrong_command_line(model, hub, words):
    assert model(*words.split())[0] == 2 and not hub.requests
