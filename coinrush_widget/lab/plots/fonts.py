"""Fonts for people's names, which may be in any script."""

from collections.abc import Iterable
from contextlib import suppress

from matplotlib import font_manager, rcParams


def _add_new_fonts() -> None:
    """Matplotlib lists the fonts once, and would never see one that is installed on our advice."""
    listed = {font.fname for font in font_manager.fontManager.ttflist}
    for path in sorted(set(font_manager.findSystemFonts()) - listed):
        with suppress(OSError, RuntimeError):
            font_manager.fontManager.addfont(path)


class Lettering:
    """`families` can draw the texts, but for the characters in `lacking`."""

    def __init__(self, texts: Iterable[str]) -> None:
        self.families: list[str] = list(rcParams["font.family"])
        self.lacking = set("".join(texts)) - set("\n")
        self._take(font_manager.findfont(font_manager.FontProperties()))
        self._search()
        if self.lacking:
            _add_new_fonts()
            self._search()

    def drawable(self, text: str) -> str:
        return "".join("?" if it in self.lacking else it for it in text)

    @property
    def complaint(self) -> str:
        if not self.lacking:
            return ""
        example = f"U+{ord(min(self.lacking)):04X}"
        return f"? marks what no font here has ({example}); for Chinese, install Noto Sans CJK"

    def _search(self) -> None:
        for font in sorted(font_manager.fontManager.ttflist, key=lambda it: "Sans" not in it.name):
            # Matplotlib's last resort has a box for every character.
            if self.lacking and "Last Resort" not in font.name and self._take(font.fname):
                self.families.append(font.name)

    def _take(self, path: str) -> bool:
        known: set[str] = set()
        with suppress(OSError, RuntimeError):  # The font has gone, or is one of bitmaps.
            font = font_manager.get_font(path)
            known = {it for it in self.lacking if font.get_char_index(ord(it))}
        self.lacking -= known
        return bool(known)
