"""A row for each player, and that table as a file for a gradebook."""

import re
from typing import Any

import pandas as pd

from .entries import person

# A spreadsheet takes text that starts so for a formula, even in quotes.
_FORMULA = re.compile(r"\s*[=+\-@\uff1d\uff0b\uff0d\uff20]")
COLUMNS = ["game", "player", "score", "deals", "handed_in", "note", "source"]


def labels(games: pd.DataFrame) -> "pd.Series[str]":
    """Who played each game. One without a name goes by where it was found."""
    return games["player"].where(games["player"].notna(), games["source"]).astype(str)


def rank(games: pd.DataFrame) -> pd.DataFrame:
    """Best first. Those with no game that counts come last, with the reason and no score."""
    named = games.assign(player=labels(games))
    rows = [_row(own) for _, own in named.groupby(named["player"].map(person), sort=False)]
    table = pd.DataFrame(rows, columns=COLUMNS).astype({"score": "Int64", "deals": "Int64"})
    table.insert(0, "rank", table["score"].rank(method="min", ascending=False).astype("Int64"))
    return table.sort_values("rank", kind="stable").set_index("game")


def _row(own: pd.DataFrame) -> list[Any]:
    best = own.sort_values(["counted", "score"], ascending=False, kind="stable").iloc[0]
    notes = []
    if not best["counted"]:
        notes += [f"assisted ({best['assists']})"] if best["assists"] else []
        notes += [] if best["over"] else ["unfinished"]
    if best["repeated"]:
        notes.append("same moves as an earlier hand-in")
    result = best[["score", "deals"]] if best["counted"] else (None, None)
    return [best.name, best["player"], *result, len(own), "; ".join(notes), best["source"]]


def as_csv(ranking: pd.DataFrame) -> str:
    """With the byte order mark from which Excel learns that names are in UTF-8."""
    texts = {name: ranking[name].map(_as_text) for name in ("player", "source")}
    table = ranking.assign(**texts)
    return "\ufeff" + table.to_csv(index=False, float_format="%.0f", lineterminator="\r\n")


def _as_text(text: str) -> str:
    # A file's name may hold bytes that are no text at all.
    text = text.encode(errors="replace").decode()
    return f"'{text}" if _FORMULA.match(text) else text
