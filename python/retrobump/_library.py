"""Calls into libretrobump. ctypes lets other threads run during each."""

from __future__ import annotations

import ctypes
import os
import threading
import weakref
from collections.abc import Sequence
from ctypes import Structure, byref, c_char, c_char_p, c_void_p
from pathlib import Path
from typing import NoReturn

import numpy as np
from numpy.typing import NDArray


class Error(Exception):
    """Bad input. The message names the cause and the remedy."""


class _Error(Structure):
    _fields_ = [("message", c_char * 1024)]


# A wheel has the library inside. The copy among the installed examples uses the system's.
_inside = Path(__file__).with_name("libretrobump.so.0")
library = ctypes.CDLL(str(_inside) if _inside.exists() else _inside.name)
library.retrobump_notes.restype = library.retrobump_version.restype = c_char_p

# In C a device is for one thread at a time, and a fork must not catch it in the middle of a call.
device_turn = threading.Lock()
os.register_at_fork(before=device_turn.acquire, after_in_parent=device_turn.release,
                    after_in_child=device_turn.release)


def version() -> str:
    return str(library.retrobump_version(), "ascii")


def call(function: str, *arguments: object) -> None:
    error = _Error()
    if getattr(library, "retrobump_" + function)(*arguments, byref(error)) != 0:
        raise Error(error.message.decode(errors="replace"))


def c_text(text: str) -> bytes:
    if "\0" in text:
        raise Error(f"{text!r} has a null character in it")
    return os.fsencode(text)


def c_words(words: Sequence[str]) -> ctypes.Array[c_char_p]:
    return (c_char_p * (len(words) + 1))(*map(c_text, words))


def take(address: int, size: int = -1) -> bytes:
    """Copies and frees what the library has handed over: `size` bytes, or else a C string."""
    try:
        return ctypes.string_at(address, size)
    finally:
        library.retrobump_free(c_void_p(address))


def argb_to_rgba(pixels: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Swaps red and blue in place, in the picture of a live device."""
    blue = pixels[..., 0].copy()
    pixels[..., 0] = pixels[..., 2]
    pixels[..., 2] = blue
    return pixels


class Owner:
    """Has one of the library's objects, which is closed when nothing refers to this any more."""

    def __init__(self, opener: str, closer: str, *arguments: object) -> None:
        self._handle = c_void_p()
        call(opener, *arguments, byref(self._handle))
        # At exit, a daemon thread may still be using it.
        weakref.finalize(self, library["retrobump_" + closer], self._handle).atexit = False

    def __reduce__(self) -> NoReturn:
        raise TypeError(f"a {type(self).__name__} cannot be copied or pickled; open another")
