"""Reading a pasted config: JSON, a JavaScript statement, or what Python printed."""

import ast
import re
from collections.abc import Mapping

import json5

from ...core.errors import ConfigError, Fault, TextError, TextPosition, fault_of
from ...core.jsontext import COMMENT, keys_in, refuse_repeated_key
from ...rush.config import SPELLINGS, GameConfig, by_field_name, parse_field

# Twenty times a config with a comment on every line. json5 is slow, and reads under the lock.
MAX_LENGTH = 10_000

# Punctuation from word processors and Chinese keyboards. No valid value contains any of it.
_PLAIN = str.maketrans("‘’“”，：；｛｝［］＝", "''\"\",:;{}[]=")  # noqa: RUF001
_PADDING = rf"\s|\ufeff|{COMMENT}|```\w*|</?script[^>]*>"
_DECLARATION = r"(?:export\s+default\b|(?:[\w$.\"'\[\]][\w$.\"'\[\] :]*)=)"
_BEFORE = re.compile(rf"(?:{_PADDING})*(?:{_DECLARATION})?(?:{_PADDING})*")
_AFTER = re.compile(rf"(?:;|{_PADDING})*")
# Each is as long as Python's word, so an error keeps its place.
_IN_JAVASCRIPT = {"True": "true", "False": "false", "None": "null"}
_PYTHON_CONSTANT = re.compile(rf"(?<![\w'\"])(?:{'|'.join(_IN_JAVASCRIPT)})\b")


def read_pasted_config(pasted: str) -> GameConfig:
    """Parse a config. A mistake raises `TextError` if it has a place, or else `ConfigError`."""
    if len(pasted) > MAX_LENGTH:
        message = f"a config may be at most {MAX_LENGTH:,} characters long"
        raise ConfigError(Fault("too_long", message, most=MAX_LENGTH))
    text = pasted.translate(_PLAIN)
    start = _end_of(_BEFORE, text, 0)
    fields = _read_python(text[start:])
    if fields is None:
        fields = _read_javascript(text, start)
    refuse_repeated_key(text)
    return _config_from(fields, text)


def _end_of(pattern: re.Pattern[str], text: str, start: int) -> int:
    match = pattern.match(text, start)
    return match.end() if match else start


def _read_python(text: str) -> Mapping[object, object] | None:
    """Read a dict or a `GameConfig(...)` of literals, without running it. None for other text."""
    try:
        match ast.parse(text, mode="eval").body:
            case ast.Call(func=ast.Name(id="GameConfig"), args=[], keywords=keywords):
                return {it.arg: ast.literal_eval(it.value) for it in keywords}
            case ast.Dict() as fields:
                return dict(ast.literal_eval(fields))
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        pass
    return None


def _read_javascript(text: str, start: int) -> Mapping[object, object]:
    if not text.startswith("{", start):
        raise TextError(Fault("no_object", "a config begins with {"), TextPosition.at(text, start))
    javascript = _PYTHON_CONSTANT.sub(lambda word: _IN_JAVASCRIPT[word[0]], text)
    try:
        fields, error, end = json5.parse(javascript, start=start, consume_trailing=False)
    except RecursionError:
        fields, error, end = None, "too deep", start
    if not error:
        end = _end_of(_AFTER, text, end)
        if end == len(text):
            return dict(fields or {})
    if not text[end:].strip():
        place = TextPosition.at(text, len(text.rstrip()))
        raise TextError(Fault("cut_short", "the text is cut short"), place)
    raise TextError(Fault("unexpected", "this can't be read"), TextPosition.at(text, end))


def _config_from(fields: Mapping[object, object], text: str) -> GameConfig:
    """Build the config. Fields are checked one by one, so that an error can point at its key."""
    checked: dict[object, object] = {}
    at_fault: object = None
    try:
        for at_fault, value in fields.items():
            checked[at_fault] = value
            by_field_name(checked)
            parse_field(SPELLINGS[str(at_fault)], value)
        tied = ("merge_threshold", "slot_capacity")
        at_fault = next((key for key in fields if SPELLINGS[str(key)] in tied), None)
        return GameConfig(**by_field_name(fields))
    except ConfigError as error:
        for key in keys_in(text):
            if key.name == at_fault:
                place = TextPosition.at(text, key.offset)
                raise TextError(fault_of(error) or str(error), place) from None
        raise
