import pytest

from coinrush_widget.tour import Tour
from tests.tour.playing import clear


@pytest.fixture
def tour():
    return Tour(profile="ada")


@pytest.fixture
def travelled(tour):
    """Two cities are cleared, which opens Mashup."""
    return clear(tour, 2)
