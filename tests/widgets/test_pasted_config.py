"""A config pastes as people hold it, and a refusal points at the slip."""

import pytest

from coinrush_widget import GameConfig, presets
from coinrush_widget.core.errors import TextError, fault_of
from coinrush_widget.playground.panel.pasted import read_pasted_config

CONFIG = GameConfig(tier_count=5, tier_colors=["#CD7F32", "#C0C0C0"])
BODY = "{ tierCount: 5, tierColors: ['#CD7F32', '#c0c0c0'] }"


@pytest.mark.parametrize(
    "text",
    [
        f"window.gameConfig = {BODY};",
        f"// Our {{own}} rules\r\nexport const gameConfig: Config = {BODY}; // v2\r\n",
        f"export default {BODY}",
        f'<script>\nwindow["gameConfig"] = {BODY};\n</script>',
        f"```js\nlet config = {BODY}\n```",
        "{\n  tierCount: 5, // it's {few}\n  /* a: */ tierColors: ['#CD7F32', '#C0C0C0',],\n}",
        "{“tierCount”：5，“tierColors”：[“#CD7F32”，“#C0C0C0”]}",
        "\ufeff" + CONFIG.to_json().replace(" ", "\N{NO-BREAK SPACE}"),
        f"config = {CONFIG.to_dict() | {'moveLimit': None}}",
        repr(CONFIG),
    ],
)
def test_it_reads_the_same_however_it_is_held(text):
    assert read_pasted_config(text) == CONFIG


@pytest.mark.parametrize("config", presets.BY_NAME.values(), ids=presets.BY_NAME)
def test_what_the_box_shows_pastes_back(config):
    assert read_pasted_config(config.to_json()) == config


@pytest.mark.parametrize(
    ("text", "kind", "line", "after"),
    [
        ("x = {\n tierCount: 5\n slotCapacity: 9\n};", "unexpected", 3, "slotCapacity: 9"),
        ("x = {\n tierCount: 5,\n\n", "cut_short", 2, ""),
        ("{tierCount: 5};\nalert(1)", "unexpected", 2, "alert(1)"),
        ("tierCount: 5", "no_object", 1, "tierCount: 5"),
        ("{tierCount: 5,\n'tierCount': 6}", "twice", 2, "'tierCount': 6}"),
        ("{ // tierCount: 5\ntierCount: 50}", "whole", 2, "tierCount: 50}"),
        ("GameConfig(\ntier_cuont=5)", "misspelt", 2, "tier_cuont=5)"),
        ("{tierCount: 5,\nslotCapacity: 8}", "no_merge", 2, "slotCapacity: 8}"),
        ("{'tierCount': print(5)}", "unexpected", 1, "print(5)}"),
    ],
)
def test_a_refusal_points_at_the_slip(text, kind, line, after):
    with pytest.raises(TextError) as refusal:
        read_pasted_config(text)
    place = refusal.value.place
    assert (fault_of(refusal.value).kind, place.line, place.after) == (kind, line, after)


@pytest.mark.parametrize("opening", ["[", "{a:"])
def test_deep_nesting_is_refused(opening):
    with pytest.raises(TextError):
        read_pasted_config("{a:" + opening * 3000)


@pytest.mark.parametrize(
    "text",
    [
        '{"flying": false, "sameTierOnly": true, "savedMoves": 2}',
        "const config = { flying: false, sameTierOnly: true, savedMoves: 2 };",
        "{'flying': False, 'same_tier_only': True, 'saved_moves': 2}",
        "```python\n{flying: False, sameTierOnly: True, savedMoves: 2, moveLimit: None}\n```",
        "{flying: False, sameTierOnly: True, savedMoves: 2}",
        "config = GameConfig(flying=False, same_tier_only=True, saved_moves=2)",
    ],
)
def test_switches_read_in_each_languages_spelling(text):
    assert read_pasted_config(text) == GameConfig(flying=False, same_tier_only=True, saved_moves=2)
