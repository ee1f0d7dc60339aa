"""Write what follows from declarations in Python. Run: python -m scripts.generate_types

The views' types follow from their sessions, and the board's keywords and traits from `GameConfig`.
The results are committed, for editors to read, and a test holds them to this script.
"""

import dataclasses
from collections.abc import Iterator
from pathlib import Path

from coinrush_widget.kit.typescript import typescript_for, typescript_for_envelope
from coinrush_widget.lens.widget.session import HuntSession
from coinrush_widget.playground.forecast.feel import FeelSession
from coinrush_widget.playground.forecast.forecast import ForecastSession
from coinrush_widget.playground.panel.page import PageSession
from coinrush_widget.playground.panel.tables import TablesSession
from coinrush_widget.rush.config import RULES, TABLES, GameConfig, describe_field
from coinrush_widget.rush.widget.replay import ReplaySession
from coinrush_widget.rush.widget.review import ReviewSession
from coinrush_widget.tour.widget.run_board import RunBoardSession
from coinrush_widget.tour.widget.session import TourSession
from examples.lights_out.lights_out import LightsSession

ROOT = Path(__file__).parent.parent
LONGEST_DOCSTRING = 90
SESSIONS = {
    "js/src/rush": [RunBoardSession, ReplaySession],
    "js/src/review": [ReviewSession],
    "js/src/lens": [HuntSession],
    "js/src/tour": [TourSession],
    "js/src/feel": [FeelSession],
    "js/src/forecast": [ForecastSession],
    "js/src/panel": [PageSession],
    "js/src/tables": [TablesSession],
    "examples/lights_out": [LightsSession],
}
WRITTEN = (
    "Written from `GameConfig` by scripts/generate_types.py. Change that class, not this file."
)
KEYWORDS = f'''\
"""Each config field as a keyword, spelt out so that editors can complete and explain it.

{WRITTEN}
"""

from collections.abc import Iterable
from typing import TypedDict

from .tables import RuleLike


class ConfigKeywords(TypedDict, total=False):
'''
TRAITS = f'''\
"""Each config field as a trait, spelt out so that editors can complete it.

{WRITTEN}
"""

from functools import partial

from ...kit.traits import LiveTrait, LiveTraits
from ..config import parse_field
from ..tables import DealTable, RuleTable


class ConfigTraits(LiveTraits):
'''


def config_keywords() -> str:
    text = KEYWORDS
    for field in dataclasses.fields(GameConfig):
        name, meaning = field.name, describe_field(field.name)
        kind = "RuleLike" if name in TABLES else field.type if name in RULES else "Iterable[str]"
        if len(meaning) > LONGEST_DOCSTRING:
            meaning = "\n\n    ".join(meaning.replace(". A f", ".\nA f").split("\n")) + "\n    "
        text += f'    {name}: {kind}\n    """{meaning}"""\n'
    return text


def config_traits() -> str:
    return TRAITS + "".join(
        f"    {it.name} = LiveTrait[{it.type}](\n"
        f'        partial(parse_field, "{it.name}"),\n'
        f'        "{RULES[it.name].help if it.name in RULES else "A colour for each tier."}",\n'
        "    )\n"
        for it in dataclasses.fields(GameConfig)
    )


def generated() -> Iterator[tuple[Path, str]]:
    yield ROOT / "coinrush_widget/rush/widget/config_fields.py", config_traits()
    yield ROOT / "coinrush_widget/rush/keywords.py", config_keywords()
    yield ROOT / "js/src/kit/python.generated.ts", typescript_for_envelope()
    for view, sessions in SESSIONS.items():
        yield ROOT / view / "python.generated.ts", typescript_for(*sessions)


if __name__ == "__main__":
    for path, text in generated():
        path.write_text(text, encoding="utf-8", newline="\n")
