import subprocess
import sys

import numpy as np
import pytest
from matplotlib import cbook, font_manager, pyplot, style
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.text import Text

from coinrush_widget import Game, GameConfig, lab
from coinrush_widget.lab.results import differences
from tests.samples.test_releases import unpickle

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")

# Some of the tidy bot's games get this far, and some don't.
OPTIONS = {"games": 40, "max_deals": 56, "progress": False}
PLOTS = [
    (kind, name)
    for kind in (lab.Runs, lab.Sweep, lab.Comparison)
    for name in vars(kind)
    if name.startswith("plot")
]
every_plot = pytest.mark.parametrize(("kind", "plot"), PLOTS)


def result(kind, **options):
    options = OPTIONS | options
    if kind is lab.Runs:
        return lab.simulate(**options)
    if kind is lab.Sweep:
        return lab.sweep(merge_threshold=[8, 12], slot_capacity=[10, 12], **options)
    return lab.compare(None, Game().config.replace(slot_capacity=12), **options)


@pytest.fixture(autouse=True)
def quick_bootstrap(monkeypatch):
    monkeypatch.setattr(differences, "RESAMPLES", differences.RESAMPLES_AT_ONCE)


@pytest.fixture
def ax():
    return Figure(figsize=(8, 5)).subplots()


def words(ax):
    ax.figure.draw_without_rendering()
    return " ".join(" ".join(it.get_text() for it in ax.figure.findobj(Text)).split())


@every_plot
def test_is_labelled_and_says_how_it_was_made(kind, plot, ax):
    assert getattr(result(kind), plot)(ax=ax) is ax
    assert all([ax.get_title(), ax.get_xlabel(), ax.get_ylabel()])
    for fact in ("tidy bot", "4 moves a deal", "40 games", "censored at deal 56"):
        assert fact in words(ax)


@every_plot
@pytest.mark.parametrize("options", [{"max_deals": 1}, {"games": 1, "moves_per_deal": 0}])
def test_copes_with_next_to_no_data(kind, plot, options, ax):
    assert "tidy bot" in words(getattr(result(kind, **options), plot)(ax=ax))


@every_plot
def test_a_bots_name_stays_text(kind, plot, ax):
    def bot(game):
        return None

    bot.__name__ = r"_$\oops$ 林"  # Matplotlib warns of a character that its fonts lack.
    getattr(result(kind, bot=bot, games=2), plot)(ax=ax)
    said = words(ax)
    assert r"_\$\oops\$ 林 bot" in said or (r"_\$\oops\$ ? bot" in said and "Noto" in said)
    assert not any(cbook.is_math_text(it.get_text()) for it in ax.figure.findobj(Text))


@pytest.mark.parametrize("plot", ["plot", "plot_measure", "plot_heatmap"])
@pytest.mark.parametrize("has_font", [True, False])
def test_names_in_chinese_are_drawn_or_the_missing_font_is_named(plot, has_font, ax, monkeypatch):
    if not has_font:
        own = [font for font in font_manager.fontManager.ttflist if "DejaVu" in font.name]
        monkeypatch.setattr(font_manager.fontManager, "ttflist", own)
        monkeypatch.setattr(font_manager, "findSystemFonts", list)
    entries = {"林小雨": GameConfig(), "周明": GameConfig(tier_count=5)}
    said = words(getattr(lab.sweep(entries, **OPTIONS), plot)(ax=ax))
    assert ("林小雨" in said) != ("???" in said and "Noto" in said)
    assert has_font or "Noto" in said


def brightness(color):
    """WCAG's relative luminance, nearly."""
    return np.power(to_rgb(color), 2.2) @ (0.2126, 0.7152, 0.0722)


def test_text_and_lines_stand_out_from_a_dark_background():
    results = [result(kind) for kind in (lab.Runs, lab.Sweep, lab.Comparison)]
    results += [unpickle("6d3ff43", name) for name in ("ladder", "review", "sensitivity")]
    results += [results[3].master, unpickle("6d3ff43", "collections")[0]]
    for shown in results:
        for plot in (name for name in vars(type(shown)) if name.startswith("plot")):
            with style.context("dark_background"):
                ax = getattr(shown, plot)(ax=Figure().subplots())
            captions = [text for text in ax.texts if text.get_gid()]
            lines = [line.get_color() for line in ax.lines]
            lines += [color for bars in ax.collections for color in bars.get_edgecolor()]
            # Contrasts of 4.5 and 3 with black.
            assert min(brightness(text.get_color()) for text in captions) > 0.175, plot
            assert min(map(brightness, lines), default=1) > 0.1, plot


@pytest.mark.parametrize("plot", ["plot", "plot_survival", "plot_hazard"])
@pytest.mark.parametrize("inches", [(8, 4.8), (4.5, 3.5)])
def test_the_legend_covers_no_curve(plot, inches):
    canvas = FigureCanvasAgg(Figure(inches, layout="constrained"))
    ax = canvas.figure.subplots()
    for moves in (1, 4, 8):
        getattr(result(lab.Runs, moves_per_deal=moves), plot)(ax=ax)
    canvas.draw()
    left, bottom, right, top = ax.get_legend().get_window_extent().extents.astype(int)
    canvas.figure.set_layout_engine("none")
    ax.get_legend().remove()
    canvas.draw()
    behind = np.asarray(canvas.buffer_rgba())[::-1][bottom:top, left:right, :3]
    assert behind.size
    assert np.ptp(behind, axis=-1).max() == 0  # Only white, and the grid's grey.


def test_ladders_in_one_figure_share_a_scale():
    short, long = (unpickle("6d3ff43", "ladder") for _ in range(2))
    long.table[["median_score", "low", "high"]] *= 5
    first, second = Figure().subplots(2)
    short.plot(ax=first)
    long.plot(ax=second)
    assert first.get_xlim() == second.get_xlim()
    assert first.get_xlim()[1] > long.table["high"].max()


def test_the_confidence_band_and_the_difference_are_drawn_from_their_tables(ax):
    comparison = result(lab.Comparison)
    comparison.a.plot(band="confidence", ax=ax)
    comparison.plot_curve_difference(ax=ax)
    tables = comparison.a.median_curve(), comparison.curve_difference()
    for band, table in zip(ax.collections, tables, strict=True):
        assert set(band.get_paths()[0].vertices[:, 1]) == {*table["low"], *table["high"]}


def test_without_axes_each_plot_gets_a_figure():
    pyplot.switch_backend("agg")
    runs = result(lab.Runs)
    figures = {runs.plot().figure, runs.plot().figure}
    for figure in figures:
        pyplot.close(figure)
    assert len(figures) == 2


def test_the_score_plot_draws_the_band_and_a_game_over_it(ax):
    runs = result(lab.Runs)
    history, band = runs.replay(0).history(), runs.band((25, 75))
    runs.plot(history=history, percentiles=(25, 75), ax=ax)
    assert list(ax.lines[0].get_ydata()) == list(band["median"])
    assert set(ax.collections[0].get_paths()[0].vertices[:, 1]) == {*band["low"], *band["high"]}
    np.testing.assert_equal(ax.lines[-1].get_xydata(), history[["deal", "score"]].to_numpy())


def test_survival_curves_share_axes_and_do_not_fall_at_the_cap(ax):
    for moves in (8, 9):
        result(lab.Runs, moves_per_deal=moves).plot_survival(ax=ax)
    assert set(ax.lines[0].get_ydata()) == {1}
    for once in ("8 moves a deal", "9 moves a deal", "Band:", "cap at deal 56"):
        assert words(ax).count(once) == 1


@pytest.mark.parametrize("column", ["score", "deals", "best_chain"])
def test_a_histogram_counts_every_game_and_hatches_the_censored(column, ax):
    runs = result(lab.Runs)
    runs.plot_distribution(column, ax=ax)
    assert sum(bar.get_height() for bar in ax.patches) == 40
    hatched = sum(bar.get_height() for bar in ax.patches if bar.get_hatch())
    assert hatched == runs.games["censored"].sum() > 0


def test_a_heat_map_tells_illegal_from_beyond_the_cap(ax):
    sweep = lab.sweep(merge_threshold=[10, 11], moves_per_deal=[1, 8], **OPTIONS)
    sweep.plot_heatmap("median_deals", ax=ax)
    cells = {it.get_position(): it.get_text() for it in ax.texts if not it.get_gid()}
    assert cells == {
        (0, 0): f"{sweep.table['median_deals'].iloc[0]:g}",
        (1, 0): "≥ 56\n100% cens.",
        (0, 1): "illegal",
        (1, 1): "illegal",
    }
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("moves_per_deal", "merge_threshold")


def test_a_heat_map_too_fine_for_text_hatches_censored_cells(ax):
    sweep = lab.sweep(moves_per_deal=range(20), **OPTIONS)
    sweep.plot_heatmap(ax=ax)
    assert len(ax.patches) == (sweep.table["censored"] > 0).sum() > 0


def test_a_measure_is_drawn_in_order_with_lifetimes_beyond_the_cap_apart(ax):
    sweep = lab.sweep(moves_per_deal=[8, 1, 2], **OPTIONS)
    sweep.plot_measure("median_deals", ax=ax)
    expected = sweep.table["median_deals"].sort_index().reset_index().to_numpy()
    np.testing.assert_equal(ax.lines[0].get_xydata(), expected)
    assert [it.get_xydata().tolist() for it in ax.lines if it.get_marker() == "^"] == [[[8, 56]]]


def test_bad_arguments_are_refused_before_a_figure_is_made():
    runs, figures = result(lab.Runs), pyplot.get_fignums()
    sweep = lab.sweep(bot=["tidy"], tier_count=[4], starting_slots=[3], curves=False, **OPTIONS)
    for call, error, cause in [
        (lambda: runs.plot(history=[7]), TypeError, r"game\.history\(\)"),
        (lambda: runs.plot(band="confident"), ValueError, "did you mean 'confidence'"),
        (lambda: runs.plot(ax=Figure()), TypeError, "one Matplotlib Axes"),
        (lambda: runs.plot_distribution("scores"), ValueError, "did you mean 'score'"),
        (lambda: sweep.plot_measure("median"), ValueError, "unknown measure"),
        (sweep.plot_heatmap, ValueError, "this sweep has 3"),
        (sweep.plot, ValueError, "curves=True"),
    ]:
        with pytest.raises(error, match=cause):
            call()
    assert pyplot.get_fignums() == figures


def test_slow_libraries_wait_until_something_is_drawn():
    script = (
        "import sys; from coinrush_widget import lab;"
        "repr(lab.compare(moves_per_deal=(1, 2), games=10));"
        "print({'matplotlib', 'pythreejs'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
