"""The Dreamcast's PowerVR: video memory and registers in, a frame out."""

from __future__ import annotations

from ctypes import Structure, byref, c_char_p, c_int, c_size_t, c_uint32, c_uint64, c_void_p
from ctypes import create_string_buffer

import numpy as np
from numpy.typing import NDArray

from ._library import Error, Owner, argb_to_rgba, call, device_turn

_MEMORY_BYTES = 8 << 20


class _Frame(Structure):
    _fields_ = [("width", c_int), ("height", c_int), ("skipped_triangles", c_uint64)]


def _place(address: int, count: int) -> c_uint32:
    if not 0 <= address <= address + count <= _MEMORY_BYTES:
        raise Error(f"{count} bytes at {address:#x} do not lie within the chip's 8 MiB")
    return c_uint32(address)


class PowerVR(Owner):
    """A PowerVR Series 2 whose memory holds zeros. Addresses are 32-bit ones, as in a dump."""

    def __init__(self, *, threads: int = 0) -> None:
        super().__init__("pvr2_create", "pvr2_destroy", c_int(threads))
        self.skipped_triangles = 0
        """Those of the last frame that lie outside the range that the model covers."""

    def write(self, address: int, data: bytes | bytearray | memoryview) -> None:
        """Only textures whose bytes really change are decoded again."""
        data = bytes(memoryview(data))
        with device_turn:
            call("pvr2_write_memory", self._handle, _place(address, len(data)), c_char_p(data),
                 c_size_t(len(data)))

    def read(self, address: int = 0, count: int | None = None) -> bytes:
        """Without a count, up to the end of the memory."""
        count = _MEMORY_BYTES - address if count is None else count
        place = _place(address, count)
        data = create_string_buffer(count)
        with device_turn:
            call("pvr2_read_memory", self._handle, place, data, c_size_t(count))
        return data.raw

    def render(self, registers: bytes | bytearray | memoryview) -> NDArray[np.uint8]:
        """Draws the lists into the memory, and returns the frame as `Renderer.picture` does.
        `registers` are the little-endian words from offset 0 on."""
        registers = bytes(memoryview(registers))
        frame = _Frame()
        with device_turn:
            call("pvr2_render", self._handle, c_char_p(registers), c_size_t(len(registers)),
                 byref(frame))
            pixels = np.empty((frame.height, frame.width, 4), np.uint8)
            call("pvr2_get_picture", self._handle, c_void_p(pixels.ctypes.data),
                 c_size_t(4 * frame.width), c_size_t(pixels.nbytes))
        self.skipped_triangles = frame.skipped_triangles
        return argb_to_rgba(pixels)
