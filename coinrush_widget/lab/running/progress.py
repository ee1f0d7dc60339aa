"""The lab's progress bar, for terminals and notebooks."""

import html
import sys
from time import monotonic
from typing import Any

from numba.core import event
from tqdm import tqdm

SHOWN_AFTER_SECONDS = 1.5


class _Compiler(event.Listener):  # type: ignore[misc]
    """Follows Numba's compiler, which works on one function and its callees at a time."""

    def __init__(self) -> None:
        self.depth = 0
        self.seconds = 0.0
        """The time of all finished compilations."""
        self._began = 0.0

    def on_start(self, _event: object) -> None:
        if not self.depth:
            self._began = monotonic()
        self.depth += 1

    def on_end(self, _event: object) -> None:
        if self.depth == 1:
            self.seconds += monotonic() - self._began
        self.depth = max(0, self.depth - 1)


_COMPILER = _Compiler()
event.register("numba:compile", _COMPILER)


class _Bar(tqdm):  # type: ignore[misc]
    """A bar that says when Numba compiles, and leaves that time out of its rate."""

    monitor_interval = 0  # Else even a disabled bar starts a thread, which never ends.

    def __init__(self, **options: Any) -> None:
        self._compiled_before = _COMPILER.seconds
        super().__init__(**options)

    @property
    def format_dict(self) -> dict[str, Any]:
        fields: dict[str, Any] = super().format_dict
        if _COMPILER.depth:
            return fields | {"bar_format": "Compiling, which only the first run needs [{elapsed}]"}
        working = fields["elapsed"] - (_COMPILER.seconds - self._compiled_before)
        return fields | {"rate": fields["n"] / working if working > 0 else None}


class _NotebookBar(_Bar):
    """A bar in an output that is emptied at the end. tqdm's widget would stay in the saved file."""

    _output: Any = None

    def display(self, msg: str | None = None, pos: int | None = None) -> None:
        from IPython.display import DisplayHandle

        text = markup = ""
        if msg is None:
            text = self.format_meter(**self.format_dict | {"ncols": 0})
            amount = f' value="{self.n}" max="{self.total}"' if self.total and self.n else ""
            markup = f"<progress{amount}></progress> "
        content = {"text/plain": text, "text/html": markup + html.escape(text)}
        if self._output:
            self._output.update(content, raw=True)
        elif text:
            self._output = DisplayHandle()  # type: ignore[no-untyped-call]
            self._output.display(content, raw=True)


def progress_bar(games: int | None, *, is_wanted: bool, unit: str = "games") -> Any:
    """A tqdm bar that appears after a delay. Call `update(0)` to keep its clock running.

    It shows only in a notebook or a terminal, since a file would keep every redraw.
    """
    ipython = sys.modules.get("IPython")
    is_in_notebook = ipython and hasattr(ipython.get_ipython(), "kernel")
    is_shown = is_wanted and (is_in_notebook or (sys.stderr and sys.stderr.isatty()))
    return (_NotebookBar if is_in_notebook else _Bar)(
        total=games,
        unit=f" {unit}",
        delay=SHOWN_AFTER_SECONDS,
        miniters=0,
        smoothing=0,  # The rate since the start, which those empty updates don't distort.
        leave=False,
        **({} if is_shown else {"disable": True}),  # A given False would overrule TQDM_DISABLE.
    )
