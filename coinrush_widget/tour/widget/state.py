"""The state that City Tour's screens draw."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from typing_extensions import TypedDict

from ..albums import AlbumName, Rewards, item_statuses
from ..city import Art, City
from ..documents import Text
from ..progress import CITIES_FOR_MASHUP, Progress
from ..run import Run, status_of, ticket_of
from ..stages import Goal, GoalKind

Outcome = Literal["won", "lost"]


class Words(TypedDict):
    en: str
    zh: str


class GoalState(TypedDict):
    kind: GoalKind
    count: int
    tier: int | None


class StageAssets(TypedDict):
    goal: GoalState
    deals: int
    threeStars: int
    magnet: str


class CityAssets(TypedDict):
    name: Words
    motto: Words
    sky: Annotated[tuple[str, str], "The top and the bottom."]
    skyline: Art
    cat: str
    emblems: list[str]
    stages: list[StageAssets]


class ItemAssets(TypedDict):
    city: str
    name: Words
    art: Art
    metal: Annotated[str | None, "The colour of an emblem's coin."]


class TourAssets(TypedDict):
    cities: dict[str, CityAssets]
    items: dict[str, ItemAssets]


class StageProgress(TypedDict):
    stars: int
    isOpen: bool


class CityProgress(TypedDict):
    id: str
    isOpen: bool
    isCleared: bool
    stages: list[StageProgress]


class MashupProgress(TypedDict):
    isOpen: bool
    needs: int
    wins: int


class AlbumEntry(TypedDict):
    id: str
    owned: bool
    hint: Words


class TeamMember(TypedDict):
    rank: int
    profile: str
    team: str
    points: int


class ProfileState(TypedDict):
    profile: str
    team: str | None
    shuffles: int
    mashup: MashupProgress
    cities: list[CityProgress]
    albums: dict[AlbumName, list[AlbumEntry]]
    standings: list[TeamMember]


class RewardsState(TypedDict):
    stars: int
    items: dict[AlbumName, list[str]]
    shuffles: int
    unlocked: list[str]


class RunState(TypedDict):
    """The current run. `progress` and `moves` are 0 until it ends, since the board has them."""

    id: str
    city: Annotated[str | None, "Null in a Mashup, as is `stage`."]
    stage: int | None
    emblems: list[str]
    seed: str
    outcome: Outcome | None
    goal: GoalState
    progress: int
    moves: int
    threeStars: int
    hadHelp: bool
    hasBegun: bool
    isTrayFull: bool
    rewards: Annotated[RewardsState | None, "Null until the win is stored."]


class TourState(ProfileState):
    board: Annotated[str, "The widget that runs are played on."]
    run: RunState | None


def describe_goal(goal: Goal) -> GoalState:
    return GoalState(kind=goal.kind, count=goal.count, tier=goal.tier)


def _words(text: Text) -> Words:
    return Words(en=text.en, zh=text.zh)


def describe_cities(cities: Iterable[City]) -> TourAssets:
    """The part of the screens that never changes: names, art and goals."""
    assets = TourAssets(cities={}, items={})
    for city in cities:
        assets["cities"][city.id] = CityAssets(
            name=_words(city.name),
            motto=_words(city.motto),
            sky=(city.sky[0], city.sky[1]),
            skyline=city.skyline,
            cat=city.cat.id,
            emblems=[emblem.id for emblem in city.emblems],
            stages=[
                StageAssets(
                    goal=describe_goal(stage.goal),
                    deals=stage.deals,
                    threeStars=stage.three_stars,
                    magnet=magnet.id,
                )
                for stage, magnet in zip(city.stages, city.magnets, strict=False)
            ],
        )
        metals = dict(zip((emblem.id for emblem in city.emblems), city.palette, strict=True))
        for item in city.items:
            assets["items"][item.id] = ItemAssets(
                city=city.id, name=_words(item.name), art=item.art, metal=metals.get(item.id)
            )
    return assets


def describe_profile(progress: Progress, standings: list[Any]) -> ProfileState:
    return ProfileState(
        profile=progress.profile.name,
        team=progress.profile.team,
        shuffles=progress.profile.shuffles,
        mashup=MashupProgress(
            isOpen=progress.is_mashup_open, needs=CITIES_FOR_MASHUP, wins=progress.mashup_wins
        ),
        cities=[
            CityProgress(
                id=city.id,
                isOpen=city in progress.unlocked,
                isCleared=city in progress.cleared,
                stages=[
                    StageProgress(stars=stars, isOpen=progress.is_stage_open(city, stage))
                    for stage, stars in enumerate(progress.stars(city))
                ],
            )
            for city in progress.cities
        ],
        albums={
            album: [AlbumEntry(id=it.item.id, owned=it.owned, hint=_words(it.hint)) for it in found]
            for album, found in item_statuses(progress).items()
        },
        standings=standings,
    )


def describe_run(run: Run) -> RunState:
    ticket, status = ticket_of(run), status_of(run)
    outcome = status.tally.outcome
    return RunState(
        id=ticket.id,
        city=run.city,
        stage=run.stage,
        emblems=list(run.emblems),
        seed=str(run.game.seed),
        outcome=outcome,
        goal=describe_goal(run.goal),
        progress=status.tally.progress if outcome else 0,
        moves=status.tally.moves if outcome else 0,
        threeStars=ticket.stage.three_stars,
        hadHelp=status.had_help,
        hasBegun=run.game.can_undo or run.game.can_redo,
        isTrayFull=run.game.over,
        rewards=_describe_rewards(ticket.rewards) if ticket.rewards else None,
    )


def _describe_rewards(rewards: Rewards) -> RewardsState:
    return RewardsState(
        stars=rewards.stars,
        items={
            "cats": [entry.id for entry in rewards.cats],
            "magnets": [entry.id for entry in rewards.magnets],
            "emblems": [entry.id for entry in rewards.emblems],
        },
        shuffles=rewards.shuffles,
        unlocked=list(rewards.unlocked),
    )
