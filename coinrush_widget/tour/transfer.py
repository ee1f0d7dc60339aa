"""A profile as a versioned JSON file, to keep or to take to another computer."""

import json
import os
from collections import Counter

from ..core.files import parse_path, write_atomically
from .city import STAGES
from .documents import Node, TourError, reading
from .profiles import WIN_FIELDS, Profile, Win
from .stages import TIERS

VERSION = 1
MAX_BYTES = 64_000_000
MAX_WINS = 100_000
MAX_COUNT = 2**53


def write_profile(path: str | os.PathLike[str], profile: Profile) -> None:
    """Only if it could be read back: a backup that can't be restored is worse than an error."""
    content = {
        "name": profile.name,
        "team": profile.team,
        "shuffles_spent": profile.shuffles_spent,
        "wins": [vars(win) | {"emblems": list(win.emblems)} for win in profile.wins],
    }
    header = {"format": "coinrush-profile", "version": VERSION}
    text = json.dumps(header | content, ensure_ascii=False, indent=1) + "\n"
    try:
        _parse_profile(Node(content), profile.name)
        if len(text.encode()) > MAX_BYTES:
            raise ValueError(f"it would be over {MAX_BYTES // 10**6} MB")
    except ValueError as error:
        raise TourError(f"cannot export {profile.name!r}: {error}") from None
    write_atomically(path, text)


def read_profile_file(path: str | os.PathLike[str], name: str) -> Profile:
    """The file's profile, under `name`."""
    with reading(parse_path("path", path), "profile", VERSION, MAX_BYTES) as root:
        return _parse_profile(root, name)


def _parse_profile(root: Node, name: str) -> Profile:
    fields = root.fields("team", "shuffles_spent", "wins", optional=["name"])
    wins = [_parse_win(node) for node in fields["wins"].items(0, MAX_WINS)]
    for run, count in Counter(win.run for win in wins).most_common(1):
        if count > 1:
            raise ValueError(f"wins lists the run {run} {count} times")
    spent = fields["shuffles_spent"].whole(0, sum(win.shuffles for win in wins))
    return Profile(name, fields["team"].unless_null(Node.id), spent, wins)


def _parse_win(node: Node) -> Win:
    fields = node.fields(*WIN_FIELDS)
    city = fields["city"].unless_null(Node.id)
    if city is None and fields["stage"].value is not None:
        raise fields["stage"].refuse("null, as the city is")
    return Win(
        fields["run"].id(),
        city,
        None if city is None else fields["stage"].whole(0, STAGES - 1),
        fields["stars"].whole(1, 3),
        fields["moves"].whole(0, MAX_COUNT),
        fields["score"].whole(0, MAX_COUNT),
        tuple(map(_item_id, fields["emblems"].items(0, TIERS))),
        fields["magnet"].unless_null(_item_id),
        fields["shuffles"].whole(0, 1),
        fields["won_at"].matching(r"\d{4}-\d\d-\d\d[T ][\d:.+Z-]{8,30}", "an ISO date and time"),
    )


def _item_id(node: Node) -> str:
    return node.matching("[a-z0-9-]{1,60}/[a-z0-9-]{1,60}", "an id like 'kyoto/torii'")
