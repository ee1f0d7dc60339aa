"""Replaying hand-ins, and deciding which belong to the challenge and which count."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ...core.codes import Code
from ...rush import codes, record
from ...rush.challenge import Challenge
from ...rush.config import RULES
from ...rush.game import Game
from ...rush.history import CurvePoint, curve, point_at
from ...rush.position import Position
from ...rush.timeline import Timeline
from ..results.captions import value_text
from .texts import HandIn, Rejected


@dataclass(frozen=True)
class Entry:
    source: str
    player: str | None
    timeline: Timeline
    curve: list[CurvePoint]


def replay(hand_in: HandIn) -> Entry | Rejected:
    """The curve is taken on the way, since playing a game is most of what collecting costs."""
    points: list[CurvePoint] = []

    def watch(position: Position) -> None:
        if position.deals > len(points):
            points.append(point_at(position))

    try:
        match hand_in.content:
            case Game() as game:
                timeline, points = game.timeline, curve(game.timeline)
            case Code() as code:
                code.unpack()  # It names the fault, which its text alone would no longer show.
                timeline = codes.decode_game(
                    f"RUSH-G{code.version}-{code.length}-{code.body}", watch
                )
            case text:
                timeline = record.decode(text, watch)
    except ValueError as error:
        return Rejected(hand_in.source, str(error))
    player, now = (timeline.opening.player or "").strip() or hand_in.name, timeline.position
    return Entry(hand_in.source, player, timeline, [*points[: now.deals - 1], point_at(now)])


def commonest_challenge(entries: Sequence[Entry]) -> Challenge:
    openings = [it.timeline.opening for it in entries]
    keys = [(it.seed, *it.config.rules.items()) for it in openings]
    opening = openings[keys.index(Counter(keys).most_common(1)[0][0])]
    return Challenge(opening.config, opening.seed, opening.title or "")


def objection(timeline: Timeline, challenge: Challenge) -> str | None:
    """Why the game is not one of the challenge. Colours and titles make no difference."""
    opening = timeline.opening
    differences = [
        f"{name} is {value_text(getattr(opening.config, name))}, "
        f"not {value_text(getattr(challenge.config, name))}"
        for name in RULES
        if getattr(opening.config, name) != getattr(challenge.config, name)
    ]
    if opening.seed != challenge.seed:
        differences.insert(0, f"the seed is {opening.seed}, not {challenge.seed}")
    if differences:
        title = f" ({opening.title})" if opening.title else ""
        return f"it is of another challenge{title}: {'; '.join(differences)}"
    reasons = {
        "rules": "its rules were changed during play",
        "fork": "it is a fork, with other deals than the challenge's",
        "slots": "it began from given slots, not from the challenge's opening deal",
    }
    return next((reason for assist, reason in reasons.items() if assist in timeline.assists), None)


def person(name: str) -> str:
    """One person may type their name in several ways."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def repeats(entries: Sequence[Entry]) -> list[bool]:
    """Whether each game was handed in earlier too, move for move, under whatever name."""
    first: dict[object, int] = {}
    return [first.setdefault(it.timeline.played, at) != at for at, it in enumerate(entries)]


def counted(entries: Sequence[Entry]) -> list[bool]:
    """Each player's best finished, unaided game. One without a name stands for a player."""
    best: dict[object, int] = {}
    signed = {it.timeline.played for it in entries if it.player}
    for at, entry in enumerate(entries):
        timeline = entry.timeline
        is_a_copy = not entry.player and timeline.played in signed
        if timeline.position.over and not timeline.assists and not is_a_copy:
            who = person(entry.player) if entry.player else timeline.played
            if timeline.position.score > entries[best.setdefault(who, at)].timeline.position.score:
                best[who] = at
    chosen = set(best.values())
    return [at in chosen for at in range(len(entries))]
