"""A tour in the form that its view draws (js/src/tour/state.ts)."""

from collections.abc import Iterable
from typing import Any

from .. import Rewards
from ..albums import claims
from ..city import City
from ..progress import CITIES_FOR_MASHUP, Progress


def describe_cities(cities: Iterable[City]) -> dict[str, Any]:
    """What never changes: names, art and goals."""
    described, items = {}, {}
    for city in cities:
        described[city.id] = {
            "name": city.name._asdict(),
            "motto": city.motto._asdict(),
            "sky": city.sky,
            "skyline": city.skyline,
            "cat": city.cat.id,
            "emblems": [emblem.id for emblem in city.emblems],
            "stages": [
                {
                    "goal": vars(stage.goal),
                    "deals": stage.deals,
                    "threeStars": stage.three_stars,
                    "magnet": magnet.id,
                }
                for stage, magnet in zip(city.stages, city.magnets, strict=False)
            ],
        }
        metals = dict(zip((emblem.id for emblem in city.emblems), city.palette, strict=True))
        for item in city.items:
            items[item.id] = {
                "city": city.id,
                "name": item.name._asdict(),
                "art": item.art,
                "metal": metals.get(item.id),
            }
    return {"cities": described, "items": items}


def describe_progress(progress: Progress) -> dict[str, Any]:
    return {
        "profile": progress.profile.name,
        "team": progress.profile.team,
        "shuffles": progress.profile.shuffles,
        "mashup": {
            "isOpen": progress.is_mashup_open,
            "needs": CITIES_FOR_MASHUP,
            "wins": progress.mashup_wins,
        },
        "cities": [
            {
                "id": city.id,
                "isOpen": city in progress.unlocked,
                "isCleared": city in progress.cleared,
                "stages": [
                    {"stars": stars, "isOpen": progress.is_stage_open(city, stage)}
                    for stage, stars in enumerate(progress.stars(city))
                ],
            }
            for city in progress.cities
        ],
        "albums": {
            album: [
                {"id": it.item.id, "owned": it.owned, "hint": it.hint._asdict()} for it in found
            ]
            for album, found in claims(progress).items()
        },
    }


def describe_rewards(rewards: Rewards) -> dict[str, Any]:
    albums = {"cats": rewards.cats, "magnets": rewards.magnets, "emblems": rewards.emblems}
    return {
        "stars": rewards.stars,
        "items": {album: [entry.id for entry in entries] for album, entries in albums.items()},
        "shuffles": rewards.shuffles,
        "unlocked": rewards.unlocked,
    }
