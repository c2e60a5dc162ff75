"""Everything that a match's spectators were sent, so that a replay needs no rules and no questions.

A tape is zlib streams end to end. Unpacked, each line is a JSON pair: seconds into the match, and an update.
"""

import io
import zlib

import msgspec

from ..protocol.messages import Update

Frame = tuple[float, Update]
# A thousand matches may each hold a chunk. A compressor kept open would cost each of them far more.
_CHUNK_BYTES = 8 * 1024
_LINE_BYTES = 2048  # Room for most. A longer line makes its own.
MOST_BYTES = 16 * 2**20  # Ten minutes of eight painters is a fraction of this. An endless match has no such limit.
_encoder = msgspec.json.Encoder()


class Tape:
    """Its buffers start at full size. Grown by little steps, they leave scraps in each thread's malloc cache."""

    def __init__(self) -> None:
        self._packed = bytearray()
        self._loose = io.BytesIO(bytes(_CHUNK_BYTES + _LINE_BYTES))

    def add(self, seconds: float, update: Update) -> None:
        """A full tape takes only the last update, so its replay skips to the result."""
        if len(self._packed) >= MOST_BYTES and update.outcome is None:
            return
        _encoder.encode_into((round(seconds, 3), update), line := bytearray(_LINE_BYTES))
        self._loose.writelines((line, b"\n"))
        if self._loose.tell() >= _CHUNK_BYTES:
            self._pack()

    def finish(self) -> bytes:
        self._pack()
        return bytes(self._packed)

    def _pack(self) -> None:
        with self._loose.getbuffer() as lines:
            self._packed += zlib.compress(lines[: self._loose.tell()], 1)
        self._loose.seek(0)


def frames_of(tape: bytes) -> list[Frame]:
    """Raises ValueError if the tape is damaged."""
    decoder = msgspec.json.Decoder(Frame)
    frames: list[Frame] = []
    while tape:
        stream = zlib.decompressobj()
        try:
            frames += decoder.decode_lines(stream.decompress(tape))
        except (zlib.error, msgspec.DecodeError) as error:
            raise ValueError(error) from None
        if not stream.eof:
            raise ValueError("the tape is cut short")
        tape = stream.unused_data
    return frames
