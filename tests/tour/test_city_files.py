import json
from pathlib import Path

import pytest

from coinrush_widget.tour import Tour, TourError
from tests.tour.playing import clear, play

SAMPLE = Path(__file__).parents[1] / "samples" / "v1" / "cities" / "porto.json"


@pytest.fixture
def with_city(tmp_path):
    """A tour with the sample city, after `change` has had its way with the file."""

    def with_city(change=lambda city: None, **encoding):
        city, folder = json.loads(SAMPLE.read_text("utf-8")), tmp_path / "cities"
        change(city)
        folder.mkdir(exist_ok=True)
        (folder / "._porto.json").write_bytes(b"\0\5\26\7")
        (folder / "porto.json").write_text(json.dumps(city, indent=1, sort_keys=True), **encoding)
        return Tour("ada", cities=folder)

    return with_city


def test_a_new_city_takes_only_a_file(with_city):
    tour = clear(with_city(lambda it: it.update(order=0), encoding="utf-8-sig", newline="\r\n"), 1)
    assert (tour.cleared, tour.unlocked) == (["porto"], ["porto", "beijing"])
    assert [album.total for album in tour.albums().values()] == [28, 49, 7]


def test_adding_and_removing_a_city_takes_nothing_away(tour, with_city):
    clear(tour, 2)
    longer = with_city(lambda it: it.update(order=15))
    assert longer.unlocked == ["beijing", "porto", "kyoto", "istanbul"]
    longer.finish(play(longer.start_stage("porto", 0)))
    tour.finish(play(tour.start_stage("istanbul", 0)))
    assert tour.albums()["magnets"].owned == 7
    assert longer.stars("porto")[0] > 0


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda it: it.update(version=2), "newer release"),
        (lambda it: it.update(id="kyoto"), "id 'kyoto' is another city's"),
        (lambda it: it.update(id="São Paulo"), "id must be lower-case"),
        (lambda it: it.update(pallete=it.pop("palette")), "did you mean 'palette'"),
        (lambda it: it.pop("cat"), "cat is missing"),
        (lambda it: it.update(name="Porto"), "name must be an object with en"),
        (lambda it: it["emblems"].pop(), "emblems must have 7 entries, not 6"),
        (lambda it: it["palette"].__setitem__(1, it["palette"][0]), "palette: tier 1 .* tier 2"),
        (lambda it: it["sky"].__setitem__(0, "url(x)"), r"sky\[0\] must be a colour"),
        (lambda it: it["cat"].update(id=it["magnets"][0]["id"]), "repeats"),
        (lambda it: it["cat"]["art"].append(["path", "#000000", '"/><g']), r"cat.art\[\d+\]\[2\]"),
        (
            lambda it: it["skyline"].insert(0, ["rect", "#000000", 1]),
            r"skyline\[0\] must be \[\"rect",
        ),
        (lambda it: it["stages"][1].update(deals=0), r"stages\[1\].deals"),
        (lambda it: it["stages"][1].update(seed=-1), r"stages\[1\].seed"),
        (lambda it: it["stages"][0]["goal"].update(tier=8), r"stages\[0\].goal.tier"),
        (
            lambda it: it["stages"][2]["config"].update(slotCapacity=3),
            r"stages\[2\].config: slot_cap",
        ),
        (lambda it: it["stages"][2]["config"].update(tierCount=9), "at most 7"),
        (lambda it: it["stages"][2]["config"].update(moveLimit=4), "moveLimit is not allowed"),
        (lambda it: it["stages"][2]["config"].update(dealLimit=9), "dealLimit is not allowed"),
        (lambda it: it["stages"][2]["config"].update(flying=False), "flying is not allowed"),
        (lambda it: it.update(motto={"en": "x" * 2_000_000}), "at most 2 MB"),
    ],
)
def test_a_broken_file_is_named_with_its_field(with_city, spoil, message):
    with pytest.raises(TourError, match=f"porto.json: .*{message}"):
        with_city(spoil)
