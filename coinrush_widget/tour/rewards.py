"""What a won run adds to a profile."""

from dataclasses import dataclass
from datetime import datetime, timezone

from .albums import Entry, albums
from .mashup import draw_magnet
from .profiles import Win
from .progress import Progress
from .run import Run


@dataclass(frozen=True)
class Rewards:
    """The run's stars, and what is new to the profile. It is false if nothing was stored."""

    stars: int = 0
    magnets: tuple[Entry, ...] = ()
    emblems: tuple[Entry, ...] = ()
    cats: tuple[Entry, ...] = ()
    shuffles: int = 0
    unlocked: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return self.stars > 0


def add_win(run: Run, before: Progress) -> Rewards:
    """Append to `before.profile`, which may have been reset since the run began."""
    profile = before.profile
    if any(win.run == run._id for win in profile.wins):
        return Rewards()
    owned = {it.id for album in albums(before).values() for it in album.entries if it.owned}
    magnet = None
    if run.stage is None:
        before.require_mashup()
        magnet = draw_magnet(run.game.seed, before.mashup_wins, before.unlocked).id
    else:
        before.require_stage(before.city(run.city), run.stage)
    tally = run._tally
    win = Win(
        run._id,
        run.city,
        run.stage,
        run.stars,
        tally.moves,
        tally.score,
        emblems=tuple(run.emblems[tier - 1] for tier in sorted(tally.tiers)),
        magnet=magnet,
        shuffles=int(magnet in owned),
        won_at=datetime.now(timezone.utc).isoformat(timespec="seconds"),
    )
    profile.wins.append(win)
    after = Progress(profile, before.cities)
    new = {
        name: tuple(it for it in album.entries if it.owned and it.id not in owned)
        for name, album in albums(after).items()
    }
    opened = tuple(city.id for city in after.unlocked if city not in before.unlocked)
    return Rewards(win.stars, new["magnets"], new["emblems"], new["cats"], win.shuffles, opened)
