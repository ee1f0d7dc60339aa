"""Bytes as a line of text that survives chat, e-mail and spreadsheets.

A code reads `RUSH-G1-412-ABCD…`: its kind and version, the length of what follows, and the bytes
with a checksum in base 32. So it can be found in prose, in either case, and over several lines.
"""

import base64
import itertools
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from .checks import short_repr
from .errors import RecordError

Kind = Literal["challenge", "game"]
CodeFault = Literal["newer", "large", "short", "damaged", "none", "several", "kind"]

VERSION = 3
"""The newest. A code is written in the oldest version that can hold its content."""
MAX_LENGTH = 200_000
LETTERS: dict[Kind, str] = {"challenge": "C", "game": "G"}
CHECKSUM_BYTES = 4
_TOO_LARGE = f"is too large: one holds at most {MAX_LENGTH:,} characters"

# What may come between two characters: spaces, a reply's quote marks, and invisible line breaks.
_GAP = r"[\s>\u00ad\u200b\u2060]*"
# Word processors and input methods turn a hyphen into any dash.
_HYPHEN = rf"{_GAP}[-\u2010-\u2015\u2212\u30fc\ufe58\ufe63\uff0d]{{1,2}}{_GAP}"
_NUMBER = rf"[0-9](?:{_GAP}[0-9]){{0,8}}"
_PREFIX = re.compile(
    rf"{_GAP.join('RUSH')}{_HYPHEN}([CG]){_GAP}({_NUMBER})(?:{_HYPHEN}({_NUMBER}){_HYPHEN})?",
    re.IGNORECASE,
)
_CHARACTER = re.compile(rf"{_GAP}([A-Za-z0-9])")


class CodeError(RecordError):
    """A code can't be read. `fault` lets a view say the cause in its own language."""

    def __init__(self, fault: CodeFault, message: str) -> None:
        super().__init__(fault, message)
        self.fault = fault

    def __str__(self) -> str:
        return str(self.args[1])


@dataclass(frozen=True)
class Code:
    """A code that was found in a text. `unpack` checks it for damage."""

    kind: Kind
    version: int
    length: int | None
    body: str
    start: int

    def unpack(self) -> bytes:
        if self.version > VERSION:
            raise self._refuse("newer", "is from a newer release; upgrade coinrush-widget")
        if self.length is not None and self.length > MAX_LENGTH:
            raise self._refuse("large", _TOO_LARGE)
        if self.length is None or len(self.body) < self.length:
            raise self._refuse("short", "is cut short; copy all of it")
        try:
            data = base64.b32decode(self.body + "=" * (-self.length % 8))[:-CHECKSUM_BYTES]
        except ValueError:
            data = b""
        if _body(self.kind, self.version, data) != self.body:
            raise self._refuse("damaged", "is damaged: a character is wrong, missing or added")
        return data

    def _refuse(self, fault: CodeFault, cause: str) -> RecordError:
        return CodeError(fault, f"the {self.kind}'s code {cause}")


def pack(kind: Kind, version: int, data: bytes) -> str:
    body = _body(kind, version, data)
    if len(body) > MAX_LENGTH:
        raise RecordError(
            f"the {kind} is too large for a code of {MAX_LENGTH:,} characters; save it as a file"
        )
    return f"RUSH-{LETTERS[kind]}{version}-{len(body)}-{body}"


def _body(kind: Kind, version: int, data: bytes) -> str:
    label = kind if version == 1 else f"{kind}{version}"  # So that a mistyped version shows.
    checksum = zlib.crc32(label.encode() + data).to_bytes(CHECKSUM_BYTES, "big")
    return base64.b32encode(data + checksum).decode().rstrip("=")


def find_codes(text: str) -> Iterator[Code]:
    for prefix, following in itertools.pairwise([*_PREFIX.finditer(text), None]):
        assert prefix
        length = None if prefix[3] is None else _number(prefix[3])
        end = following.start() if following else len(text)
        yield Code(
            "challenge" if prefix[1] in "Cc" else "game",
            _number(prefix[2]),
            length,
            _read_body(text, prefix.end(), end, min(length or 0, MAX_LENGTH)),
            prefix.start(),
        )


def _number(digits: str) -> int:
    return int(re.sub("[^0-9]", "", digits))


def _read_body(text: str, at: int, end: int, length: int) -> str:
    characters: list[str] = []
    while len(characters) <= length and (found := _CHARACTER.match(text, at, end)):
        if len(characters) == length and found.end() > at + 1:
            break  # The next word. A character that joins on is damage, and is kept to show it.
        characters.append(found[1])
        at = found.end()
    return "".join(characters).upper()


def the_code_in(text: object) -> Code:
    if not isinstance(text, str):
        raise TypeError(f"a code must be text, not {short_repr(text)}")
    if len(text) > 4 * MAX_LENGTH:
        raise CodeError("large", f"the code {_TOO_LARGE}")
    found = list(find_codes(text))
    if not found:
        raise CodeError(
            "none",
            f"{short_repr(text)} is not a code, or its start is damaged or cut short: "
            "one begins with RUSH-C or RUSH-G",
        )
    if len({(it.kind, it.body) for it in found}) > 1:
        raise CodeError("several", f"the text holds {len(found)} codes; give one at a time")
    return found[0]


def unpack(kind: Kind, text: object) -> tuple[int, bytes]:
    """The version and the bytes of the one code in `text`."""
    code = the_code_in(text)
    if code.kind != kind:
        raise CodeError(
            "kind",
            f"this is a {code.kind}'s code, not a {kind}'s; "
            f"open it with {code.kind.title()}.from_code",
        )
    return code.version, code.unpack()
