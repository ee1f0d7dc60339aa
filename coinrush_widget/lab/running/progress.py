"""The lab's progress bar, for terminals and notebooks."""

import html
import sys
from typing import Any

from tqdm import tqdm

SHOWN_AFTER_SECONDS = 1.5


class _Bar(tqdm):  # type: ignore[misc]
    monitor_interval = 0  # Else even a disabled bar starts a thread, which never ends.


class _NotebookBar(_Bar):
    """A bar in an output that is emptied at the end. tqdm's widget would stay in the saved file."""

    _output: Any = None

    def display(self, msg: str | None = None, pos: int | None = None) -> None:
        from IPython.display import DisplayHandle

        text = markup = ""
        if msg is None:
            text = self.format_meter(**self.format_dict | {"ncols": 0})
            amount = f' value="{self.n}" max="{self.total}"' if self.total else ""
            markup = f"<progress{amount}></progress> "
        content = {"text/plain": text, "text/html": markup + html.escape(text)}
        if self._output:
            self._output.update(content, raw=True)
        elif text:
            self._output = DisplayHandle()  # type: ignore[no-untyped-call]
            self._output.display(content, raw=True)


def progress_bar(games: int | None, *, is_wanted: bool, unit: str = "games") -> Any:
    """A tqdm bar that appears after a delay. Call `update(0)` to keep its clock running."""
    ipython = sys.modules.get("IPython")
    is_in_notebook = ipython and hasattr(ipython.get_ipython(), "kernel")
    return (_NotebookBar if is_in_notebook else _Bar)(
        total=games,
        unit=f" {unit}",
        disable=not is_wanted,
        delay=SHOWN_AFTER_SECONDS,
        miniters=0,
        smoothing=0,  # The rate since the start, which those empty updates don't distort.
        leave=False,
    )
