"""People's games, as course sites and spreadsheets really export them."""

import csv
import html
import io
import json
import pickle
import textwrap
import zipfile

import pandas as pd
import pytest
from matplotlib import font_manager
from matplotlib.figure import Figure

from coinrush_widget import Challenge, Game, lab, presets
from coinrush_widget.lab.classroom import sources
from coinrush_widget.rush.formats import record
from tests.rush.playing import play_tidily, play_to_the_end

CHALLENGE = Challenge(presets.RUSH, seed=7, title="Week 3")


def finished(player, care=8, challenge=CHALLENGE):
    return play_to_the_end(play_tidily(challenge.start(player), care))


def collect(hand_ins):
    return lab.collect(hand_ins, challenge=CHALLENGE, progress=False)


def zipped(files, packed=True):
    method = zipfile.ZIP_DEFLATED if packed else zipfile.ZIP_STORED
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


ADA = finished("Ada")
CODE, RECORD = ADA.to_code(), record.encode(ADA._timeline)
LINES = textwrap.wrap(CODE, 40)
CELL = {"source": [f'"{it}"\n' for it in LINES], "outputs": [{"text": [CODE[:50], CODE[50:]]}]}
FORMS = {
    "record.json": RECORD.encode(),
    "bom.json": RECORD.replace("\n", "\r\n").encode("utf-8-sig"),
    "notepad.txt": RECORD.encode("utf-16"),
    "pasted.md": f"Mine:\n```json\n{RECORD}```\n".encode(),
    "pasted.html": f"<p>{html.escape(RECORD).replace('  ', '<br>&nbsp;')}</p>".encode(),
    "utf16.txt": f"我的 {CODE}".encode("utf-16"),
    "legacy.txt": f"Voilà: {CODE}.".encode("cp1252"),
    "reply.txt": "\n> ".join([CHALLENGE.to_code(), "Mine:", *LINES, "Bye"]).lower().encode(),
    "mail.eml": "=\r\n".join(LINES).encode(),
    "text.html": f"<p>{'<br>&nbsp;'.join(LINES).replace('-', '&#45;')}</p>".encode(),
    "work.ipynb": json.dumps({"cells": [CELL]}, indent=1).encode(),
    "form.csv": ('Time;Code\r\n"1,5";"' + "\n".join(LINES) + '"\r\n;\r\n').encode("utf-8-sig"),
    "sheet.tsv": f"Code\tMark\n{CODE}\t1\n".encode("utf-16"),
    "essay.docx": zipped(
        {"[Content_Types].xml": "", "word/document.xml": "".join(f"<t>{it}</t>" for it in LINES)}
    ),
    "nested.zip": zipped(
        {"__MACOSX/._a": "x", "a/.DS_Store": "x", "a/b.zip": zipped({"c/d.json": RECORD})}
    ),
}


@pytest.mark.parametrize("name", FORMS)
def test_each_form_gives_the_same_game(name, tmp_path):
    (tmp_path / name).write_bytes(FORMS[name])
    played = collect(str(tmp_path / name))
    assert played.rejected.empty
    assert played.games[["player", "score"]].to_numpy().tolist() == [["Ada", ADA.score]]
    assert played.games["source"][0].startswith(name)
    assert played.replay(0).actions == ADA.actions


@pytest.mark.parametrize("count", [0, 1, 20, len(ADA.actions)])
def test_a_curve_is_the_games_history_without_what_was_undone(count):
    game = ADA.at(count)
    curves = collect([game, game.to_code(), record.encode(game._timeline)]).curves
    for number in range(3):
        own = curves[curves["game"] == number].reset_index()
        pd.testing.assert_frame_equal(own[list(game.history())], game.history())


def test_one_bad_hand_in_never_stops_the_rest(tmp_path):
    changed = Game(presets.RUSH, seed=7)
    changed.configure(move_limit=9)
    bad = {
        "a.txt": (CODE[:-9], "cut short"),
        "b.txt": (CODE[:30] + "0" + CODE[31:], "damaged"),
        "c.json": (RECORD[:-20], "not valid JSON"),
        "d.txt": (Game(presets.RUSH, seed=8).to_code(), "the seed is 8, not 7"),
        "e.txt": (Game(presets.RUSH.replace(move_limit=None), seed=7).to_code(), "off, not 4"),
        "f.txt": (changed.to_code(), "rules were changed"),
        "g.txt": (ADA.at(5).fork().to_code(), "fork"),
        "h.txt": (CHALLENGE.to_code(), "only a challenge's code"),
        "i.pdf": ("%PDF", "it is a .pdf file"),
        "j.zip": (zipped({"x": CODE})[:-30], "can't be read"),
        "k.txt": ("", "no game"),
    }
    recoloured = Challenge(presets.RUSH.replace(tier_colors=["#ff0000"]), 7, "Other title")
    good = {"z.txt": finished("Bo", challenge=recoloured).to_code()}
    (tmp_path / "all.zip").write_bytes(zipped({k: it for k, (it, _) in bad.items()} | good))
    played = collect(tmp_path)
    assert played.games["player"].tolist() == ["Bo"]
    assert [it.split("/")[-1] for it in played.rejected["source"]] == list(bad)
    for reason, (_, expected) in zip(played.rejected["reason"], bad.values(), strict=True):
        assert expected in reason


@pytest.fixture(scope="module")
def played():
    helped = CHALLENGE.start("Cy")
    helped.fork()
    games = [finished("Ada", 2), finished(" ada", 12), CODE, CODE, finished("=1+1", 12)]
    games += [play_to_the_end(play_tidily(helped, 15)), CHALLENGE.start("Di")]
    games += [finished(None, 5), finished(None, 5), finished("$李$", 0), 7]
    return lab.collect(games, challenge=CHALLENGE, student="signature", progress=False)


def test_all_games_are_kept_and_each_players_best_counts(played):
    games = played.games
    assert games.index[games["counted"]].tolist() == [1, 4, 7, 9]
    assert games.index[games["repeated"]].tolist() == [3, 4, 8]
    assert (games["assists"][5], games["over"][6], len(played.rejected)) == ("hint", False, 1)
    best = games["score"][games["counted"]]
    assert played.summary()["estimate"]["mean_score"] == best.mean()
    assert played.summary().columns.name == "4 counted, 6 left out"
    assert played.band()["median"].iloc[-1] == best.median()
    assert "6 other games left out" in repr(pickle.loads(pickle.dumps(played)))


def test_the_ranking_and_the_gradebook(played, tmp_path):
    ranking = played.ranking(review=True, progress=False)
    assert ranking["rank"].tolist()[:4] == [1, 1, 3, 4]
    assert ranking["note"][[5, 6]].tolist() == ["assisted (hint)", "unfinished"]
    assert ranking["skill"][7] == round(lab.review(played.replay(7)).skill)
    played.save_gradebook(tmp_path / "marks.csv")
    rows = list(csv.DictReader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines()))
    assert [it["player"] for it in rows[:4]] == ["ada", "'=1+1", "item 8", "$李$"]
    assert (rows[0]["score"], rows[-1]["score"]) == (str(played.games["score"][1]), "")


def test_a_table_names_unsigned_games_and_reports_rows_without_one(tmp_path):
    text = f'Week 3\nFirst name,Last name,Answer\nBo,Li,{finished(None).to_code()}\nCy,Ng,"ill"\n'
    (tmp_path / "form.csv").write_text(text)
    played = lab.collect(tmp_path / "form.csv")
    assert played.challenge == CHALLENGE
    assert played.games[["player", "source"]].to_numpy().tolist() == [["Bo Li", "form.csv, row 3"]]
    assert played.rejected["source"].tolist() == ["form.csv, row 4 (Cy Ng)"]
    assert collect({"Di": finished(None)}).games["player"].tolist() == ["Di"]


def test_limits(tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "MAX_FILE_BYTES", 5000)
    monkeypatch.setattr(sources, "MAX_COUNT", 8)
    many = zipped({str(number): CODE for number in range(9)})
    deep = zipped({"a": zipped({"b": zipped({"c": CODE})})})
    played = collect(zipped({"big": " " * 5001, "deep": deep, "many": many, "ok": CODE}))
    assert len(played.games) == 1
    for reason, word in zip(
        played.rejected["reason"], ["larger", "nested", "at most"], strict=True
    ):
        assert word in reason
    (tmp_path / "many.zip").write_bytes(many)
    for too_much in tmp_path / "many.zip", [CODE] * 9:
        with pytest.raises(ValueError, match="at most 8 files or games"):
            collect(too_much)
    with pytest.raises(FileNotFoundError):
        collect("hand-ins.zpi")


def test_nothing_handed_in(tmp_path):
    played = collect(tmp_path)
    assert (len(played.games), len(played.ranking(review=True))) == (0, 0)
    with pytest.raises(ValueError, match="no game is finished"):
        played.summary()


def legend(ax):
    ax.figure.savefig(io.BytesIO())
    return " ".join(it.get_text() for it in ax.get_legend().get_texts())


@pytest.mark.filterwarnings("error")
def test_the_class_plot_draws_names_or_says_which_font_is_missing(played, monkeypatch):
    drawn = legend(played.plot_class(["ADA", "$李$"], ax=Figure().subplots()))
    assert (r"\$李\$" in drawn) != ("Noto" in drawn)
    own = [it for it in font_manager.fontManager.ttflist if "DejaVu" in it.name]
    monkeypatch.setattr(font_manager.fontManager, "ttflist", own)
    monkeypatch.setattr(font_manager, "findSystemFonts", list)
    ax = played.plot_class("$李$", ax=Figure().subplots())
    assert r"\$?\$" in legend(ax)
    assert "Noto" in legend(ax)
    assert len(ax.collections[-1].get_segments()) == 4
    with pytest.raises(ValueError, match="did you mean 'Ada'"):
        played.plot_class("Adaa")


def test_several_games_over_a_band():
    runs = lab.simulate(presets.RUSH, games=10, progress=False)
    ax = runs.plot(history=[ADA, ADA.at(30).history(), ADA], ax=Figure().subplots())
    assert legend(ax).endswith("Ada game 2 Ada (3)")
    assert ax.lines[-1].get_ydata()[-1] == ADA.score


@pytest.mark.parametrize("who", ["bot", "people"])
def test_runs_from_saved_tables(who, played):
    runs = played if who == "people" else lab.simulate(start=ADA.at(9), games=12, progress=False)
    games, curves = (pd.read_csv(io.StringIO(it.to_csv())) for it in (runs.games, runs.curves))
    with pytest.raises(ValueError, match="pass it as attrs"):
        lab.Runs.from_tables(games, curves)
    attrs = json.loads(json.dumps(runs.games.attrs))
    with pytest.raises(ValueError, match="a row for each deal"):
        lab.Runs.from_tables(games, curves[1:], attrs=attrs)
    again = lab.Runs.from_tables(games, curves, attrs=attrs)
    for table in "summary", "band", "survival":
        pd.testing.assert_frame_equal(getattr(again, table)(), getattr(runs, table)())
    assert legend(again.plot(ax=Figure().subplots())) == legend(runs.plot(ax=Figure().subplots()))
    if who == "bot":
        assert again.replay(3).score == runs.games["score"][3]
