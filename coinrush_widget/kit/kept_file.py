"""The file of `keep=`: what a cell asked for, the game on its widget, and the earlier ones."""

import json
from collections.abc import Sequence
from typing import Generic

from ..core.checks import items, short_repr
from ..core.jsontext import check_version, parse_json
from .plays import Play, PlayFormat

FORMAT = "coinrush-kept"
VERSION = 1
MOST_EARLIER = 20


class KeptFile(Generic[Play]):
    def __init__(self, format: PlayFormat[Play]) -> None:
        self._format = format
        # The earlier plays don't change from save to save. Holding each keeps its id unique.
        self._encoded: dict[int, tuple[Play, str]] = {}

    def encode(self, asked: str, plays: Sequence[Play]) -> str:
        header = {"format": FORMAT, "version": VERSION, "game": self._format.name, "asked": asked}
        self._encoded = {
            id(play): self._encoded.get(id(play)) or (play, self._format.encode(play).strip())
            for play in plays
        }
        texts = ",\n".join(self._encoded[id(play)][1] for play in plays)
        return f'{json.dumps(header).removesuffix("}")}, "plays": [\n{texts}\n]}}\n'

    def decode(self, data: bytes) -> tuple[str, list[Play]]:
        """A digest of what the cell asked for, and the plays, with the present one first."""
        fields = parse_json(data)
        if not isinstance(fields, dict) or fields.get("format") != FORMAT:
            raise ValueError(f'it was not written by keep=, whose files have "format": "{FORMAT}"')
        check_version(fields, "version", VERSION)
        if (game := fields.get("game")) != self._format.name:
            raise ValueError(f"it is a file of {short_repr(game)}, not of {self._format.name}")
        most = MOST_EARLIER + 1
        plays = items('"plays"', fields.get("plays"), f"a list of 1 to {most} games", most)
        if not (plays and isinstance(fields.get("asked"), str)):
            raise ValueError('it must have "asked", and a game in "plays"')
        return fields["asked"], [self._format.decode(json.dumps(play)) for play in plays]
