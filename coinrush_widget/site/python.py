"""The visitor's Python: Pyodide, and one archive with all that its kernel and the games import.

Large files are compressed here, because many hosts don't compress. They end in .bin, because some
hosts would serve a .gz file as already decompressed, and IIS serves no type that it doesn't know.
"""

import gzip
import hashlib
import io
import tarfile
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from .. import __version__

PACKAGE = Path(__file__).parent.parent
RUNTIME_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide-lock.json")
KERNEL_WHEELS = ("ipykernel-", "piplite-", "pyodide_kernel-")
# What no kernel reads: JupyterLab's scripts, tests, type stubs and bytecode of another Python.
UNUSED_FOLDERS = {"labextension", "nbextension", "tests", "__pycache__"}
UNUSED_ENDINGS = (".map", ".pyi", ".ipynb", "/RECORD")


def write(runtime: Path, libraries: Iterable[Path], kernel_extension: Path, folder: Path) -> str:
    """Write Pyodide and the archive of modules into `folder`, and return the archive's name.

    The name includes a hash, so that no browser cache is stale.
    """
    folder.mkdir(parents=True)
    with tarfile.open(runtime) as package:
        pyodide = {it.name: file.read() for it in package if (file := package.extractfile(it))}
    for name in RUNTIME_FILES:
        # Some servers have no type for .mjs, and a browser runs no module without one.
        (folder / name.replace(".mjs", ".js")).write_bytes(pyodide[f"package/{name}"])
    (folder / "pyodide.asm.wasm.bin").write_bytes(_pack(pyodide["package/pyodide.asm.wasm"]))
    # From a zip file, Python compiles each module twice, and can keep no bytecode. So the standard
    # library goes into our archive, and Pyodide gets an empty one.
    zipfile.ZipFile(folder / "python_stdlib.zip", "w").close()
    zips = [
        pyodide["package/python_stdlib.zip"],
        *(wheel.read_bytes() for wheel in libraries),
        *_kernel_wheels(kernel_extension),
    ]
    archive = _tar({name: data for it in zips for name, data in _unzip(it)} | _own_files())
    name = f"modules-{hashlib.sha256(archive).hexdigest()[:16]}.tar.bin"
    (folder / name).write_bytes(_pack(archive))
    return name


def _own_files() -> dict[str, bytes]:
    """The files of this package as it is installed. An editable install gives the checkout's."""
    paths = {it.relative_to(PACKAGE.parent).as_posix(): it for it in PACKAGE.rglob("*")}
    files = {name: it.read_bytes() for name, it in paths.items() if _is_used(name) and it.is_file()}
    # By this file, `%pip install coinrush-widget` knows that it has nothing to do.
    metadata = f"Metadata-Version: 2.1\nName: coinrush-widget\nVersion: {__version__}\n"
    return files | {f"coinrush_widget-{__version__}.dist-info/METADATA": metadata.encode()}


def _kernel_wheels(extension: Path) -> Iterator[bytes]:
    for name, data in _unzip(extension.read_bytes()):
        if name.endswith(".whl") and Path(name).name.startswith(KERNEL_WHEELS):
            yield data


def _unzip(data: bytes) -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        yield from ((it.filename, archive.read(it)) for it in archive.infolist() if not it.is_dir())


def _tar(files: dict[str, bytes]) -> bytes:
    """Pack files in the ustar format, which is the only one that js/src/site/kernel.ts reads."""
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for name in sorted(filter(_is_used, files)):
            entry = tarfile.TarInfo(name)
            entry.size = len(files[name])
            archive.addfile(entry, io.BytesIO(files[name]))
    return data.getvalue()


def _pack(data: bytes) -> bytes:
    return gzip.compress(data, compresslevel=6, mtime=0)


def _is_used(name: str) -> bool:
    parts = name.split("/")
    is_data = parts[0].endswith(".data")
    return not (is_data or UNUSED_FOLDERS.intersection(parts) or name.endswith(UNUSED_ENDINGS))
