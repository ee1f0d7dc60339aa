"""Reading a pasted config: JSON, a JavaScript statement, or what Python printed."""

import ast
import re
from collections.abc import Mapping

import json5

from ...core.errors import ConfigError, Fault, TextError, TextPosition, fault_of
from ...core.jsontext import COMMENT, keys_in, refuse_repeated_key
from ...rush.config import SPELLINGS, TABLES, GameConfig, by_field_name, parse_field

# Room for all six tables with each number on a line. json5 is slow, and reads under the lock.
MAX_LENGTH = 20_000

# Punctuation from word processors and Chinese keyboards. No valid value contains any of it.
_PLAIN = str.maketrans("‘’“”，：；｛｝［］＝", "''\"\",:;{}[]=")  # noqa: RUF001
_PADDING = rf"\s|\ufeff|{COMMENT}|```\w*|</?script[^>]*>"
_DECLARATION = r"(?:export\s+default\b|(?:[\w$.\"'\[\]][\w$.\"'\[\] :]*)=)"
_BEFORE = re.compile(rf"(?:{_PADDING})*(?:{_DECLARATION})?(?:{_PADDING})*")
_AFTER = re.compile(rf"(?:;|{_PADDING})*")
# Each is as long as Python's word, so an error keeps its place.
_IN_JAVASCRIPT = {"True": "true", "False": "false", "None": "null"}
_FUNCTION = re.compile(r"\blambda\b[\w\s,]*:|=>|\bfunction\s*\(")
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
        try:
            fields = _read_javascript(text, start)
        except TextError:
            if function := _FUNCTION.search(text):
                place = TextPosition.at(text, function.start())
                raise TextError(Fault("function", "a function can't be pasted"), place) from None
            raise
    refuse_repeated_key(text)
    return _config_from(fields, text)


def _end_of(pattern: re.Pattern[str], text: str, start: int) -> int:
    match = pattern.match(text, start)
    return match.end() if match else start


class _CallsAsDicts(ast.NodeTransformer):
    """Rewrites `GameConfig(a=1)` and `Band(a=1)` as `{"a": 1}`."""

    def visit_Call(self, call: ast.Call) -> ast.AST:
        match call:
            case ast.Call(func=ast.Name(id="GameConfig" | "Band"), args=[], keywords=keywords):
                values = [self.visit(keyword.value) for keyword in keywords]
                return ast.Dict([ast.Constant(keyword.arg) for keyword in keywords], values)
        return call


def _read_python(text: str) -> Mapping[object, object] | None:
    """Read a dict or a `GameConfig(...)` of literals, without running it. None for other text."""
    try:
        fields = _CallsAsDicts().visit(ast.parse(text, mode="eval").body)
        if isinstance(fields, ast.Dict):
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


def _check_field(name: str, value: object) -> None:
    """Check a value. A table of the wrong shape gets a fault of its own, which has translations."""
    try:
        parse_field(name, value)
    except ConfigError as error:
        fault = fault_of(error)
        if name not in TABLES or (fault and fault.kind in ("whole", "switch")):
            raise
        raise ConfigError(Fault(name, str(error), cause=str(error))) from None


def _config_from(fields: Mapping[object, object], text: str) -> GameConfig:
    """Build the config. Fields are checked one by one, so that an error can point at its key."""
    checked: dict[object, object] = {}
    at_fault: object = None
    try:
        for at_fault, value in fields.items():
            checked[at_fault] = value
            by_field_name(checked)
            _check_field(SPELLINGS[str(at_fault)], value)
        tied = ("merge_threshold", "slot_capacity")
        at_fault = next((key for key in fields if SPELLINGS[str(key)] in tied), None)
        return GameConfig(**by_field_name(fields))
    except ConfigError as error:
        for key in keys_in(text):
            if key.name == at_fault:
                place = TextPosition.at(text, key.offset)
                raise TextError(fault_of(error) or str(error), place) from None
        raise
