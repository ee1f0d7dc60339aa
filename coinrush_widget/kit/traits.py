"""Traits that store nothing: they read and write the game, so the two can't disagree."""

import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Literal, NamedTuple, Protocol, TypeVar

import traitlets

from ..core.acting import atomic
from ..core.checks import short_repr
from ..core.listeners import Listeners
from .backports import Trait
from .hosts import run_validators

Value = TypeVar("Value")
Language = Literal["en", "zh"]
Theme = Literal["light", "dark"]

LANGUAGE_TAGS: dict[str, Language] = {"en": "en", "zh": "zh", "zh-cn": "zh", "zh-hans": "zh"}


class Change(NamedTuple):
    name: str
    old: object
    new: object


class TraitValues:
    """Reads, writes and announces a session's trait values. Several widgets may share it."""

    def __init__(
        self, read: Callable[[], dict[str, Any]], write: Callable[[dict[str, Any]], None]
    ) -> None:
        self.changes: Listeners[Change] = Listeners()
        self._read, self._write = read, write
        self._announced: dict[str, Any] | None = None
        self._held: dict[str, Any] | None = None

    def get(self, name: str) -> Any:
        return (self._read() | (self._held or {}))[name]

    @atomic
    def set(self, name: str, value: object) -> None:
        if self._held is None:
            self._apply({name: value})
        else:
            self._held[name] = value

    @contextmanager
    def holding(self) -> Iterator[None]:
        """Collect what is set in the block into one change, which is applied at its end."""
        if self._held is not None:
            yield
            return
        try:
            self._held = {}
            yield
        except traitlets.TraitError:
            self._held = {}  # As for any traits, a bad value takes the others back.
            raise
        finally:
            self._release()

    @atomic
    def apply_held(self) -> None:
        """Apply the values collected so far, so that an action inside the block sees them."""
        if held := self._held:
            self._held = {}
            self._apply(held)

    @atomic
    def announce(self) -> None:
        """Tell observers of each value that has changed since the last call."""
        if self._held is None:
            values = self._read()
            before, self._announced = self._announced or values, values
            for name, value in values.items():
                if value != before[name]:
                    self.changes.tell(Change(name, before[name], value))

    @atomic
    def _release(self) -> None:
        try:
            self.apply_held()
        finally:
            self._held = None
            self.announce()

    def _apply(self, changes: dict[str, Any]) -> None:
        with as_trait_error():
            self._write(changes)


Shown_co = TypeVar("Shown_co", covariant=True)


class _Showing(Protocol[Shown_co]):
    @property
    def _session(self) -> Shown_co: ...


def session_of(widget: _Showing[Shown_co]) -> Shown_co:
    """The session that `widget` shows, which is no part of a widget's public face."""
    return widget._session  # noqa: SLF001


class LiveTrait(Trait[Value]):
    """A trait whose value the session holds. Without `parse` to check values, it is read-only."""

    def __init__(self, parse: Callable[[Any], object] | None = None, help: str = "") -> None:
        super().__init__(read_only=parse is None, help=help)
        self._parse = parse

    def get(self, obj: Any, cls: object = None) -> Any:
        return session_of(obj).traits.get(self.name)

    def set(self, obj: Any, value: object) -> None:
        session_of(obj).traits.set(self.name, run_validators(self, obj, value))

    def validate(self, _owner: object, value: object) -> object:
        if self._parse is None:
            raise traitlets.TraitError(f'The "{self.name}" trait is read-only.')
        with as_trait_error():
            return self._parse(value)


@contextmanager
def as_trait_error() -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise traitlets.TraitError(str(error)) from None


def _parse_language(tag: object) -> Language | None:
    language = LANGUAGE_TAGS.get(str(tag).lower().replace("_", "-"))
    if language is None and tag is not None:
        raise ValueError(f'language must be "en", "zh" or None, not {short_repr(tag)}')
    return language


def _parse_theme(theme: Any) -> Theme | None:
    if theme is None or (isinstance(theme, str) and theme in ("light", "dark")):
        return theme  # type: ignore[return-value]
    raise ValueError(f"'theme' must be 'light', 'dark' or None, not {short_repr(theme)}")


def weakly(method: Callable[..., object]) -> Callable[..., object]:
    """Wrap a widget's `method`, so that a session that calls it doesn't keep the widget alive."""
    reference = weakref.WeakMethod(method)
    return lambda *arguments: (alive := reference()) and alive(*arguments)


class LiveTraits(traitlets.HasTraits):
    """Makes `observe` and `hold_trait_notifications` work for a class's live traits."""

    language = LiveTrait[Language | None](_parse_language, '"en", "zh", or None for the browser\'s')
    theme = LiveTrait[Theme | None](_parse_theme, '"light", "dark", or None to follow the host')

    _session: Any
    _releases: tuple[Callable[[], object], ...] = ()

    def _show_traits_of(self, session: Any) -> None:
        self._session = session
        self._until_closed(session.traits.changes.add(weakly(self._tell_observers)))

    def _until_closed(self, release: Callable[[], object]) -> None:
        self._releases += (release,)

    def _release(self) -> None:
        releases, self._releases = self._releases, ()
        for release in releases:
            release()

    def _tell_observers(self, change: Change) -> None:
        # An earlier observer may have changed it again, and then a newer change is queued.
        if self.has_trait(change.name) and getattr(self, change.name) == change.new:
            self.notify_change(traitlets.Bunch(change._asdict(), owner=self, type="change"))

    @contextmanager
    def hold_trait_notifications(self) -> Iterator[None]:
        with self._session.traits.holding(), super().hold_trait_notifications():
            yield
