"""What the panel says beside a control. Saying it never changes the size of anything."""

import html
from collections.abc import Mapping

import ipywidgets

from ...core.errors import TextError, TextPosition, fault_of

Words = Mapping[str, str]


class Note:
    """A standing caption, and a remark about the last thing that was done to the control."""

    def __init__(self) -> None:
        self.widget = ipywidgets.HTML().add_class("coinrush-note")
        self._caption = ""
        self._remark = ""

    def caption(self, *parts: str, is_alert: bool = False) -> None:
        """Parts after the first are shown if there is room."""
        spans = "".join(f"<span>{html.escape(part)}</span>" for part in parts)
        self._caption = f'<p class="coinrush-caption{" coinrush-alert" * is_alert}">{spans}</p>'
        self._write()

    def say(self, text: str) -> None:
        self._remark = f'<p class="coinrush-remark">{html.escape(text)}</p>'
        self._write()

    def explain(self, error: ValueError, words: Words) -> None:
        text = html.escape(in_words(error, words))
        excerpt = _excerpt(error.place) if isinstance(error, TextError) else ""
        self._remark = f'<p class="coinrush-remark coinrush-error">{text}{excerpt}</p>'
        self._write()

    def clear(self) -> None:
        self._remark = ""
        self._write()

    def _write(self) -> None:
        self.widget.value = self._caption + self._remark


def in_words(error: ValueError, words: Words) -> str:
    """An error that the catalogue doesn't know keeps its English message."""
    fault = fault_of(error)
    if fault is None or f"error.{fault.kind}" not in words:
        return str(error)
    facts = dict(fault.facts)
    if "name" in facts:
        facts["name"] = words.get(str(facts["name"]), facts["name"])
    text = words[f"error.{fault.kind}"].format_map(facts)
    if isinstance(error, TextError):
        return words["error_at"].format(line=error.place.line, column=error.place.column, text=text)
    return text


def _excerpt(place: TextPosition) -> str:
    return f"<code>{html.escape(place.before)}<mark>{html.escape(place.after)}</mark></code>"
