"""A batch starts a graphics card only if that will pay. The dynamic linker tells whether anyone has
asked for the driver, so none needs to be there."""

import subprocess
from pathlib import Path

import numpy as np
import pytest
from command import BUILD, ENVIRONMENT, SOURCE, save

pytestmark = pytest.mark.skipif(not (BUILD / "tests/cuda-sim/races/libcuda.so.1").exists(),
                                reason="needs a build with CUDA")

COMMAND = ["seamfield", "distance", "--output-dir", "out", "in"]
SCRIPT = ["gimp-console", "--new-instance", "--no-interface", "--no-data", "--quit",
          "--batch-interpreter", "plug-in-script-fu-eval", "--batch",
          """(plug-in-seamfield-batch #:run-mode RUN-NONINTERACTIVE #:filter "distance"
                                      #:files '("in") #:options '("--output-dir" "out"))"""]


@pytest.mark.parametrize("caller, later, pays", [
    (COMMAND, 2, False), (COMMAND, 14, True), (SCRIPT, 14, True)], ids=["few", "many", "script"])
def test_card_is_started_if_it_pays(tmp_path, monkeypatch, caller, later, pays):
    """On one thread, a card is forecast to save about 0.11 s on the first picture."""
    monkeypatch.chdir(tmp_path)
    Path("gimprc").write_text((SOURCE / "scripts/gimprc").read_text() + "(num-processors 1)\n")
    save("in/a.png", np.pad(np.full((500, 500), 255, np.uint8), 1000))
    for number in range(later):
        save(f"in/b{number}.png")

    subprocess.run(caller, check=True, timeout=300, env={
        **ENVIRONMENT, "GIMP3_SYSCONFDIR": str(tmp_path), "BABL_LUT": "0", "LD_DEBUG": "libs",
        "OMP_NUM_THREADS": "1", "LD_DEBUG_OUTPUT": str(tmp_path / "linker")})

    assert len(list(Path("out").iterdir())) == 1 + later
    assert any("libcuda.so.1" in log.read_text() for log in Path().glob("linker.*")) == pays
