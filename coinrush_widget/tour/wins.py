"""Adding a won run to a profile."""

from datetime import datetime, timezone

from .albums import albums
from .mashup import draw_magnet
from .profiles import Win
from .progress import Progress
from .rewards import Rewards
from .run import Standing, Ticket


def add_win(ticket: Ticket, standing: Standing, before: Progress) -> Rewards:
    """Append to `before.profile`, which may have been reset since the run began."""
    profile = before.profile
    if any(win.run == ticket.id for win in profile.wins):
        return Rewards()
    owned = {it.id for album in albums(before).values() for it in album.entries if it.owned}
    magnet = None
    if ticket.place is None:
        before.require_mashup()
        magnet = draw_magnet(ticket.stage.seed, before.mashup_wins, before.unlocked).id
    else:
        before.require_stage(before.city(ticket.place[0]), ticket.place[1])
    tally, (city, stage) = standing.tally, ticket.place or (None, None)
    win = Win(
        ticket.id,
        city,
        stage,
        standing.stars,
        tally.moves,
        tally.score,
        emblems=tuple(ticket.emblems[tier - 1].id for tier in sorted(tally.tiers)),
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
