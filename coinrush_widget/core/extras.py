"""Whether the `lab` extra is installed, without importing any of it."""

from importlib.util import find_spec

LAB_LIBRARIES = ("gymnasium", "matplotlib", "numba", "numpy", "pandas", "psutil", "scipy", "tqdm")
INSTALL_LAB = 'pip install ".[lab]"'


def missing(*libraries: str) -> list[str]:
    return [name for name in libraries if find_spec(name) is None]


def require(feature: str, *libraries: str) -> None:
    if absent := missing(*libraries):
        raise ModuleNotFoundError(
            f"{feature} needs {', '.join(absent)}. Install the extra coinrush-widget[lab]: "
            f"run `{INSTALL_LAB}` in the project's folder",
            name=absent[0],
        )
