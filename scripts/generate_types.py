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
from coinrush_widget.rush.config import RULES, TABLES, GameConfig
from coinrush_widget.rush.widget.replay import ReplaySession
from coinrush_widget.rush.widget.review import ReviewSession
from coinrush_widget.tour.widget.run_board import RunBoardSession
from coinrush_widget.tour.widget.session import TourSession
from examples.lights_out.lights_out import LightsSession

ROOT = Path(__file__).parent.parent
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
CONFIG_FIELDS = '''\
"""Each config field as a keyword and as a trait, spelt out so that editors can complete it.

Written from `GameConfig` by scripts/generate_types.py. Change that class, not this file.
"""

from collections.abc import Iterable
from functools import partial

from typing_extensions import TypedDict

from ...kit.traits import LiveTrait, LiveTraits
from ..config import parse_field
from ..tables import DealTable, RuleLike, RuleTable


class ConfigKeywords(TypedDict, total=False):
{keywords}

class ConfigTraits(LiveTraits):
{traits}'''


def config_fields() -> str:
    keywords = traits = ""
    for field in dataclasses.fields(GameConfig):
        name, number = field.name, RULES.get(field.name)
        accepted = "RuleLike" if name in TABLES else field.type if number else "Iterable[str]"
        keywords += f"    {name}: {accepted}\n"
        traits += (
            f"    {name} = LiveTrait[{field.type}](\n"
            f'        partial(parse_field, "{name}"),\n'
            f'        "{number.help if number else "A colour for each tier."}",\n'
            "    )\n"
        )
    return CONFIG_FIELDS.format(keywords=keywords, traits=traits)


def generated() -> Iterator[tuple[Path, str]]:
    yield ROOT / "coinrush_widget/rush/widget/config_fields.py", config_fields()
    yield ROOT / "js/src/kit/python.generated.ts", typescript_for_envelope()
    for view, sessions in SESSIONS.items():
        yield ROOT / view / "python.generated.ts", typescript_for(*sessions)


if __name__ == "__main__":
    for path, text in generated():
        path.write_text(text, encoding="utf-8", newline="\n")
