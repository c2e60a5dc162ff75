"""Everything that a match's spectators were sent, so that a replay needs no rules and no questions.

A tape is a zlib stream, or several end to end.
Unpacked, each line is a JSON pair: seconds into the match, and an update. Its phrases are kept as phrases, so a
replay is in its viewer's language.
"""

import zlib
from collections.abc import Callable
from typing import Any

import msgspec

from ..engine import phrase_json
from ..protocol.messages import Update

Frame = tuple[float, Update]
# A thousand matches may each hold a chunk. A compressor kept open would cost each of them far more.
_CHUNK_BYTES, _RECALLED_BYTES = 2560, 1536
_PIECES_JOINED = 5  # A packed chunk is so small that an object of its own would add a third to it.
_HEADER = b"\x78\x9c"  # Deflate, at the usual level.
_LINE_BYTES = 2048  # Room for most. A longer line makes its own.
MOST_BYTES = 16 * 2**20  # Ten minutes of eight painters is a fraction of this. An endless match has no such limit.


class Tape:
    """Packs a chunk at a time into one stream, each by a new compressor that is shown the end of the chunk before.

    Nothing here makes and frees a buffer of about a line's size: malloc would keep those in each thread's cache.
    """

    def __init__(self) -> None:
        self._packed = [_HEADER]
        self._pieces: list[bytes] = []  # The latest chunks, which have yet to be joined and put with the rest.
        self._packed_bytes = 0
        self._checksum = zlib.adler32(b"")
        self._text = bytearray(_RECALLED_BYTES + _CHUNK_BYTES)  # What is recalled, then what is yet to be packed.
        self._start = self._end = 0

    def add(self, seconds: float, update: Update) -> None:
        """A full tape takes only the last update, so its replay skips to the result."""
        if self._packed_bytes >= MOST_BYTES and update.outcome is None:
            return
        phrase_json.encoder.encode_into((round(seconds, 3), update), line := bytearray(_LINE_BYTES))
        if (end := self._end + len(line)) < len(self._text):
            self._text[self._end : end] = line
            self._text[end] = ord("\n")
            self._end = end + 1
        else:
            self._pack(b"".join((self._text[: self._end], line, b"\n")), zlib.Z_SYNC_FLUSH)

    def finish(self) -> bytes:
        self._pack(bytes(self._text[: self._end]), zlib.Z_FINISH)
        return b"".join((*self._packed, *self._pieces, self._checksum.to_bytes(4)))

    def _pack(self, text: bytes, flush: int) -> None:
        recalled, chunk = text[: self._start], text[self._start :]
        packer = zlib.compressobj(wbits=-13, memLevel=6, zdict=recalled)
        self._pieces.append(packer.compress(chunk) + packer.flush(flush))
        self._packed_bytes += len(self._pieces[-1])
        if len(self._pieces) == _PIECES_JOINED:
            self._packed.append(b"".join(self._pieces))
            self._pieces.clear()
        self._checksum = zlib.adler32(chunk, self._checksum)
        self._start = self._end = min(len(text), _RECALLED_BYTES)
        self._text[: self._end] = text[len(text) - self._end :]


def frames_of(tape: bytes, plain: bool = False) -> list[Frame]:
    """Raises ValueError if the tape is damaged. A `plain` reading leaves out all that needs the game's own code."""
    kind: Any = tuple[float, dict[str, Any]] if plain else Frame
    try:
        lines = [phrase_json.decode(line, kind) for line in unpacked(tape).split(b"\n") if line]
        return [(seconds, _plain(fields)) for seconds, fields in lines] if plain else lines
    except msgspec.DecodeError as error:
        raise ValueError(error) from None


def last_of(tape: bytes) -> Update:
    """Raises ValueError if the tape is damaged or empty."""
    return phrase_json.decode(unpacked(tape).rstrip().rpartition(b"\n")[2], tuple[float, Update])[1]


def rewritten(tape: bytes, change: Callable[[Update], Update]) -> bytes:
    fresh = Tape()
    for seconds, update in frames_of(tape):
        fresh.add(seconds, change(update))
    return fresh.finish()


def unpacked(tape: bytes) -> bytes:
    """Its lines. Raises ValueError if it is damaged."""
    parts = []
    while tape:
        stream = zlib.decompressobj()
        try:
            parts.append(stream.decompress(tape))
        except zlib.error as error:
            raise ValueError(error) from None
        if not stream.eof:
            raise ValueError("the tape is cut short")
        tape = stream.unused_data
    return b"".join(parts)


def _plain(fields: dict[str, Any]) -> Update:
    view = fields.get("view")
    plain = (
        {"type": "plain"} | {key: view[key] for key in ("scores", "gone", "written") if key in view}
        if isinstance(view, dict)
        else None
    )
    return msgspec.convert(fields | {"events": (), "view": plain}, Update)
