"""Two designs that people played: their tables, and the comparison between them."""

import functools
import io
import pickle

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from scipy import stats

from coinrush_widget import Challenge, lab, presets
from coinrush_widget.lab.results import groups
from tests.rush.playing import play_tidily

A = Challenge(presets.RUSH, 1, "A", playtest=True)
B = Challenge(presets.RUSH.replace(points=lambda tier, step: tier * step), 2, "B", playtest=True)


@functools.cache
def result(challenge, care, rating=None, player=None):
    """A game in which each of the last deals took `care` seconds."""
    game = play_tidily(challenge.start(player), care)
    while not game.over:
        with game._timed(care):
            game.deal()
    game.rate(rating)
    return game


def form(plays_a=range(6), plays_b=range(6)):
    rows = [
        {
            "Name": f"Student {number}",
            "Student ID": f"00{number}",
            "Fun": number % 5 + 1,
            "A": result(A, number + 1, number % 3 + 1).to_code() if number in plays_a else "",
            "B": result(B, number % 7 + 2, number % 2 + 4).to_code() if number in plays_b else "",
        }
        for number in sorted({*plays_a, *plays_b})
    ]
    return pd.DataFrame(rows)


def both(hand_ins, **options):
    return [lab.collect(hand_ins, challenge=it, progress=False, **options) for it in (A, B)]


def test_the_tables_of_a_playtest():
    table = form(plays_a=range(1, 6))
    played, game = lab.collect(table, challenge=A), result(A, 2, 2)
    assert played.games["rating"].tolist() == [2, 3, 1, 2, 3]
    assert played.games["seconds"][0] == 2 * game.seconds.count(2)
    assert played.answers.to_dict("list") == table[1:].drop(columns=["A", "B"]).to_dict("list")
    assert played.answers.index.equals(played.games.index)
    moves = played.moves[played.moves["game"] == 0]
    assert list(moves)[:6] == ["game", "student", "deal", "action", "points", "seconds"]
    assert len(moves) == len(game.actions)
    assert moves["points"].sum() == game.score - A.start().score
    assert moves.iloc[0].tolist()[:4] == [0, "Student 1", 1, "move"]
    assert moves.iloc[-1].tolist()[2:6] == [played.games["deals"][0], "deal", 0, 2]
    assert np.isnan(moves["seconds"][0])
    assert lab.collect(result(B, 2).to_code()).challenge == B


def test_a_code_pasted_under_the_wrong_question_costs_no_other_answers():
    table = form().astype({"Fun": object})
    table.loc[0, ["Fun", "A"]] = table["A"][0], ""
    assert lab.collect(table, challenge=A).answers["Fun"].fillna(0).tolist() == [0, 2, 3, 4, 5, 1]


def test_designs_that_differ_only_in_colours_keep_their_own_games():
    red = Challenge(A.config.replace(tier_colors=["#ff0000"]), A.seed, "Red", playtest=True)
    played = lab.collect({"Ada": [result(A, 1, 1), result(red, 2, 5)]}, challenge=red)
    assert played.games["rating"].tolist() == [5]
    assert "another challenge (A)" in played.rejected["reason"][0]


def test_times_and_ratings_have_no_part_in_what_counts():
    plain = play_tidily(Challenge(A.config, A.seed).start(), 2)
    while not plain.over:
        plain.deal()
    played = lab.collect({"Ada": result(A, 2, 1), "Bo": result(A, 2, 5), "Cy": plain}, challenge=A)
    assert played.games[["counted", "repeated"]].sum().tolist() == [3, 2]


def test_people_who_all_played_both_are_paired_in_any_order():
    first, second = both(form())[0], both(form()[::-1])[1]
    comparison = lab.compare(first, second)
    assert isinstance(comparison, lab.Comparison)
    assert "Paired: 6 people" in repr(pickle.loads(pickle.dumps(comparison)))
    for row, column in ("mean_score", "score"), ("mean_rating", "rating"):
        expected = stats.ttest_rel(second.games[column][::-1].to_numpy(), first.games[column])
        found = comparison.table.loc[row, ["low", "high"]]
        assert tuple(found) == pytest.approx(tuple(expected.confidence_interval()))
    assert comparison.table.loc["median_seconds", "a"] == first.games["seconds"].median()


def test_separate_groups_get_welchs_interval():
    first, second = both(form(range(6), range(6, 13)), student="Student ID")
    comparison = lab.compare(first, second)
    assert "Unpaired groups: 6 people played a, and 7 played b" in repr(comparison)
    expected = stats.ttest_ind(second.games["score"], first.games["score"], equal_var=False)
    found = comparison.table.loc["mean_score", ["low", "high"]]
    assert tuple(found) == pytest.approx(tuple(expected.confidence_interval()))


def test_a_person_counts_once_by_their_first_game_with_its_later_rating():
    helped = A.start()
    helped.fork()
    games = [helped, A.start(), result(A, 1), result(A, 1, 4), result(A, 6, 1), result(B, 2)]
    table = lab.compare(*both({"Ada": games})).table
    assert result(A, 1).score < result(A, 6).score
    assert table.loc[["mean_score", "mean_rating"], "a"].tolist() == [result(A, 1).score, 4]
    assert table[["low", "high"]].isna().all(axis=None)


def test_people_are_matched_by_the_rule_or_if_all_names_agree():
    def caption(names_a, names_b):
        sides = (A, names_a), (B, names_b)
        codes = [
            [result(it, 1 + n, None, name).to_code() for n, name in enumerate(names)]
            for it, names in sides
        ]
        return repr(lab.compare(*map(lab.collect, codes)))

    assert "Paired: 2 people" in caption(["Ada", "Bo"], ["bo", "Ada"])
    assert "Unpaired groups" in caption([None, None], [None, None])
    assert "Unpaired groups" in caption(["Sam", "Bo"], ["Sam", "Cy"])
    assert "student=" in caption(["Sam", "Bo"], ["Sam", "Cy"])
    assert "Paired: 6 people" in repr(lab.compare(*both(form()[["A", "B"]])))


@pytest.mark.filterwarnings("error")
def test_the_plots_of_overlapping_groups():
    comparison = lab.compare(*both(form(range(6), range(3, 9))))
    assert "9 people, of whom 3 played both, 3 only a and 3 only b" in repr(comparison)
    last = comparison.curve_difference().iloc[-1]
    assert last.tolist() == comparison.table.loc["median_score"].tolist()
    for name in "plot", "plot_survival", "plot_hazard", "plot_curve_difference", "plot_differences":
        ax = getattr(comparison, name)(ax=Figure().subplots())
    ax.figure.savefig(io.BytesIO())
    dots = ax.lines[-1].get_ydata()
    assert sorted(dots[~np.isnan(dots)]) == sorted(comparison.b.games["score"])


def test_what_cannot_be_compared_says_why():
    first, second = both(form(plays_b=[]))
    with pytest.raises(ValueError, match="no game of B is finished"):
        lab.compare(first, second)
    with pytest.raises(TypeError, match="give two collections"):
        lab.compare(first, presets.RUSH)
    with pytest.raises(ValueError, match="played already"):
        lab.compare(first, first, bot="planner")


@pytest.mark.parametrize("size", [12, 30])
@pytest.mark.parametrize("is_paired", [True, False])
def test_intervals_cover_about_95_percent(size, is_paired, monkeypatch):
    """Scores are lognormal, and half of their spread is the person's."""
    monkeypatch.setattr(groups, "RESAMPLES", 200)
    chance, hits = np.random.default_rng(size), []
    gain = np.exp(0.3) - 1
    truths = {"median": gain, "mean": gain * np.exp(0.25)}
    for _ in range(300):
        a, b = np.exp(chance.normal(0, 0.5, size) + chance.normal([[0], [0.3]], 0.5, (2, size)))
        if not is_paired:
            a[::2] = b[1::2] = np.nan
        found = [(groups.difference(it, a, b), truth) for it, truth in truths.items()]
        hits.append([interval.low <= truth <= interval.high for interval, truth in found])
    assert np.mean(hits, axis=0) == pytest.approx(0.955, abs=0.035)
