"""Strict JSON parsing for all of our files, with errors that give the line and column."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from .checks import short_repr
from .errors import Fault, TextError, TextPosition

# Comments, single quotes, bare keys and calls are not JSON, but a pasted config may have them.
COMMENT = r"//[^\n]*|/\*[\s\S]*?\*/"
_STRING = r""""[^"\\]*(?:\\.[^"\\]*)*"|'[^'\\]*(?:\\.[^'\\]*)*'"""
_TOKEN = re.compile(rf"{COMMENT}|(?P<brace>[{{}}()])|(?P<word>{_STRING}|\w+)(?P<colon>\s*[:=])?")


class Key(NamedTuple):
    """A key in a JSON text. `owner` is the offset of the object that contains it."""

    name: str
    offset: int
    owner: int


class _RepeatedKeyError(ValueError):
    pass


def parse_json(text: str | bytes) -> object:
    """Parse one JSON value, or raise `ValueError` with the cause in plain words."""
    text = _decoded(text)
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise TextError(_describe_syntax_error(error), TextPosition.at(text, error.pos)) from None
    except _RepeatedKeyError:
        refuse_repeated_key(text)
        raise  # The text search missed the keys, since they are spelt with different escapes.
    except RecursionError:
        raise ValueError("not valid JSON: it is nested too deeply") from None


def keys_in(text: str) -> Iterator[Key]:
    """Find every key of a text that is known to parse, since parsers don't report offsets."""
    owners = [-1]
    for token in _TOKEN.finditer(text):
        if token["brace"] in ("{", "("):
            owners.append(token.start())
        elif token["brace"] and len(owners) > 1:
            owners.pop()
        elif token["colon"]:
            yield Key(token["word"].strip("'\""), token.start(), owners[-1])


def refuse_repeated_key(text: str) -> None:
    seen = set()
    for name, offset, owner in keys_in(text):
        if (name, owner) in seen:
            raise TextError(_repeated(name), TextPosition.at(text, offset))
        seen.add((name, owner))


def check_version(fields: Mapping[str, Any], key: str, newest: int) -> None:
    version: Any = fields.get(key)
    if type(version) not in (int, float) or not version >= 1:
        raise ValueError(f'"{key}" must be a version number, not {short_repr(version)}')
    if version > newest:
        raise ValueError(
            f'it is from a newer release ("{key}" is {version}, and this one reads up to '
            f"{newest}); upgrade coinrush-widget"
        )


def _decoded(text: str | bytes) -> str:
    if isinstance(text, str):
        return text.removeprefix("\ufeff")
    try:
        return text.decode(json.detect_encoding(text), "surrogatepass")
    except UnicodeDecodeError as error:
        readable = error.object[: error.start].decode(error.encoding, "replace")
        place = TextPosition.at(readable, len(readable))
        raise TextError("not valid JSON: it is not UTF-8 text", place) from None


def _describe_syntax_error(error: json.JSONDecodeError) -> str:
    rest = error.doc[error.pos :].rstrip()
    # The parser points at the start of the string, number or word that it could not finish.
    if error.msg.startswith("Unterminated") or re.fullmatch(r"[\w.+-]*", rest):
        cause = "more follows its end" if error.msg == "Extra data" else "it is cut short"
    elif rest.startswith(("//", "/*", "#")):
        cause = "it may have no comments"
    elif rest[0] in "'‘’“”":  # noqa: RUF001
        cause = 'text goes in straight double quotes (")'
    elif "trailing comma" in error.msg or (
        rest[0] in "]}" and error.doc[: error.pos].rstrip().endswith(",")
    ):
        cause = "no comma may follow the last item"
    else:
        cause = _CAUSES.get(error.msg, error.msg.lower().removesuffix(" at"))
    return f"not valid JSON: {cause}"


_CAUSES = {
    "Expecting ',' delimiter": "a comma or a closing bracket is missing",
    "Expecting ':' delimiter": "a colon is missing",
    "Expecting property name enclosed in double quotes": "a key in double quotes is expected",
    "Expecting value": "a value is expected",
    "Extra data": "more follows its end",
    "Invalid control character at": "a closing quote is missing, or text has a control character",
}


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in pairs:
        if key in found:
            raise _RepeatedKeyError(_repeated(key))
        found[key] = value
    return found


def _repeated(key: str) -> Fault:
    return Fault("twice", f"the key {short_repr(key)} appears twice", name=short_repr(key))
