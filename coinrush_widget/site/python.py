"""The visitor's Python: Pyodide, and one archive with all that its kernel and the games import."""

import gzip
import hashlib
import io
import itertools
import tarfile
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

PACKAGE = Path(__file__).parent.parent
RUNTIME_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "python_stdlib.zip", "pyodide-lock.json")
KERNEL_WHEELS = ("ipykernel-", "piplite-", "pyodide_kernel-")
# Parts of a wheel that no kernel reads: JupyterLab's scripts, tests, and type stubs.
UNUSED_FOLDERS = {"labextension", "nbextension", "tests", "__pycache__"}
UNUSED_ENDINGS = (".map", ".pyi", "/RECORD")

Files = Iterator[tuple[str, bytes]]


def write_runtime(tarball: Path, folder: Path) -> None:
    folder.mkdir(parents=True)
    with tarfile.open(tarball) as archive:
        files = {it.name: file.read() for it in archive if (file := archive.extractfile(it))}
    for name in RUNTIME_FILES:
        (folder / name).write_bytes(files[f"package/{name}"])
    # Compressed here, because many hosts don't. A name in .gz would make some of them meddle.
    packed = gzip.compress(files["package/pyodide.asm.wasm"], compresslevel=6, mtime=0)
    (folder / "pyodide.asm.wasm.packed").write_bytes(packed)


def write_packages(libraries: Iterable[Path], kernel_extension: Path, folder: Path) -> str:
    """Returns the archive's name, which follows from its content so that no cache is stale."""
    files = dict(_own_files())
    for wheel in itertools.chain[Path | io.BytesIO](libraries, _kernel_wheels(kernel_extension)):
        files.update(_files_of(wheel))
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name in sorted(filter(_is_used, files)):
            archive.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED)
    name = f"packages-{hashlib.sha256(data.getvalue()).hexdigest()[:16]}.zip"
    (folder / name).write_bytes(data.getvalue())
    return name


def _own_files() -> Files:
    """As they are installed, so an editable install builds what is in the checkout."""
    for path in PACKAGE.rglob("*"):
        if path.is_file() and path.suffix != ".ipynb":
            yield path.relative_to(PACKAGE.parent).as_posix(), path.read_bytes()


def _kernel_wheels(extension: Path) -> Iterator[io.BytesIO]:
    for name, data in _files_of(extension):
        if name.endswith(".whl") and Path(name).name.startswith(KERNEL_WHEELS):
            yield io.BytesIO(data)


def _files_of(wheel: Path | io.BytesIO) -> Files:
    with zipfile.ZipFile(wheel) as archive:
        yield from ((it.filename, archive.read(it)) for it in archive.infolist() if not it.is_dir())


def _is_used(name: str) -> bool:
    parts = name.split("/")
    is_data = parts[0].endswith(".data")
    return not (is_data or UNUSED_FOLDERS.intersection(parts) or name.endswith(UNUSED_ENDINGS))
