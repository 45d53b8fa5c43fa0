"""From Python's values to the words and files that the library reads.

An array becomes a file for the length of one call, so it is read exactly as a user's file is.
"""

from __future__ import annotations

import os
import struct
import tempfile
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Union

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._library import Error

Name = Union[str, "os.PathLike[str]"]
Picture = Union[Name, NDArray[Any]]
Trace = Union[Name, bytes]
Option = Union[None, Picture, float, np.generic, Sequence[Any], Mapping[str, object]]


@dataclass(frozen=True)
class Mesh:
    """A mesh with the conventions of an OBJ file: faces go anticlockwise, and v goes up."""

    positions: ArrayLike
    """A row of x, y and z for each vertex."""
    faces: ArrayLike
    """A row of three or more vertices for each face, counted from 0."""
    uvs: ArrayLike | None = None
    normals: ArrayLike | None = None


def _obj_of(mesh: Mesh) -> bytes:
    def lines(pattern: str, rows: NDArray[Any]) -> str:
        return (pattern + "\n") * len(rows) % tuple(rows.ravel().tolist())

    count = len(np.atleast_1d(mesh.positions))
    text = ""
    for keyword, name, columns in ("v", "positions", 3), ("vt", "uvs", 2), ("vn", "normals", 3):
        if (given := getattr(mesh, name)) is not None:
            rows = np.asarray(given, np.float64)
            if rows.shape != (count, columns):
                raise Error(f"{name} has the shape {rows.shape}; it needs {(count, columns)}")
            text += lines(keyword + " %.17g" * columns, rows)
    faces = np.asarray(mesh.faces)
    if faces.ndim != 2 or faces.shape[1] < 3 or faces.dtype.kind not in "iu":
        raise Error("faces needs a row of three or more integers for each face")
    if faces.size == 0 or faces.min() < 0 or faces.max() >= count:
        raise Error(f"faces needs vertices from 0 to {count - 1}")
    parts = ["%d", "" if mesh.uvs is None else "%d", "" if mesh.normals is None else "%d"]
    # A vertex is in several faces, so its corner is spelt only once.
    numbers = np.arange(1, count + 1).repeat(parts.count("%d")).reshape(count, -1)
    corners = np.array(lines("/".join(parts).rstrip("/"), numbers).split(), object)
    return (text + lines("f" + " %s" * faces.shape[1], corners[faces])).encode()


def _samples_of(name: str, array: NDArray[Any]) -> NDArray[Any]:
    if array.dtype.kind == "u" and array.itemsize <= 2:
        return array.astype(array.dtype.newbyteorder(">"))
    if array.dtype.kind not in "fb":
        raise Error(f"{name} holds {array.dtype}; give uint8, uint16, or floats from 0 to 1")
    if not ((array >= 0) & (array <= 1)).all():
        raise Error(f"{name} has floats outside 0 to 1; scale them, unit vectors as v / 2 + 0.5")
    samples: NDArray[Any] = np.rint(array.astype(np.float64) * 65535).astype(">u2")
    return samples


def _png_of(name: str, array: NDArray[Any]) -> bytes:
    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    colour_type = {(): 0, (1,): 0, (3,): 2, (4,): 6}.get(array.shape[2:])
    if array.ndim < 2 or array.size == 0 or colour_type is None:
        raise Error(f"{name} has the shape {array.shape}; it needs rows, columns and perhaps "
                    "3 or 4 channels")
    samples = _samples_of(name, array)
    height, width = samples.shape[:2]
    header = struct.pack(">IIBB3x", width, height, 8 * samples.itemsize, colour_type)
    rows = zlib.compress(b"".join(b"\0" + row.tobytes() for row in samples), 0)
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, [b"IHDR" + header, b"IDAT" + rows, b"IEND"]))


def _text_of(value: object, separator: str = ",") -> str:
    if isinstance(value, (list, tuple, np.ndarray)) and np.ndim(value) > 0:
        return separator.join(map(_text_of, value))
    return f"{value:.17g}" if isinstance(value, (float, np.floating)) else str(value)


class Inputs:
    """The words of one call. Use it through `inputs()`."""

    def __init__(self) -> None:
        self.folder: tempfile.TemporaryDirectory[str] | None = None

    def file(self, name: str, value: Picture | Trace | Mesh) -> str:
        """The name of a file that holds `value`."""
        if isinstance(value, (str, os.PathLike)):
            path = os.fspath(value)
            return "./" + path if path.startswith("-") else path
        if isinstance(value, Mesh):
            return self._write(name + ".obj", _obj_of(value))
        if isinstance(value, bytes):
            return self._write(name, value)
        return self._write(name + ".png", _png_of(name, np.asarray(value)))

    def options(self, options: Mapping[str, Option]) -> list[str]:
        words = []
        for name, value in options.items():
            option = "--" + name.rstrip("_").replace("_", "-")
            if isinstance(value, (bool, np.bool_)) or value is None:
                words += [option] if value else []
                continue
            for text in self._values(name, value):
                words += [option, text]
        return words

    def tidy(self, message: str) -> str:
        """Leaves out the folder that arrays were put in, which means nothing to the caller."""
        return message.replace(self.folder.name + os.sep, "") if self.folder else message

    def _values(self, name: str, value: Any) -> list[str]:
        if name.endswith("_map") or name == "mask":
            return [self.file(name, value)]
        if isinstance(value, Mapping):
            return [f"{switch}={setting}" for switch, setting in value.items()]
        if name in ("set", "move_light") and not isinstance(value, str):
            return [_text_of(each) for each in value]
        return [_text_of(value, "x" if name.endswith("size") else ",")]

    def _write(self, name: str, contents: bytes) -> str:
        self.folder = self.folder or tempfile.TemporaryDirectory(prefix="retrobump-")
        path = Path(self.folder.name, name)
        path.write_bytes(contents)
        return str(path)


@contextmanager
def inputs() -> Iterator[Inputs]:
    given = Inputs()
    try:
        yield given
    except Error as error:
        raise Error(given.tidy(str(error))) from None
    finally:
        if given.folder:
            given.folder.cleanup()
