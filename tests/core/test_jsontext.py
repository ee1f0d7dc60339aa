import pickle

import pytest

from coinrush_widget import ConfigError, GameConfig
from coinrush_widget.core.errors import fault_of
from coinrush_widget.core.jsontext import parse_json


@pytest.mark.parametrize(
    ("text", "cause", "place"),
    [
        ('{\n  "a": 1\n  "b": 2\n}', "a comma or a closing", 'line 3, column 3: >>>"b": 2'),
        ('{\r\n"a" 1}', "a colon is missing", 'line 2, column 5: "a" >>>1}'),
        ("{'a': 1}", "straight double quotes", "line 1, column 2: {>>>'a': 1}"),
        ("{a: 1}", "a key in double quotes", "line 1, column 2: {>>>a: 1}"),
        ('{"a": 1 // one\n}', "no comments", 'line 1, column 9: {"a": 1 >>>// one'),
        ('{"a": "b,\n"c": 1}', "closing quote", 'line 1, column 10: {"a": "b,>>>'),
        ('{"a": None}', "a value is expected", 'line 1, column 7: {"a": >>>None}'),
        ('{"a": tru', "cut short", 'line 1, column 7: {"a": >>>tru'),
        ("{}\n{}", "more follows", "line 2, column 1: >>>{}"),
        ('{"a": {"a": "{"},\n"a": 2}', "'a' appears twice", 'line 2, column 1: >>>"a": 2}'),
        (b'{\n"caf\xe9": 1}', "not UTF-8", 'line 2, column 5: "caf>>>'),
        ("[\x1b[2J]", "a value is expected", "line 1, column 2: [>>>\\x1b[2J]"),
    ],
)
def test_a_slip_is_named_and_shown(text, cause, place):
    with pytest.raises(ValueError, match=cause) as refusal:
        parse_json(text)
    assert str(refusal.value).endswith(place)


@pytest.mark.parametrize("text", ["[1,\n]", '{"a": 1,}'])
def test_a_trailing_comma_is_named(text):
    with pytest.raises(ValueError, match="no comma may follow"):
        parse_json(text)


def test_a_long_line_is_shown_only_around_the_place():
    with pytest.raises(ValueError, match=r"column 20002: (1,){15}>>>;(,1){14},$"):
        parse_json("[" + "1," * 10_000 + ";" + ",1" * 10_000 + "]")


def test_an_error_keeps_its_facts_through_a_pickle():
    with pytest.raises(ConfigError) as refusal:
        GameConfig(merge_threshold=12)
    copy = pickle.loads(pickle.dumps(refusal.value))
    assert str(copy) == str(refusal.value)
    assert fault_of(copy).facts == {"threshold": 12, "capacity": 10}
