"""What follows from a declaration in Python is in step with it."""

import inspect
import typing

import pytest

from coinrush_widget import CityTour, CoinRush, LensHunt, Playground, Replay
from coinrush_widget.kit.traits import LiveTrait
from scripts.generate_types import ROOT, generated


@pytest.mark.parametrize(
    ("path", "text"), [pytest.param(*it, id=str(it[0].relative_to(ROOT))) for it in generated()]
)
def test_a_generated_file_is_up_to_date(path, text):
    assert path.read_text(encoding="utf-8") == text, "run python -m scripts.generate_types"


@pytest.mark.parametrize("widget", [CityTour, CoinRush, LensHunt, Playground, Replay])
def test_every_trait_that_can_be_set_is_a_typed_keyword(widget):
    (options,) = typing.get_args(typing.get_type_hints(widget.__init__)["options"])
    keywords = {*inspect.signature(widget.__init__).parameters, *options.__annotations__}
    traits = widget.class_traits().values()
    assert {it.name for it in traits if isinstance(it, LiveTrait) and not it.read_only} <= keywords
