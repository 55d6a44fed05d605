"""What scripts were written against keeps working. tests/data/release-N describes each
release. Later ones may widen a range, and add to the end of a list."""

import enum
import json
import os
from pathlib import Path

import pytest
from helpers import Gegl, Gimp

DESCRIPTIONS = Path(os.environ["SOURCE_DIR"], "tests/data").glob("release-*/interface.json")
RELEASES = {path.parent.name: json.loads(path.read_text()) for path in sorted(DESCRIPTIONS)}

# The defaults that have changed on purpose. NEWS.md tells users of each.
NEW_DEFAULTS = {("plug-in-seamfield-resize", "method"): {"default": "reframe"},
                ("plug-in-seamfield-snap", "reach"): {"default": 0}}


def released_names(kind):
    return [(release, name) for release in RELEASES for name in RELEASES[release][kind]]


def members(value):
    """Later versions of PyGObject make it one of Python's own enumerations."""
    return type(value) if isinstance(value, enum.Enum) else value.__enum_values__.values()


def describe(spec):
    default = spec.get_default_value()
    description = {"name": spec.name, "type": spec.__gtype__.name, "default": default}
    if isinstance(default, Gegl.Color):
        description["default"] = list(default.get_rgba())
    elif default == "":  # which GIMP's cache of plug-ins turns into None
        description["default"] = None
    elif hasattr(spec, "minimum"):
        description["range"] = [spec.minimum, spec.maximum]
    elif hasattr(spec, "enum_class"):
        description["default"] = int(default)
        description["choices"] = [[int(value), value.value_nick] for value in members(default)]
    elif description["type"] == "GimpParamChoice":
        choice = Gimp.param_spec_choice_get_choice(spec)
        description["choices"] = [[choice.get_id(nick), nick] for nick in choice.list_nicks()]
    return description


def assert_serves(spec, released):
    now = describe(spec)
    for key in "name", "type", "default":
        assert now[key] == released[key]
    if "choices" in released:
        assert now["choices"][:len(released["choices"])] == released["choices"]
    if "range" in released:
        assert now["range"][0] <= released["range"][0] and now["range"][1] >= released["range"][1]


@pytest.mark.parametrize("release, name", released_names("procedures"))
@pytest.mark.parametrize("part", ["arguments", "return_values"])
def test_procedure(release, name, part):
    specs = getattr(Gimp.get_pdb().lookup_procedure(name), f"get_{part}")()
    for index, released in enumerate(RELEASES[release]["procedures"][name][part]):
        assert_serves(specs[index], released | NEW_DEFAULTS.get((name, released["name"]), {}))


@pytest.mark.parametrize("release, name", released_names("operations"))
def test_live_filter(release, name):
    specs = {spec.name: spec for spec in Gegl.Operation.list_properties(name)}
    for released in RELEASES[release]["operations"][name]:
        assert_serves(specs[released["name"]], released)
