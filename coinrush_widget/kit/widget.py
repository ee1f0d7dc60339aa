"""Python's end of the bridge: whole states go out, and numbered intents come in."""

import inspect
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

import anywidget
import traitlets

from ..core.checks import short_repr, unknown_name
from .bundle import read_script, shared_bundle

# Views come and go; answers to the most recent ones are enough.
REMEMBERED_VIEWS = 8
LANGUAGE_TAGS = {"en": "en", "zh": "zh", "zh-cn": "zh", "zh-hans": "zh"}


class Refusal(Exception):
    """An intent that can't be carried out. `reason` picks the words that the view shows."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


@dataclass(frozen=True)
class Intent:
    """What a player wants. `seen` is the revision of the state that their view was showing."""

    view: str
    number: int
    seen: int
    kind: str
    details: Mapping[str, Any]


def _is_count(value: int) -> bool:
    return not isinstance(value, bool) and 0 <= value < 2**53


class BridgedWidget(anywidget.AnyWidget):
    """A widget whose truth is in Python. Subclasses give `_describe` and `_intent_handlers`."""

    _bundle_name: ClassVar[str]

    _esm = read_script("loader")
    _bundle = anywidget.WidgetTrait().tag(sync=True)
    _state = traitlets.Dict().tag(sync=True)
    # What is bulky and seldom changes. Set it before publishing the state that needs it.
    _assets = traitlets.Dict().tag(sync=True)

    language = traitlets.Unicode(
        None, allow_none=True, help='"en", "zh", or None for the browser\'s'
    )
    theme = traitlets.Enum(["light", "dark"], None, allow_none=True, help="None follows the host")

    _revision = 0

    def __init__(self, lock: "threading.RLock", **traits: Any) -> None:
        self._lock = lock
        self._answered: dict[str, int] = {}
        self._intent: Intent | None = None
        options = [name for name in self.trait_names() if not name.startswith("_")]
        for name in traits:
            if name not in options:
                raise TypeError(unknown_name("argument", name, self._argument_names()))
        super().__init__(_bundle=shared_bundle(self._bundle_name), **traits)
        # ipykernel 7.4 hands a message to the shell that last wrote to us, which is the busy one,
        # even when the user has asked for messages to run on a subshell.
        if hasattr(self.comm, "_reply_subshell_for"):
            self.comm._reply_subshell_for = lambda _data, asked: asked
        self.on_msg(self._receive)
        self.observe(lambda _: self._publish(), ["language", "theme"])

    def _argument_names(self) -> list[str]:
        parameters = inspect.signature(type(self).__init__).parameters.values()
        named = [it.name for it in parameters if it.default is not it.empty]
        inherited = anywidget.AnyWidget.class_trait_names()
        own = (
            name for name, it in self.traits().items() if not (name in inherited or it.read_only)
        )
        return [*named, *(name for name in own if not name.startswith("_"))]

    def _describe(self) -> dict[str, Any]:
        """Everything that a view needs in order to draw, however late it joins."""
        raise NotImplementedError

    def _intent_handlers(self) -> Mapping[str, Callable[[Intent], object]]:
        raise NotImplementedError

    @traitlets.validate("language")
    def _known_language(self, proposal: traitlets.Bunch) -> str | None:
        if proposal.value is None:
            return None
        if language := LANGUAGE_TAGS.get(proposal.value.lower().replace("_", "-")):
            return language
        raise traitlets.TraitError(
            f'language must be "en", "zh" or None, not {short_repr(proposal.value)}'
        )

    def _publish(self, **news: object) -> None:
        """Send the whole state. `news` is for this revision alone: events, a refusal, an error."""
        with self._lock:
            self._revision += 1
            self._state = self._describe() | {
                "revision": self._revision,
                "answered": dict(self._answered),
                "language": self.language,
                "theme": self.theme,
                **news,
            }

    def _show_error(self, error: BaseException) -> None:
        """Exceptions in callbacks have no cell to appear under, so the widget shows them."""
        self.log.error("%s failed", type(self).__name__, exc_info=error)
        self._publish(error=f"{type(error).__name__}: {error}"[:500])

    def _receive(self, _widget: object, message: object, _buffers: object) -> None:
        with self._lock:
            match message:
                case {"kind": "ping"}:
                    self.send({"kind": "pong"})
                case {
                    "view": str(view),
                    "number": int(number),
                    "seen": int(seen),
                    "kind": str(kind),
                    **details,
                } if len(view) <= 32 and _is_count(number) and _is_count(seen):
                    self._answer(Intent(view, number, seen, kind, details))  # type: ignore[arg-type]
                case _:
                    self.log.warning("refused a malformed message: %s", short_repr(message))

    def _answer(self, intent: Intent) -> None:
        # The answer rides on whichever state goes out next, so an action costs one message.
        self._answered.pop(intent.view, None)
        self._answered[intent.view] = intent.number
        self._answered = dict(list(self._answered.items())[-REMEMBERED_VIEWS:])
        revision, self._intent = self._revision, intent
        try:
            handler = self._intent_handlers().get(intent.kind)
            if handler is None:
                raise Refusal("illegal")
            handler(intent)
        except Refusal as refusal:
            self._publish(refused={"view": intent.view, "reason": refusal.reason})
        except Exception as error:
            self._show_error(error)
        finally:
            self._intent = None
        if self._revision == revision:
            self._publish()

    def set_state(self, sync_data: Mapping[str, object]) -> None:
        """The browser sends intents. It may not write the state, which is Python's alone."""
        super().set_state({key: value for key, value in sync_data.items() if key[:1] != "_"})

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"
