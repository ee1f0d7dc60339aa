"""`collect`: the games that people played, as a `Runs`."""

from __future__ import annotations

import codecs
import os
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from ...core.checks import short_repr, true_or_false, unknown_name, whole_number
from ...core.files import write_atomically
from ...extras import require
from ...rush.bots.budget import move_budget
from ...rush.challenge import Challenge
from ...rush.config import GameConfig
from ...rush.game import Game, game_from, timeline_of
from .. import reviews
from ..compiled.playouts import CURVE_POINT
from ..results.tables import absent_bot
from ..running.batches import Played, results_of
from ..running.experiment import Experiment
from ..running.progress import progress_bar
from ..simulation import Runs, simulate
from . import playtests, ranking, replays
from .hand_ins import Author, Choice, HandIn, Piece, Rejection
from .replays import Replayed
from .sources import Reader
from .students import KEYWORDS, Roll, Student, fold

if TYPE_CHECKING:
    from matplotlib.axes import Axes

LEVEL_GAMES = 200
MOST_REMARKS_SHOWN = 10


def collect(
    hand_ins: object,
    *,
    challenge: Challenge | str | None = None,
    rules: GameConfig | None = None,
    student: str | Sequence[str] | None = None,
    encoding: str | None = None,
    progress: bool = True,
) -> Collection:
    """Replay the games of `challenge` that people have handed in, or all games under `rules`.

    `hand_ins` is a game, a code, a text with codes in it, a table, the name of a file, folder or
    zip, or a list of any of those. In a dict, the keys name the students. With neither `challenge`
    nor `rules`, the challenge is the one that the most students played.

    Two hand-ins are one student's only if they have the same key in a dict or the same ID in a
    course site's download; or the same name with the same ID or e-mail address, and no other that
    differs; or if `student` says so. It is a table's column, a list of columns, "folder", "file" or
    "signature". `remarks` point out rows that look like one person's tries.

    `encoding` is that of text files, which is otherwise guessed.
    """
    require("Collecting games", "chardet", "openpyxl", "xlrd", "xlsxwriter")
    challenge, choice = _parse_challenge(challenge, rules), _parse_student(student)
    if encoding is not None:
        codecs.lookup(encoding)
    reader = Reader(choice, encoding)
    found = [(it, item) for it in _mail_by_date(reader.gather(hand_ins)) for item in it.items]
    results = []
    with progress_bar(len(found), is_wanted=true_or_false("progress", progress)) as bar:
        for hand_in, item in found:
            results.append(replays.replay(hand_in, item))
            bar.update()
    wanted = rules or challenge or _commonest_challenge(found, results, choice)
    signed, reasons = [], []
    for (hand_in, _), result in zip(found, results, strict=True):
        if isinstance(result, Rejection):
            reason, signature = result.reason, ""
        else:
            reason, signature = replays.objection(result.timeline, wanted), result.signature
        reasons.append(reason)
        # A game that is rejected anyway need not split its sender's row.
        signed.append((hand_in, "" if reason and hand_in.sender else signature))
    roll, kept, rejected = Roll(signed, choice), [], []
    outcomes = zip(found, results, reasons, roll.owners, strict=True)
    for (hand_in, item), result, reason, owner in outcomes:
        if isinstance(result, Replayed) and owner and not reason:
            kept.append((result, owner))
        else:
            rejected.append((_whose(item.source, hand_in), reason, owner))
    return Collection(wanted, kept, rejected, [*reader.alarms, *roll.advice(), *reader.remarks])


def _whose(source: str, hand_in: HandIn) -> str:
    """The source, with the name of whom to ask again if the source doesn't show it."""
    name = hand_in.sender.label if hand_in.sender else ""
    return source if name in source else f"{source} ({name})"


def _parse_challenge(challenge: object, rules: object) -> Challenge | None:
    if not isinstance(rules, GameConfig | None):
        raise TypeError(f"rules must be a GameConfig, not {short_repr(rules)}")
    if challenge is not None and rules is not None:
        raise ValueError("give challenge or rules, not both: a challenge has its own rules")
    if isinstance(challenge, str):
        return Challenge.from_code(challenge)
    if not isinstance(challenge, Challenge | None):
        raise TypeError(f"challenge must be a Challenge or its code, not {short_repr(challenge)}")
    return challenge


def _parse_student(student: object) -> Choice | None:
    if student is None or (isinstance(student, str) and student in KEYWORDS):
        return student
    columns = [student] if isinstance(student, str) else student
    if not (isinstance(columns, list | tuple) and all(isinstance(it, str) for it in columns)):
        raise TypeError(
            "student must be a heading, a list of them, 'folder', 'file' or 'signature', "
            f"not {short_repr(student)}"
        )
    return tuple(columns) or None


def _commonest_challenge(
    found: Sequence[tuple[HandIn, Piece]],
    results: Sequence[Replayed | Rejection],
    choice: Choice | None,
) -> Challenge:
    if games := [result for result in results if isinstance(result, Replayed)]:
        roll = Roll([(game.hand_in, game.signature) for game in games], choice)
        return replays.commonest_challenge(games, roll.owners)
    first = "".join(
        f" ({found[0][1].source}: {it.reason})" for it in results[:1] if isinstance(it, Rejection)
    )
    raise ValueError(f"no game was found{first}; give the challenge, and `rejected` will say why")


def _mail_by_date(found: Sequence[HandIn]) -> list[HandIn]:
    mail = iter(sorted((it for it in found if it.sent), key=lambda it: it.sent or 0))
    return [next(mail) if hand_in.sent else hand_in for hand_in in found]


class Collection(Runs):
    """What `collect` returns: a `Runs` of people's games.

    Statistics and plots use the games that are `counted`: each student's best finished, unaided
    one. Besides the columns of a `Runs`, `games` has these:

    - `student`: who handed it in. With no name at all, it is the `source`.
    - `player`: the name in the game, or else the one beside it.
    - `assists`: as in `Game.assists`, joined by commas.
    - `repeated`: an earlier hand-in has the very same moves. From two students, both count.
    - `source`: where it was found, such as `form.csv, row 12`.
    - `rating` and `seconds`: a playtest's answer and the sum of its times, or NaN.

    Attributes:
        challenge: The challenge that was collected, or `None` with `rules`.
        rejected: The `source` and `reason` of all else: damaged games, other challenges, changed
            rules, forks, and files or rows with no game.
        remarks: Files that can't be read, rows that may be one person's, and the layouts, columns
            and encodings that were used.
        answers: A form's other columns, with a row for each of `games`.
    """

    def __init__(
        self,
        wanted: Challenge | GameConfig,
        kept: Sequence[tuple[Replayed, Student]],
        rejected: Sequence[tuple[str, str, Student | None]],
        remarks: Sequence[str],
    ) -> None:
        self.challenge: Challenge | None = wanted if isinstance(wanted, Challenge) else None
        self.remarks: list[str] = list(dict.fromkeys(remarks))
        self.rejected: pd.DataFrame = pd.DataFrame(
            [it[:2] for it in rejected], None, ["source", "reason"]
        )
        games, owners = [it for it, _ in kept], [it for _, it in kept]
        self._games = [game_from(it.timeline) for it in games]
        config, seed = (
            (wanted.config, wanted.seed) if isinstance(wanted, Challenge) else (wanted, 0)
        )
        longest = max((it.timeline.position.deals for it in games), default=0)
        settings = len(kept), seed, move_budget(config), longest + 1, True
        points = np.array([point for it in games for point in it.curve], CURVE_POINT)
        played = Played(results_of(self._games), points)
        super().__init__(Experiment(config, absent_bot("people"), *settings), [played])
        players = [it.signature or (it.hand_in.sender or Author()).name or None for it in games]
        self.games.insert(0, "player", pd.Series(players, dtype=object))
        self.games["assists"] = [", ".join(sorted(it.timeline.assists)) for it in games]
        self.games["repeated"] = np.array(replays.repeats([it.moves for it in games]), bool)
        self.games["counted"] = np.array(replays.counted(games, owners), bool)
        self.games["source"] = [it.source for it in games]
        self.games["student"] = pd.Series([it.label for it in owners], dtype=object)
        self._add_playtest_tables([game.hand_in.answers for game in games])
        replays.note_copies(games, owners)
        for source, reason, owner in rejected:
            if owner:
                owner.rejected.append((source, reason))
        self._students = list(dict.fromkeys([*owners, *(it for *_, it in rejected if it)]))
        self._reviews: dict[int, reviews.GameReview] = {}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._reviews = {}  # Another release may have judged them.
        if "_students" not in state:  # An older pickle knows only the players' names.
            self.remarks = []
            self.games["student"], self._students = ranking.students_by_player(self.games)
        if "answers" not in state:
            self._add_playtest_tables([{}] * len(self.games))
            for student in self._students:
                student.name = "" if student.is_nameless else student.label

    def _add_playtest_tables(self, answers: Sequence[Mapping[str, str | None]]) -> None:
        for name, values in playtests.ratings_and_times(self._games).items():
            self.games[name] = np.array(values, float)
        self.answers: pd.DataFrame = playtests.answers_table(answers, self.games.index)

    @cached_property
    def moves(self) -> pd.DataFrame:
        """A row for each action: its `game`, `student`, `deal`, `action`, `points` and `seconds`.

        `deal` is the last before the action. A move also has a `from_slot` and a `to_slot`. The
        opening deal is no action, so any points that it scored are in no row.
        """
        return self._with_attrs(playtests.moves_table(self._games, list(self.games["student"])))

    def first_games(self) -> playtests.FirstGames:
        """Return a `Runs` of each person's first finished, unaided game, as `compare` uses it."""
        title = (self.challenge and self.challenge.title) or ""
        return playtests.FirstGames(self, self._experiment, self._games, self._students, title)

    def replay(self, game: int) -> Game:
        """The game in that row of `games` or of the ranking."""
        return self._games[whole_number("game", game, 0, len(self._games) - 1, ValueError)].copy()

    def ranking(self, *, review: bool = False, progress: bool = True) -> pd.DataFrame:
        """A row for each student, best first, with their `id` and `email`.

        A `note` explains a missing score, and tells both students of a game that was handed in
        twice. The index is the game's number, or negative for a student with no game. `review`
        takes time, and adds `skill`, `luck` and `accuracy`, as `lab.review` gives them.
        """
        table = ranking.rank(self.games, self._students)
        if true_or_false("review", review):
            numbers = table.index[table["rank"].notna()]
            with progress_bar(len(numbers), is_wanted=true_or_false("progress", progress)) as bar:
                for number in numbers:
                    game = self._games[number]
                    if number not in self._reviews:
                        self._reviews[number] = reviews.review(game, progress=False)
                    bar.update()
            for place, part in (3, "skill"), (4, "luck"), (table.shape[1] + 2, "accuracy"):
                values = {number: getattr(self._reviews[number], part) for number in numbers}
                table.insert(place, part, pd.Series(values, dtype=float).round())
        return table

    def save_gradebook(
        self, path: str | os.PathLike[str], *, review: bool = False, progress: bool = True
    ) -> None:
        """Write the ranking as CSV, or as a workbook if `path` ends in .xlsx.

        In CSV, text such as `=1+1` gets an apostrophe. The file is for you to read, and is not a
        course site's import file.
        """
        encode = ranking.as_workbook if str(path).lower().endswith(".xlsx") else ranking.as_csv
        write_atomically(path, encode(self.ranking(review=review, progress=progress)))

    def plot_class(
        self, highlight: str | Iterable[str] = (), *, bot: Any = "tidy", ax: Axes | None = None
    ) -> Axes:
        """Each student as a thin line over the band of `bot`. Those in `highlight` are named."""
        from ..plots.people import plot_class

        counted = self._measured()
        assert counted.curves is not None
        numbers = {name: number for number, name in enumerate(counted.games["student"])}
        chosen = {it: numbers[it] for it in _highlighted(highlight, counted.games)}
        cap = max(self.max_deals, self.config.deal_limit or 0)
        band = simulate(self.config, bot=bot, max_deals=cap, progress=False)
        title = (self.challenge and self.challenge.title) or "The class"
        return plot_class(counted.curves, chosen, band, title, self._name(), ax)

    def plot_progress(
        self,
        highlight: str | Iterable[str] = (),
        *,
        bots: Iterable[Any] = ("random", "tidy", "planner"),
        ax: Axes | None = None,
    ) -> Axes:
        """Each student's scores game by game, over the median of 200 games of each of `bots`.

        It shows finished, unaided games, each once. Up to six students are named. A larger class
        gets its median, and names those in `highlight`.
        """
        from ..plots.people import plot_progress

        moves = [(it.seed, timeline_of(it).played) for it in self._games]
        again = replays.repeats(list(zip(self.games["student"], moves, strict=True)))
        games = self.games[~np.array(again, bool)]
        games = games[games["over"] & (games["assists"] == "")]
        if games.empty:
            raise ValueError("no game is finished and unaided; see `games` and `rejected`")
        chosen = _highlighted(highlight, games)
        players = [bots] if isinstance(bots, str) else bots
        levels = [
            simulate(self.config, bot=it, games=LEVEL_GAMES, curves=False, progress=False)
            for it in players
        ]
        return plot_progress(games, chosen, levels, ax)

    def __repr__(self) -> str:
        remarks = self.remarks[:MOST_REMARKS_SHOWN]
        if more := len(self.remarks) - len(remarks):
            remarks.append(f"and {more:,} more in `remarks`")
        summary = f"<Collection: {self._name()}; {len(self.rejected):,} rejected>"
        return "\n".join([*remarks, summary])


def _highlighted(highlight: str | Iterable[str], games: pd.DataFrame) -> list[str]:
    """The students of those names. A signed name stands for everybody who signed so."""
    students = list(games["student"])
    known: dict[str, list[str]] = {}
    for player, student in zip(ranking.labels(games), students, strict=True):
        known.setdefault(fold(player), []).append(student)
    known |= {fold(it): [it] for it in students}
    chosen = []
    for name in [highlight] if isinstance(highlight, str) else highlight:
        if fold(str(name)) not in known:
            raise ValueError(unknown_name("player with a game that counts", name, students))
        chosen += known[fold(str(name))]
    return list(dict.fromkeys(chosen))
