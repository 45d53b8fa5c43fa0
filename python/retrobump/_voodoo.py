"""A live Voodoo, which is driven through its bus as an emulator would."""

from __future__ import annotations

from ctypes import (CFUNCTYPE, Structure, byref, c_char_p, c_int, c_size_t, c_uint16, c_uint32,
                    c_uint64, c_void_p, py_object, string_at)
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ._library import Error, Owner, argb_to_rgba, call, device_turn, library


class _Card(Structure):
    _fields_ = [("generation", c_int), ("frame_buffer_mib", c_int), ("texture_mib", c_int * 2),
                ("threads", c_int)]


class _Display(Structure):
    _fields_ = [("width", c_int), ("height", c_int), ("is_on_monitor", c_int), ("swaps", c_uint64)]


library.retrobump_voodoo_get_display.restype = _Display
_append = CFUNCTYPE(None, py_object, c_void_p, c_size_t)(
    lambda received, address, count: received.extend(string_at(address, count)))


def _within(bits: int, number: int) -> int:
    if not 0 <= number < 1 << bits:
        raise Error(f"{number} does not fit the bus; choose 0 to {(1 << bits) - 1:#x}")
    return number


@dataclass(frozen=True)
class Display:
    """The size is 0 by 0 until a video mode is set."""

    width: int
    height: int
    is_on_monitor: bool
    swaps: int


class Voodoo(Owner):
    """A Voodoo Graphics (generation 1) or Voodoo2 at power-on. Addresses count from its base."""

    def __init__(self, generation: int = 1, *, frame_buffer_mib: int = 2,
                 texture_mib: tuple[int, int] = (2, 0), threads: int = 0,
                 record: bool = False) -> None:
        card = _Card(generation, frame_buffer_mib, tuple(texture_mib), threads)
        super().__init__("voodoo_create", "voodoo_destroy", byref(card))
        self._recording = bytearray()
        if record:
            self._call("record", _append, py_object(self._recording))

    def write32(self, address: int, data: int) -> None:
        self._call("write32", c_uint32(_within(32, address)), c_uint32(_within(32, data)))

    def write16(self, address: int, data: int) -> None:
        self._call("write16", c_uint32(_within(32, address)), c_uint16(_within(16, data)))

    def read32(self, address: int) -> int:
        data = c_uint32()
        self._call("read32", c_uint32(_within(32, address)), byref(data))
        return data.value

    def set_init_enable(self, word: int) -> None:
        """The word at 0x40 of PCI configuration space."""
        self._call("set_init_enable", c_uint32(_within(32, word)))

    def set_beam(self, row: int, column: int, is_in_retrace: bool) -> None:
        """Until this is called, the beam moves on with each read of it."""
        self._call("set_beam", c_int(row), c_int(column), c_int(bool(is_in_retrace)))

    def display(self) -> Display:
        with device_turn:
            found = library.retrobump_voodoo_get_display(self._handle)
        return Display(found.width, found.height, bool(found.is_on_monitor), found.swaps)

    def picture(self, size: tuple[int, int] | None = None, *,
                gamma: bool = False) -> NDArray[np.uint8]:
        """The front buffer, as `Renderer.picture` gives a frame. `size` is the display's unless
        given, and `gamma` applies the table that the monitor's signal passes through."""
        display = self.display()
        width, height = size or (display.width, display.height)
        pixels = np.empty((height, width, 4), np.uint8)
        self._call("get_picture", c_int(width), c_int(height), c_int(gamma),
                   c_void_p(pixels.ctypes.data), c_size_t(4 * width), c_size_t(pixels.nbytes))
        return argb_to_rgba(pixels)

    def save(self) -> bytes:
        """The card's whole state."""
        state = bytearray()
        self._call("save", _append, py_object(state))
        return bytes(state)

    def restore(self, state: bytes) -> None:
        """Takes what a card with the same chip and memory has saved."""
        self._call("restore", c_char_p(state), c_size_t(len(state)))

    def recording(self) -> bytes:
        """A trace of every access so far, if the card was made with `record=True`."""
        if not self._recording:
            raise Error("this card is not recording; make it with record=True")
        return bytes(self._recording)

    def _call(self, function: str, *arguments: object) -> None:
        with device_turn:
            call("voodoo_" + function, self._handle, *arguments)
