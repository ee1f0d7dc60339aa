import copy
import datetime
import pickle
import re
import statistics
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coinrush_widget import Challenge, ConfigError, Game, RecordError, presets
from coinrush_widget.core import codes
from coinrush_widget.rush.config import RULES, TAGS, mechanics_used, tables_used
from coinrush_widget.rush.formats.codes import POSITIONAL_FIELDS
from tests.rush.playing import everything, play_tidily
from tests.rush.strategies import configs, games

WEEK_3 = Challenge(presets.RUSH, seed=7, title="Week 3")
names = st.text(st.characters(exclude_categories=["Cc", "Cs"]), max_size=100)


@pytest.fixture(scope="module")
def game():
    return play_tidily(WEEK_3.start("Ada"), deals=200)


@settings(max_examples=50)
@given(configs(), st.integers(0, 2**64 - 1), names, names)
def test_a_challenge_and_its_names_survive_a_code(config, seed, title, player):
    challenge = Challenge(config, seed, title)
    assert Challenge.from_code(challenge.to_code()) == challenge
    assert re.fullmatch("[A-Z0-9-]+", challenge.to_code())
    longest = 1500 if tables_used(config) else 93 if mechanics_used(config) else 69
    assert len(Challenge(config, seed).to_code()) <= longest
    assert Game.from_code(challenge.start(player).to_code()).player == (player or None)


@settings(max_examples=50)
@given(games(), st.integers(0, 2))
def test_any_game_survives_a_code(game, undos):
    game.configure(tier_colors=presets.COLORBLIND_COLORS)
    for _ in range(min(undos, len(game.actions))):
        game.undo()
    assert everything(Game.from_code(game.to_code())) == everything(game)


def test_a_typical_rush_games_code_is_under_400_characters():
    played = (Challenge(presets.RUSH, seed, "Week 3").start("Ada") for seed in range(21))
    assert statistics.median(len(play_tidily(it, 200).to_code()) for it in played) < 400


def saved(game, tmp_path):
    game.save(tmp_path / "game.json")
    return Game.load(tmp_path / "game.json")


@pytest.mark.parametrize(
    "carry",
    [
        lambda game, _: game,
        lambda game, _: copy.copy(game),
        lambda game, _: pickle.loads(pickle.dumps(game)),
        lambda game, _: Game.from_code(game.to_code()),
        saved,
    ],
)
def test_the_rules_stay_fixed_and_the_colours_do_not(carry, tmp_path):
    game = carry(Challenge(seed=7).start("爱达 <b>"), tmp_path)
    with pytest.raises(ConfigError, match="fixed in a challenge"):
        game.configure(merge_threshold=6)
    game.configure(tier_colors=["#000000"])
    assert (game.player, len(game.actions), game.assists) == ("爱达 <b>", 1, set())


def test_a_record_cannot_change_a_challenges_rules(tmp_path):
    path = tmp_path / "game.json"
    WEEK_3.start().save(path)
    edited = '"actions": [["configure", {"moveLimit": 9}]]'
    path.write_text(path.read_text().replace('"actions": []', edited))
    with pytest.raises(RecordError, match="fixed in a challenge"):
        Game.load(path)


@pytest.mark.parametrize("bad", ["x" * 101, "two\nlines", "\ud800", 3])
def test_a_bad_name_is_refused(bad):
    with pytest.raises(ConfigError, match="title"):
        Challenge(title=bad)
    with pytest.raises(ConfigError, match="player"):
        WEEK_3.start(bad)


def test_the_daily_challenge_follows_from_the_date_alone():
    day = datetime.date(2027, 1, 1)
    assert Challenge.daily(day) == Challenge.daily(datetime.datetime(2027, 1, 1, 23, 59))
    year = {Challenge.daily(day + datetime.timedelta(it)).seed for it in range(365)}
    assert len(year) == 365
    with pytest.raises(ConfigError, match=r"datetime\.date"):
        Challenge.daily("2027-01-01")


@pytest.mark.parametrize(
    "mangle",
    [
        str.lower,
        lambda code: f' "{code}"\r\n',
        lambda code: f"“{code}”",
        lambda code: "\r\n".join(code),
        lambda code: textwrap.indent(textwrap.fill(code, 60), "> "),
        lambda code: f"Here is mine: {code} and I had 9 chains.",
        lambda code: f"我的成绩{code}谢谢",
        lambda code: code.replace("-", "\u2011"),
    ],
)
def test_a_code_survives_its_journey(game, mangle):
    assert everything(Game.from_code(mangle(game.to_code()))) == everything(game)


def test_no_slip_of_one_character_goes_unnoticed():
    code = WEEK_3.to_code()
    for at in range(len(code)):
        for slip in "", "A", "7", "0", code[at] * 2:
            spoilt = code[:at] + slip + code[at + 1 :]
            if slip == "--":  # People type a dash so.
                assert Challenge.from_code(spoilt) == WEEK_3
            elif spoilt not in (code, "R" + code):
                with pytest.raises(RecordError):
                    Challenge.from_code(spoilt)
        with pytest.raises(RecordError, match="cut short"):
            Challenge.from_code(code[:at])


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda code: code[:-9] + "A" * 9, "damaged"),
        (lambda code: code.replace("-G1-", "-G4-"), "newer release"),
        (lambda code: code.replace("-G1-", "-G2-"), "damaged"),
        (lambda code: "RUSH-G1-999999-A", "too large"),
        (lambda code: code * 10_000, "too large"),
        (lambda code: WEEK_3.to_code(), "challenge's code, not a game's"),
        (lambda code: f"{code} {Game().to_code()}", "2 codes"),
        (
            lambda code: codes.pack("game", 1, codes.unpack("game", code)[1] + b"\xe1"),
            "game is over",
        ),
        (lambda code: codes.pack("game", 1, b"\1\7"), "ends too soon"),
        (lambda code: codes.pack("game", 1, b"\2"), "newer release"),
    ],
)
def test_a_bad_code_says_what_is_wrong(game, spoil, cause):
    with pytest.raises(RecordError, match=cause):
        Game.from_code(spoil(game.to_code()))


def test_a_game_too_long_for_a_code_says_so(game, monkeypatch):
    monkeypatch.setattr(codes, "MAX_LENGTH", 100)
    with pytest.raises(RecordError, match="too large"):
        game.to_code()


def test_a_field_that_codes_do_not_hold_by_position_has_a_tag_of_its_own():
    assert list(RULES) == [*POSITIONAL_FIELDS, *TAGS]
    assert len(set(TAGS.values())) == len(TAGS)
