"""Writes AVIs as Rodinia's is stored: uncompressed 8-bit indices into a palette, bottom row first."""

import struct

import numpy as np

GREY_PALETTE = np.repeat(np.arange(256, dtype=np.uint8)[:, None], 3, axis=1)


def chunk(name, content):
    return name + struct.pack("<I", len(content)) + content + b"\0" * (len(content) % 2)


def write_avi(path, frames, palette=GREY_PALETTE):
    count, height, width = np.shape(frames)
    rows = np.pad(np.asarray(frames, np.uint8)[:, ::-1], ((0, 0), (0, 0), (0, -width % 4)))
    size = rows[0].size
    main = struct.pack("<10I16x", 33333, 30 * size, 0, 0x10, count, 0, 1, size, width, height)
    stream = b"vidsDIB " + struct.pack("<10I4H", 0, 0, 0, 1, 30, 0, count, size, 0, 0, 0, 0, width, height)
    bitmap = struct.pack("<IiiHHIIiiII", 40, width, height, 1, 8, 0, size, 0, 0, 256, 0)
    colours = np.pad(palette[:, ::-1], ((0, 0), (0, 1))).tobytes()
    streams = chunk(b"LIST", b"strl" + chunk(b"strh", stream) + chunk(b"strf", bitmap + colours))
    header = chunk(b"LIST", b"hdrl" + chunk(b"avih", main) + streams)
    movie = chunk(b"LIST", b"movi" + b"".join(chunk(b"00db", frame.tobytes()) for frame in rows))
    index = b"".join(b"00db" + struct.pack("<3I", 0x10, 4 + i * (size + 8), size) for i in range(count))
    path.write_bytes(chunk(b"RIFF", b"AVI " + header + movie + chunk(b"idx1", index)))
    return path
