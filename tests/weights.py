"""The model's weights, for the tests that ask for them. The others run without."""

import os
from contextlib import contextmanager
from pathlib import Path

import pytest

FOLDER = Path(os.environ.get("SEAMFIELD_TEST_MODEL_DIR", "/nonexistent"))
WEIGHTS = FOLDER / "model.safetensors"
OBJECT_WEIGHTS = FOLDER / "sam2.1-hiera-tiny.safetensors"
INSTALLED = Path(os.environ["SEAMFIELD_MODEL_DIR"], WEIGHTS.name)
HAS_RUNTIME = "-DHAVE_ONNXRUNTIME" in Path(os.environ["BUILD_DIR"], "Makefile").read_text()

needs_runtime = pytest.mark.skipif(not HAS_RUNTIME, reason="built without ONNX Runtime")
needs_model = pytest.mark.skipif(not (HAS_RUNTIME and WEIGHTS.exists()), reason="no model")
needs_object_model = pytest.mark.skipif(not (HAS_RUNTIME and OBJECT_WEIGHTS.exists()),
                                        reason="no model")


@contextmanager
def installed(weights=WEIGHTS):
    """Meanwhile the plug-in and the command have the model. It can decorate a test too."""
    link = INSTALLED.with_name(weights.name)
    link.symlink_to(weights)
    try:
        yield
    finally:
        link.unlink()
