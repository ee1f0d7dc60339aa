"""A view's TypeScript types, written from the Python sessions that it talks to."""

import dataclasses
import inspect
import json
import types
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from typing_extensions import NotRequired, get_type_hints, is_typeddict

from .intents import intents_of
from .session import Envelope, Session

HEADER = "// Written from Python by scripts/generate_types.py. Change the Python, not this.\n"
SIMPLE = {
    int: "number",
    float: "number",
    str: "string",
    bool: "boolean",
    types.NoneType: "null",
    Any: "unknown",
}


def typescript_for(*sessions: type[Session[Any]]) -> str:
    """`State` and `Assets` are the first session's. `Intent` is what any of them takes."""
    writer, first = _Declarations(), sessions[0]
    state = writer.type_of(get_type_hints(first.describe)["return"])
    lines = [f"export type State = {state} & {writer.type_of(Envelope)};"]
    if is_typeddict(assets := get_type_hints(first).get("assets")):
        lines.append(f"export type Assets = {writer.type_of(assets)};")
    lines.append("export type Intent =")
    intents = {kind: it for session in sessions for kind, it in intents_of(session).items()}
    for kind, declared in intents.items():
        details = {
            name: NotRequired[hint] if name in declared.optional else hint
            for name, hint in declared.details.items()
        }
        fields = writer.fields({"kind": Literal[kind], **details})
        lines.append(f"  | {{ {' '.join(fields)} }}")
    return "\n".join([HEADER, *writer.interfaces.values(), "\n".join(lines) + ";\n"])


def typescript_for_envelope() -> str:
    writer = _Declarations()
    writer.type_of(Envelope)
    return "\n".join([HEADER, *writer.interfaces.values()])


class _Declarations:
    def __init__(self) -> None:
        self.interfaces: dict[str, str] = {}

    def type_of(self, hint: Any) -> str:
        origin, parts = get_origin(hint), get_args(hint)
        if origin is Literal:
            return " | ".join(map(json.dumps, parts))
        if origin in (Union, types.UnionType):
            return " | ".join(dict.fromkeys(map(self.type_of, parts)))
        if origin is list or (origin is tuple and parts[-1] is ...):
            return f"ReadonlyArray<{self.type_of(parts[0])}>"
        if origin is tuple:
            return f"readonly [{', '.join(map(self.type_of, parts))}]"
        if origin is dict:
            return f"Record<{', '.join(map(self.type_of, parts))}>"
        if is_typeddict(hint) or dataclasses.is_dataclass(hint):
            return self._interface(hint)
        if hint not in SIMPLE:
            raise TypeError(f"{hint} has no form in JSON")
        return SIMPLE[hint]

    def fields(self, hints: Mapping[str, Any]) -> Iterator[str]:
        """The text in an `Annotated` becomes the field's comment."""
        for name, hint in hints.items():
            mark = ""
            while (origin := get_origin(hint)) in (Annotated, NotRequired):
                hint, *comments = get_args(hint)
                yield from (f"/** {comment} */" for comment in comments)
                mark = "?" if origin is NotRequired else mark
            yield f"{name}{mark}: {self.type_of(hint)};"

    def _interface(self, declared: Any) -> str:
        """A dataclass travels as its fields, and its name under `kind`."""
        name: str = declared.__name__
        hints = get_type_hints(declared, include_extras=True)
        if not is_typeddict(declared):
            hints = {"kind": Literal[name], **hints}
        about = " ".join(inspect.cleandoc(declared.__doc__ or "").split())
        body = "".join(f"  {line}\n" for line in self.fields(hints))
        comment = about and f"/** {about} */\n"
        self.interfaces[name] = f"{comment}export interface {name} {{\n{body}}}\n"
        return name
