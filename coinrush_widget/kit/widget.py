"""The anywidget that carries a session's states to the browser, and its intents back."""

import inspect
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Generic, TypedDict, TypeVar

import anywidget
import ipywidgets
import traitlets

from ..core.acting import atomic
from ..core.checks import unknown_name
from ..core.scheduler import Task, Work
from . import hosts
from .backports import Displayed, Trait, widget_trait
from .cells import join_cell, note_displayed
from .hosts import can_be_shared, run_validators
from .session import Session
from .traits import LiveTrait, LiveTraits, Theme, as_trait_error, session_of, weakly

STATIC = Path(__file__).parent.parent / "static"
SECONDS_BETWEEN_LOOKS = 0.3


def read_script(script: str) -> str:
    """Read a built script: one of ours by its name, or any other by its absolute path."""
    path = (STATIC / script).with_suffix(".js")
    if not path.is_file():
        advice = "; run `pip install -e .` in the checkout" if path.parent == STATIC else ""
        raise FileNotFoundError(f"{path} has not been built{advice}")
    return path.read_text(encoding="utf-8")


LOADER = read_script("loader")


class Bundle(anywidget.AnyWidget):
    """A hidden widget that carries a view's script once, for all widgets of that game.

    anywidget sends `_esm` with every instance, so theirs is only a loader that finds this one.
    """

    _esm = traitlets.Unicode().tag(sync=True)
    _source = traitlets.Unicode().tag(sync=True)

    def __init__(self, script: str) -> None:
        super().__init__(_esm=LOADER, _source=read_script(script))
        if os.environ.get("ANYWIDGET_HMR") == "1":
            Task("hot-reload", self._reload_when_rebuilt(script))

    def _reload_when_rebuilt(self, script: str) -> Work:
        while self.comm:
            yield SECONDS_BETWEEN_LOOKS
            self._source = read_script(script)


_bundles: dict[str, Bundle] = {}


def shared_bundle(script: str) -> Bundle:
    if script not in _bundles or not can_be_shared(_bundles[script]):
        _bundles[script] = Bundle(script)
    return _bundles[script]


def newer_bundle(script: str, lacking: object) -> Bundle:
    """Replace the bundle that a page is `lacking`: a reloaded VS Code only knows new widgets."""
    if _bundles.get(script) is lacking:
        del _bundles[script]
    return shared_bundle(script)


class _StandIn(anywidget.AnyWidget):
    """Takes the comm of a freed widget. The loader shows `_successor` in that widget's views."""

    _esm = traitlets.Unicode().tag(sync=True)
    _successor = widget_trait()


def _make_stand_in(comm: Any, successor: ipywidgets.DOMWidget) -> ipywidgets.Widget:
    return _StandIn(comm=comm, _esm=LOADER, _successor=successor, layout=successor.layout)


OwnSession = TypeVar("OwnSession", bound=Session[Any])

hosts.send_none_as_null()


class ViewOptions(TypedDict, total=False):
    """The keywords that every widget takes."""

    language: str | None
    theme: Theme | None
    layout: ipywidgets.Layout | dict[str, str]
    tabbable: bool | None
    tooltip: str | None


class _FromSession(Trait[Any]):
    """A read-only trait that mirrors an attribute of the session, and is sent on publishing."""

    def get(self, obj: Any, cls: object = None) -> Any:
        return getattr(session_of(obj), str(self.name).lstrip("_"))


class GameWidget(LiveTraits, Displayed, anywidget.AnyWidget, Generic[OwnSession]):
    """Shows `session`, which closes with its last widget. `options` are values for traits."""

    # anywidget would make the script this trait's default, and embedding leaves defaults out.
    _esm = traitlets.Unicode().tag(sync=True)
    _bundle = widget_trait()
    _state = _FromSession(read_only=True).tag(sync=True)
    _assets = _FromSession(read_only=True).tag(sync=True)

    _session: OwnSession

    def __init__(self, session: OwnSession, **options: Any) -> None:
        session.add_widget()
        self._until_closed(session.remove_widget)
        self._show_traits_of(session)
        with self._closing_on_error():
            self._open(options)

    @contextmanager
    def _closing_on_error(self) -> Iterator[None]:
        try:
            yield
        except BaseException:
            self.close()
            raise

    def _open(self, options: dict[str, Any]) -> None:
        self._check_names(options)
        session, traits = self._session, self.class_traits()
        live = [name for name in options if isinstance(traits[name], LiveTrait)]
        values = {name: run_validators(traits[name], self, options.pop(name)) for name in live}
        with as_trait_error():
            atomic(session.take_arguments)(values)
        super().__init__(_esm=LOADER, _bundle=shared_bundle(session.script), **options)
        if not isinstance(options.get("layout"), ipywidgets.Layout):
            self._until_closed(self.layout.close)
        self._sent_assets = session.assets
        hosts.answer_during_cells(self)
        self.on_msg(self._receive)
        self._until_closed(session.subscribe(weakly(self._send_state)))
        if session.is_open:
            session.greet_widget()
        else:
            session.open()
        join_cell(self, _make_stand_in)

    def close(self) -> None:
        """Free the widget and its parts, but not a `Layout` of your own.

        If no other widget shows its game, this also stops a bot and stores the score.
        """
        super().close()
        self._release()

    def _repr_mimebundle_(self, **options: Any) -> Any:
        note_displayed(self)
        return super()._repr_mimebundle_(**options)

    def set_state(self, sync_data: Mapping[str, object]) -> None:
        """Ignore the browser's writes to private traits. Only Python may change the state."""
        super().set_state({key: value for key, value in sync_data.items() if key[:1] != "_"})

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"

    def _check_names(self, options: Mapping[str, object]) -> None:
        traits = self.class_traits()
        for name in options:
            if name not in traits or name.startswith("_"):
                parameters = inspect.signature(type(self).__init__).parameters.values()
                named = [it.name for it in parameters if it.default is not it.empty]
                live = [key for key, it in traits.items() if isinstance(it, LiveTrait)]
                settable = [key for key in live if not traits[key].read_only]
                raise TypeError(unknown_name("argument", name, [*named, *settable]))

    def _send_state(self) -> None:
        if hosts.is_closed(self):
            self.close()
            return
        if self._sent_assets is not self._session.assets:
            self.send_state("_assets")
            self._sent_assets = self._session.assets
        self.send_state("_state")

    def _receive(self, _widget: object, message: object, _buffers: object) -> None:
        match message:
            case {"kind": "ping"}:
                self.send({"kind": "pong"})
            case {"kind": "need_bundle"}:
                self._bundle = atomic(newer_bundle)(self._session.script, self._bundle)
            case _:
                self._session.receive(message)
