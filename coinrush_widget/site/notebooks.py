"""The site's notebooks: the teacher's, and ours without what needs the lab."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..extras import LAB_LIBRARIES
from . import SiteError

PLAY_NOTEBOOK = Path(__file__).parent.parent / "static" / "notebooks" / "play.ipynb"
NEEDS_LAB = "needs-lab"
"""A cell with this tag is left out."""
KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
MAX_BYTES = 50_000_000

Notebook = dict[str, Any]


def gather(paths: Sequence[Path]) -> dict[str, Notebook]:
    """Read the site's notebooks, by file name. A teacher's play.ipynb replaces the built-in one."""
    notebooks: dict[str, Notebook] = {}
    for path in paths:
        name = name_on_site(path)
        if name.casefold() in map(str.casefold, notebooks):
            raise SiteError(f"two notebooks would be called {name} on the site; rename one")
        notebooks[name] = _read(path)
    return (
        notebooks
        if PLAY_NOTEBOOK.name in notebooks
        else notebooks | {PLAY_NOTEBOOK.name: _read(PLAY_NOTEBOOK)}
    )


def name_on_site(path: Path) -> str:
    """A notebook's file name, without the signs that JupyterLite reads as parts of an address."""
    stem = re.sub(r"\s*[#?%:\\][\s#?%:\\]*", " ", path.stem).lstrip(". ").rstrip()
    return (stem or "notebook") + path.suffix


def unavailable_imports(notebook: Notebook) -> list[str]:
    """The names that a notebook imports but the site lacks: the lab and its libraries."""
    cells = ["".join(it["source"]) for it in notebook["cells"] if it["cell_type"] == "code"]
    lines = re.findall(r"^\s*(?:from|import)\s[^#\n]*", "\n".join(cells), re.MULTILINE)
    return sorted(set(re.findall(r"\w+", " ".join(lines))) & {"lab", *LAB_LIBRARIES})


def _read(path: Path) -> Notebook:
    """Read a notebook, and adapt it to the site's kernel."""
    if path.suffix != ".ipynb" or path.name.startswith("."):
        raise SiteError(f"{path} is not a notebook: its name must be like lesson.ipynb")
    try:
        if path.stat().st_size > MAX_BYTES:
            raise SiteError(f"{path} is larger than {MAX_BYTES // 10**6} MB; clear its outputs")
        notebook: Notebook = json.loads(path.read_bytes())
        cells = [it for it in notebook["cells"] if NEEDS_LAB not in it["metadata"].get("tags", [])]
        # Saved widgets belong to a kernel that has gone, and are the bulk of a played notebook.
        metadata = {name: it for name, it in notebook["metadata"].items() if name != "widgets"}
        notebook |= {"cells": cells, "metadata": metadata | {"kernelspec": KERNEL}}
        unavailable_imports(notebook)  # This reads every cell, and so finds a malformed one.
    except OSError as error:
        raise SiteError(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise SiteError(f"{path} can't be read as a notebook; save it again in Jupyter") from None
    return notebook
