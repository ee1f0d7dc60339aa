"""Fonts for names in any script. Matplotlib's own font has no Chinese, for one."""

from collections.abc import Iterable
from contextlib import suppress

from matplotlib import font_manager, rcParams


def _add_new_fonts() -> None:
    """Register the fonts that were installed after Matplotlib cached its font list."""
    listed = {font.fname for font in font_manager.fontManager.ttflist}
    for path in sorted(set(font_manager.findSystemFonts()) - listed):
        with suppress(OSError, RuntimeError):
            font_manager.fontManager.addfont(path)


class FontChoice:
    """The font `families` needed to draw some texts, and the characters `missing` from all."""

    def __init__(self, texts: Iterable[str]) -> None:
        self.families: list[str] = list(rcParams["font.family"])
        self.missing = set("".join(texts)) - set("\n")
        self._cover_with(font_manager.findfont(font_manager.FontProperties()))
        self.is_default = not self.missing
        self._search()
        if self.missing:
            _add_new_fonts()
            self._search()

    def drawable(self, text: str) -> str:
        """Replace the missing characters with question marks."""
        return "".join("?" if it in self.missing else it for it in text)

    @property
    def warning(self) -> str:
        if not self.missing:
            return ""
        example = f"U+{ord(min(self.missing)):04X}"
        return f"? marks what no font here has ({example}); for Chinese, install Noto Sans CJK"

    def _search(self) -> None:
        for font in sorted(font_manager.fontManager.ttflist, key=lambda it: "Sans" not in it.name):
            # Matplotlib's last resort has a box for every character.
            if self.missing and "Last Resort" not in font.name and self._cover_with(font.fname):
                self.families.append(font.name)

    def _cover_with(self, path: str) -> bool:
        """Remove a font's characters from `missing`, and return whether it had any."""
        known: set[str] = set()
        with suppress(OSError, RuntimeError):  # The file was removed, or is a bitmap font.
            font = font_manager.get_font(path)
            known = {it for it in self.missing if font.get_char_index(ord(it))}
        self.missing -= known
        return bool(known)
