"""`collect`: the games that people played, as a `Runs`."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from ...core.checks import short_repr, true_or_false, unknown_name, whole_number
from ...core.files import write_atomically
from ...rush.bots.budget import move_budget
from ...rush.challenge import Challenge
from ...rush.game import Game
from .. import reviews
from ..batches import Played, results_of
from ..compiled.playouts import CURVE_POINT
from ..experiment import Experiment
from ..progress import progress_bar
from ..results.tables import absent_bot
from ..simulation import Runs, simulate
from . import entries, ranking
from .entries import Entry
from .sources import gather
from .texts import HandIn, Rejected

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def collect(
    hand_ins: object, *, challenge: Challenge | str | None = None, progress: bool = True
) -> Collection:
    """Replay the games of `challenge` that people have handed in.

    `hand_ins` is a game, a code, a text with codes in it, the name of a file, folder or zip, or a
    list of any of those. In a dict, the keys name the players of unsigned games. Without a
    `challenge`, it is the one that most of the games are of.
    """
    if isinstance(challenge, str):
        challenge = Challenge.from_code(challenge)
    if not isinstance(challenge, Challenge | None):
        raise TypeError(f"challenge must be a Challenge or its code, not {short_repr(challenge)}")
    found, read = gather(hand_ins), []
    with progress_bar(len(found), is_wanted=true_or_false("progress", progress)) as bar:
        for it in found:
            read.append(entries.replay(it) if isinstance(it, HandIn) else it)
            bar.update()
    if challenge is None:
        games = [it for it in read if isinstance(it, Entry)]
        if not games:
            raise ValueError("no game was found; give the challenge, and `rejected` will say why")
        challenge = entries.commonest_challenge(games)
    kept, rejected = [], []
    for result in read:
        if isinstance(result, Rejected):
            rejected.append(result)
        elif reason := entries.objection(result.timeline, challenge):
            rejected.append(Rejected(result.source, reason))
        else:
            kept.append(result)
    return Collection(challenge, kept, rejected)


class Collection(Runs):
    """What `collect` returns. `games` has every game of the challenge, and `rejected` the rest.

    Statistics and plots use the games that are `counted`: each player's best finished, unaided one.
    """

    def __init__(
        self, challenge: Challenge, kept: Sequence[Entry], rejected: Sequence[Rejected]
    ) -> None:
        self.challenge: Challenge = challenge
        self.rejected: pd.DataFrame = pd.DataFrame(map(vars, rejected), None, ["source", "reason"])
        self._games = [Game.from_timeline(it.timeline) for it in kept]
        config = challenge.config
        longest = max((it.timeline.position.deals for it in kept), default=0)
        settings = len(kept), challenge.seed, move_budget(config), longest + 1, True
        points = np.array([point for it in kept for point in it.curve], CURVE_POINT)
        played = Played(results_of(self._games), points)
        super().__init__(Experiment(config, absent_bot("people"), *settings), [played])
        self.games.insert(0, "player", pd.Series([it.player for it in kept], dtype=object))
        self.games["assists"] = [", ".join(sorted(it.timeline.assists)) for it in kept]
        self.games["repeated"] = np.array(entries.repeats(kept), bool)
        self.games["counted"] = np.array(entries.counted(kept), bool)
        self.games["source"] = [it.source for it in kept]
        self._reviews: dict[int, reviews.GameReview] = {}

    def replay(self, game: int) -> Game:
        """The game in that row of `games` or of the ranking."""
        return self._games[whole_number("game", game, 0, len(self._games) - 1, ValueError)].copy()

    def ranking(self, *, review: bool = False, progress: bool = True) -> pd.DataFrame:
        """A row for each player, best first. `review` adds `skill` and `luck`, and takes time."""
        table = ranking.rank(self.games)
        if true_or_false("review", review):
            numbers = table.index[table["rank"].notna()]
            with progress_bar(len(numbers), is_wanted=true_or_false("progress", progress)) as bar:
                for number in numbers:
                    if number not in self._reviews:
                        self._reviews[number] = reviews.review(self._games[number], progress=False)
                    bar.update()
            for place, part in enumerate(("skill", "luck"), 3):
                values = {number: getattr(self._reviews[number], part) for number in numbers}
                table.insert(place, part, pd.Series(values, dtype=float).round())
        return table

    def save_gradebook(
        self, path: str | os.PathLike[str], *, review: bool = False, progress: bool = True
    ) -> None:
        """Write the ranking as CSV. A name that looks like a formula stays text."""
        write_atomically(path, ranking.as_csv(self.ranking(review=review, progress=progress)))

    def plot_class(
        self, highlight: str | Iterable[str] = (), *, bot: Any = "tidy", ax: Axes | None = None
    ) -> Axes:
        """Each player as a thin line over the band of `bot`. Those in `highlight` are named."""
        from ..plots.people import plot_class

        counted = self._measured()
        assert counted.curves is not None
        names = ranking.labels(counted.games)
        numbers = {entries.person(name): number for number, name in enumerate(names)}
        chosen = {}
        for name in [highlight] if isinstance(highlight, str) else highlight:
            if (number := numbers.get(entries.person(str(name)))) is None:
                raise ValueError(unknown_name("player with a game that counts", name, names))
            chosen[names.iloc[number]] = number
        cap = max(self.max_deals, self.config.deal_limit or 0)
        band = simulate(self.config, bot=bot, max_deals=cap, progress=False)
        title = self.challenge.title or "The class"
        return plot_class(counted.curves, chosen, band, title, self._name(), ax)

    def __repr__(self) -> str:
        return f"<Collection: {self._name()}; {len(self.rejected):,} rejected>"
