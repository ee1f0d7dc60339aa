"""What a user installs: the sdist, and the wheel that is built from it."""

import importlib.metadata
import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parent.parent
SOURCES = "coinrush_widget", "js", "notebooks"
TOP_FILES = "pyproject.toml", "hatch_build.py", "README.md", "LICENSE", ".gitignore"
BUNDLES = (
    "loader",
    "rush",
    "review",
    "panel",
    "feel",
    "tables",
    "forecast",
    "lens",
    "tour",
    "site/play",
    "site/kernel",
)
SHIPPED = {
    "coinrush_widget/py.typed",
    "coinrush_widget/rush/bots/general.master",
    "coinrush_widget/tour/cities/beijing.json",
    *(f"coinrush_widget/static/{name}.js" for name in BUNDLES),
    *(f"coinrush_widget/static/notebooks/{it.name}" for it in ROOT.glob("notebooks/*.ipynb")),
}


def run(*command, cwd):
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def dist(tmp_path_factory):
    """Built from a copy that has no bundle yet, so the build hook must make it."""
    source = tmp_path_factory.mktemp("source")
    generated = shutil.ignore_patterns("static", "node_modules", "__pycache__")
    for name in SOURCES:
        shutil.copytree(ROOT / name, source / name, ignore=generated)
    for name in TOP_FILES:
        shutil.copy(ROOT / name, source)
    shutil.copytree(ROOT / "js/node_modules", source / "js/node_modules", symlinks=True)
    run(sys.executable, "-m", "build", "--no-isolation", cwd=source)
    return source / "dist"


@pytest.fixture(scope="module")
def unpacked(dist, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    (wheel,) = dist.glob("*-py3-none-any.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder)
    return folder


@pytest.fixture(scope="module")
def distribution(unpacked):
    (found,) = importlib.metadata.distributions(path=[str(unpacked)])
    return found


def base_dependencies(distribution, found):
    """Everything that pip would install with `distribution`, given no extra."""
    for requirement in map(Requirement, distribution.requires or []):
        name = canonicalize_name(requirement.name)
        applies = not requirement.marker or requirement.marker.evaluate({"extra": ""})
        if applies and name not in found:
            found[name] = importlib.metadata.distribution(name)
            base_dependencies(found[name], found)
    return found


def run_with_only(folders, code, cwd):
    """Without site-packages, and so without the checkout and the development tools."""
    prelude = f"import sys; sys.path += {[str(folder) for folder in folders]}\n"
    return run(sys.executable, "-I", "-S", "-c", prelude + code, cwd=cwd)


def test_the_sdist_holds_the_bundle_and_its_sources(dist):
    (sdist,) = dist.glob("*.tar.gz")
    with tarfile.open(sdist) as archive:
        names = {name.partition("/")[2] for name in archive.getnames()}
    assert names >= SHIPPED | {"LICENSE", "hatch_build.py", "js/package-lock.json"}
    assert [name for name in names if "node_modules" in name] == []


def test_the_wheel_holds_the_package_and_nothing_else(distribution):
    names = {path.as_posix() for path in distribution.files}
    assert names >= SHIPPED
    assert {name.split("/")[0] for name in names if ".dist-info/" not in name} == {
        "coinrush_widget"
    }


def test_the_wheel_declares_its_command_and_terms(distribution):
    assert distribution.entry_points["coinrush"].value == "coinrush_widget.cli:main"
    assert distribution.metadata["License-Expression"] == "MIT"
    assert distribution.metadata["Requires-Python"] == ">=3.10"


def test_the_boards_bundle_is_under_700_kb(unpacked):
    assert 0 < (unpacked / "coinrush_widget/static/rush.js").stat().st_size < 620_000


@pytest.mark.parametrize(
    "use", ["from coinrush_widget import lab", "Game().history()", "bots.planner(Game())"]
)
def test_without_the_extra_the_lab_says_what_to_install(use, unpacked, tmp_path):
    code = (
        f"from coinrush_widget import Game, bots\ntry: {use}\nexcept ImportError as it: print(it)"
    )
    assert 'pip install ".[lab]"' in run_with_only([unpacked], code, tmp_path)


def test_the_engine_needs_only_the_standard_library(unpacked, tmp_path):
    code = "from coinrush_widget import Game; g = Game(slots=[[1] * 9, [1]]); g.move(1, 0)\n"
    assert run_with_only([unpacked], code + "print(g.score)", tmp_path) == "100\n"


def test_the_wheel_plays_with_only_its_base_dependencies(unpacked, distribution, tmp_path):
    dependencies = base_dependencies(distribution, {})
    assert not dependencies.keys() & {"jupyterlab", "numpy"}
    site = tmp_path / "site"
    site.mkdir()
    for dependency in dependencies.values():
        for top in {path.parts[0] for path in dependency.files} - {"..", "__pycache__"}:
            (site / top).symlink_to(dependency.locate_file(top))

    code = """
from pathlib import Path
from coinrush_widget import CityTour, Game, LensHunt, Playground, Replay, best_score, cli

assert (len(CityTour().tour.cities), LensHunt().level) == (6, 1)
board = Playground(Game(slots=[[1] * 9, [1]])).board
board.move(1, 0)
cli.update_copies(cli.NOTEBOOKS, Path("copied"))
print(board.score, Replay(board.game, step=1).step, best_score(), cli.__file__)
"""
    printed = run_with_only([unpacked, site], code, tmp_path)
    assert printed == f"100 1 0 {unpacked / 'coinrush_widget' / 'cli.py'}\n"
    assert (tmp_path / "copied" / "play.ipynb").is_file()
