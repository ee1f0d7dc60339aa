"""The README and docs/ are true: examples run, links lead somewhere, tables match the code."""

import doctest
import inspect
import pydoc
import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from coinrush_widget import (
    Game,
    GameConfig,
    actions,
    lab,
)
from coinrush_widget.rush.config import FIELD_NAMES, JSON_NAMES, RULES, TABLES, Switch
from tests.lab.test_public_names import MEMBERS
from tests.test_public_api import CLASSES, MODULES

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
FENCE = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.MULTILINE | re.DOTALL)


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page, *languages):
    return [(kind, code) for kind, code in FENCE.findall(read(page)) if kind in languages]


def table_under(page, heading):
    """The cells of the first table after `heading`, without its header or code quotes."""
    table = re.search(r"(^\|.*\n)+", read(page).partition(f"# {heading}\n")[2], re.MULTILINE)[0]
    rows = table.replace("`", "").splitlines()[2:]
    return [[cell.strip() for cell in row.split("|")[1:-1]] for row in rows]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", read(page)), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "python", "pycon")], ids=lambda page: page.name
)
def test_examples_run_in_order_and_print_what_they_show(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for kind, code in blocks(page, "python", "pycon"):
        if kind == "python":
            exec(compile(textwrap.dedent(code), page.name, "exec"), names)
            continue
        session = doctest.DocTestParser().get_doctest(code, names, page.name, str(page), 0)
        assert doctest.DocTestRunner(verbose=False).run(session, clear_globs=False).failed == 0
        names = session.globs
    assert names


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", ROOT / "CHANGELOG.md"], ids=lambda it: it.name
)
def test_links_lead_somewhere(page):
    """Building the site checks those of docs/."""
    broken = []
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", FENCE.sub("", read(page))):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    assert broken == []


def test_the_readme_lists_every_page():
    listed = set(re.findall(r"\(docs/([\w-]+\.md)\)", read("README.md")))
    assert listed >= {page.name for page in ROOT.glob("docs/*.md")}


def test_the_config_table_agrees_with_the_declaration():
    colors, *numbers = table_under("docs/rules.md", "Config")
    assert colors[:3] == ["tier_colors", "tierColors", " ".join(GameConfig().tier_colors)]
    assert numbers == [
        [name, JSON_NAMES[name], str(getattr(GameConfig, name)), values_of(it), it.help]
        for name, it in RULES.items()
        if name not in TABLES
    ]
    own_rules = [row[:2] for row in table_under("docs/rules.md", "Own rules")]
    assert own_rules == [[name, JSON_NAMES[name]] for name in TABLES]


def values_of(field):
    return "True or False" if isinstance(field, Switch) else f"{field.low} to {field.high}"


def test_the_site_builds_and_its_reference_has_every_public_name(tmp_path):
    shutil.copy(ROOT / "mkdocs.yml", tmp_path)
    for folder in "docs", "coinrush_widget":
        shutil.copytree(
            ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__")
        )
    subprocess.run(
        [sys.executable, "-m", "zensical", "build", "--strict"], cwd=tmp_path, check=True
    )
    text = "".join(it.read_text(encoding="utf-8") for it in tmp_path.glob("dist/docs/api/*.html"))
    entries = {it.rpartition(".")[2] for it in re.findall(r'id="(coinrush_widget[\w.]+)"', text)}
    assert {name for module in [*MODULES, lab] for name in module.__all__} - entries == set()
    members = " ".join([*CLASSES.values(), *MEMBERS.values()]).split()
    named = set(re.findall(r"<code>(?:<[^>]+>)*(\w+)", text))
    assert set(members) - entries - named == set()


def test_help_shows_each_config_field_with_its_default_and_range():
    parameters = inspect.signature(GameConfig).parameters
    assert (tuple(parameters), parameters["merge_threshold"].default) == (FIELD_NAMES, 10)
    shown = pydoc.render_doc(GameConfig, renderer=pydoc.plaintext)
    assert "merge_threshold: Equal coins in a row that merge. 5 to 15; default 10." in shown


def test_the_shuffles_worked_cases():
    cases = table_under("docs/rules.md", "Shuffling")
    for before, after, score in cases:
        game = Game(
            GameConfig(merge_threshold=5, slot_capacity=8, starting_slots=3), slots=tray(before)
        )
        game._play(actions.Shuffle())
        assert (game.snapshot()["slots"][:3], game.score) == (tray(after), int(score))
    assert len(cases) >= 4


def test_the_chains_worked_cases():
    cases = table_under("docs/rules.md", "Resolving")
    for mechanic, before, after, score in cases:
        fields = {} if mechanic == "standard" else eval(f"dict({mechanic})")
        game = Game(GameConfig(merge_threshold=5, **fields), slots=tray(before))
        game.move(1, 0)
        assert (game.snapshot()["slots"][: len(tray(after))], game.score) == (
            tray(after),
            int(score),
        )
    assert len(cases) >= 4


def tray(text):
    return [[int(tier) for tier in slot.strip("-")] for slot in text.split()]


def test_the_example_record_opens(tmp_path):
    ((_, record),) = blocks("docs/formats.md", "json")
    (tmp_path / "game.json").write_text(record)
    game = Game.load(tmp_path / "game.json")
    assert (game.seed, len(game.actions), game.can_redo) == (7, 3, True)
