"""Our requirements leave Colab's packages alone, and find wheels on an Intel Mac."""

import sys
from pathlib import Path

import pytest
from packaging.requirements import Requirement

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib  # It comes with pytest.

PROJECT = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text("utf-8"))
EXTRAS = PROJECT["project"]["optional-dependencies"]
LINUX = {"sys_platform": "linux", "platform_machine": "x86_64"}
INTEL_MAC = {"sys_platform": "darwin", "platform_machine": "x86_64"}

# From pip-freeze.txt in googlecolab/backend-info. Replacing one would need a restart, and
# ipywidgets 8 has models that Colab's widget manager lacks.
COLAB = {
    "anywidget": "0.9.21",
    "ipykernel": "6.17.1",
    "ipython": "7.34.0",
    "ipywidgets": "7.7.1",
    "matplotlib": "3.10.0",
    "numba": "0.61.2",
    "numpy": "2.1.3",
    "pandas": "2.2.3",
    "pillow": "11.3.0",
    "psutil": "5.9.5",
    "scipy": "1.16.3",
    "traitlets": "5.7.1",
}


def admits(name, version, platform, *extras):
    lines = PROJECT["project"]["dependencies"] + [line for it in extras for line in EXTRAS[it]]
    return all(
        version in requirement.specifier
        for requirement in map(Requirement, lines)
        if requirement.name == name
        and (not requirement.marker or requirement.marker.evaluate(platform))
    )


@pytest.mark.parametrize(("name", "version"), COLAB.items())
def test_the_lab_leaves_colabs_version_in_place(name, version):
    assert admits(name, version, LINUX, "lab")


@pytest.mark.parametrize(
    ("name", "with_wheels", "without"),
    [
        ("argon2-cffi-bindings", "25.1.0", "26.1.0"),
        ("nbconvert", "7.17.2", "7.18.0"),  # 7.18 needs turbohtml, which has none.
        ("numba", "0.62.1", "0.63.0"),
    ],
)
def test_only_an_intel_mac_is_held_to_its_last_wheels(name, with_wheels, without):
    assert admits(name, with_wheels, INTEL_MAC, "lab", "all")
    assert not admits(name, without, INTEL_MAC, "lab", "all")
    assert admits(name, without, LINUX, "lab", "all")
