"""What the notebooks' prose says about their output, checked in the kernel that has run them.

A notebook with games is run by browser/test_notebooks.py, and any other by test_notebooks.py.
"""

import contextlib
import io
import re
from pathlib import Path

from coinrush_widget import GameConfig, lab

NOTEBOOKS = sorted((Path(__file__).parents[1] / "notebooks").glob("*.ipynb"))
MAKES_A_GAME = re.compile(r"\b(CoinRush|Playground|LensHunt|CityTour)\(")
WITH_GAMES = [it for it in NOTEBOOKS if MAKES_A_GAME.search(it.read_text(encoding="utf-8"))]


def check_the_lessons_surprises(lesson):
    easy, roomy = lesson["easy_test"].table, lesson["roomy_test"].table
    assert lesson["scores"].max() > 2 * lesson["scores"].min()
    assert easy.loc["median_score", "low"] > 0 > easy.loc["median_deals", "high"]
    assert roomy.loc["median_deals", "high"] <= 0
    assert roomy.loc["mean_score", "low"] < 0 < roomy.loc["mean_score", "high"]


def check_the_lessons_theory(lesson):
    assert lesson["no_loop"].table.loc["median_deals", "low"] > 0
    skill = lesson["skill"].table["restricted_mean_deals"].unstack()
    gain = skill.loc[6] - skill.loc[10]
    assert gain["tidy"] < -3 < 3 < gain["expert"]
    assert lesson["skill"].table.loc[(6, "expert"), "censored"] > 0.5


def check_the_lessons_answers(lesson):
    playtests = [
        lab.compare(lesson["classic"], lesson["roomy"], games=10, seed=seed).table
        for seed in range(0, 50, 10)
    ]
    assert {it.loc["mean_score", "difference"] > 0 for it in playtests} == {True, False}
    answer = GameConfig(move_limit=4, merge_threshold=6, level_up_frequency=3)
    table = lab.compare(answer, moves_per_deal=(2, 4)).table
    assert table.loc["restricted_mean_deals", "a"] >= 25
    assert table.loc["restricted_mean_deals", "b"] <= 45
    assert table.loc["mean_best_chain", "b"] >= 3
    assert repr(lesson["suggestion"]).startswith("Goals met after this change: ")
    for design, verdict in (lesson["mine"], "misses"), (answer, "meets"):
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            lesson["check_brief"](design, seed=10_000)
        assert printed.getvalue().startswith(f"Your design {verdict} the brief.")


def check_the_tour_of_curves(tour):
    assert tour["best"].history()["score"].diff().max() > 0.25 * tour["best"].score
    assert tour["fill"].loc[:9].max() < 0.5 < tour["fill"].loc[11:].min()
    assert tour["quick"].games["censored"].mean() > 0.5
    assert not tour["longer"].games["censored"].any()
    assert 0.1 < tour["early"] < 0.5
    first, second = (tour[it].table.loc["mean_score"] for it in ("tweak", "again"))
    assert first["low"] > 0
    assert abs(second["difference"]) < first["difference"] / 2
    assert tour["found"].met


def check_the_mechanics_lesson(lesson):
    beginner, expert, depth = (after / before for before, after in lesson["figures"])
    assert max(expert, depth) < 0.9
    assert expert < beginner / 2


# Each check takes the notebook's variables.
CHECKS = {
    "lesson.ipynb": [
        check_the_lessons_surprises,
        check_the_lessons_theory,
        check_the_lessons_answers,
    ],
    "mechanics.ipynb": [check_the_mechanics_lesson],
    "curves.ipynb": [check_the_tour_of_curves],
}
assert CHECKS.keys() <= {it.name for it in NOTEBOOKS}


def checking_code(notebook):
    """Code for the kernel of the notebook at that path. It raises if a claim is false."""
    checks = f"__import__('runpy').run_path({__file__!r})['CHECKS'].get({notebook.name!r}, [])"
    return f"for check_claims in {checks}: check_claims(globals())"
