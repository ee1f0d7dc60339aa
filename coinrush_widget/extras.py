"""Checking for the `lab` extra without importing it, and what to say if it is missing."""

from importlib.util import find_spec
from typing import TypedDict

from .core import IN_BROWSER

LAB_LIBRARIES = ("gymnasium", "matplotlib", "numba", "numpy", "pandas", "psutil", "scipy", "tqdm")
INSTALL_LAB = 'pip install ".[lab]"'


class Advice(TypedDict):
    """A message in each language, because only the view knows which language it shows."""

    en: str
    zh: str


_INSTALL = Advice(
    en=f"This needs the lab. Run {INSTALL_LAB} in the project's folder, and restart the kernel.",
    zh=f"这需要实验室。请在项目文件夹中运行 {INSTALL_LAB}，然后重启内核。",
)
_NOT_IN_BROWSER = Advice(
    en="This needs the lab, which can't run in a browser. Install Coin Rush on a computer for it.",
    zh="这需要实验室，而实验室无法在浏览器中运行。请在电脑上安装 Coin Rush 后使用。",
)


def missing(*libraries: str) -> list[str]:
    return [name for name in libraries if find_spec(name) is None]


def why_no_lab() -> Advice | None:
    """What a widget shows in place of anything that needs the lab. None if the lab is here."""
    if not missing(*LAB_LIBRARIES):
        return None
    return _NOT_IN_BROWSER if IN_BROWSER else _INSTALL


def require(feature: str, *libraries: str) -> None:
    """Raise `ModuleNotFoundError`, saying what to install, if any of `libraries` is missing."""
    if absent := missing(*libraries):
        advice = (
            "This site has the games alone. For the lab, install Coin Rush on a computer"
            if IN_BROWSER
            else f"Install the extra coinrush-widget[lab]: run `{INSTALL_LAB}` in the "
            "project's folder"
        )
        raise ModuleNotFoundError(f"{feature} needs {', '.join(absent)}. {advice}", name=absent[0])
