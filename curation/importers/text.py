"""A file's bytes as text. Each pass opens the file anew, so a preview leaves nothing open."""

import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from pathlib import Path
from typing import cast

from charset_normalizer import from_bytes

from curation.errors import UserError
from curation.importers import limits
from curation.importers.reading import Progress

_BLOCK = 1 << 20
_HEAD_CHARACTERS = 1 << 16
_SAVE_AS = "Save it as CSV in UTF-8, or as xlsx."


class TextFile:
    """Plain or gzipped."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with path.open("rb") as stream:
            self._gzipped = stream.read(2) == b"\x1f\x8b"
        # Measured first, or a file would be refused only once most of it had been imported.
        self._size = rows = 0
        with self._bytes() as stream:
            while block := stream.read(_BLOCK):
                self._size += len(block)
                rows += block.count(b"\n") or block.count(b"\r")
                if self._size > limits.MAX_FILE_BYTES:
                    most = limits.MAX_FILE_BYTES
                    raise limits.over_limit(path, "its expanded size", most, "bytes")
                if rows > limits.MAX_ROWS:
                    raise limits.over_limit(path, "its length", limits.MAX_ROWS, "rows")

    @cached_property
    def head(self) -> str:
        """The start of the text, by which its format is recognised."""
        with self._text() as stream:
            head = stream.read(_HEAD_CHARACTERS)
        if head.count("\0") * 10 > len(head):
            raise self._not_text()
        return head

    def read(self, limit: int) -> str:
        with self._text() as stream:
            text = stream.read(min(limit, self._size) + 1)
        if len(text) > limit:
            raise limits.over_limit(self.path, "its text", limit, "characters")
        return text

    def lines(self, progress: Progress) -> Iterator[str]:
        """With their line ends, as `csv` wants them."""
        longest = limits.MAX_LINE_CHARACTERS
        with self._text() as stream:
            for number, line in enumerate(iter(partial(stream.readline, longest + 1), ""), 1):
                if len(line) > longest:
                    raise limits.over_limit(self.path, f"row {number}", longest, "characters")
                if number > limits.MAX_ROWS:
                    raise limits.over_limit(self.path, "its length", limits.MAX_ROWS, "rows")
                if not number % 256:
                    progress.done = cast(io.BufferedIOBase, stream.buffer).tell() / self._size
                yield line
        progress.done = 1.0

    @cached_property
    def _encoding(self) -> str:
        # No chunks to score: the first encoding that decodes the bytes wins. Scoring takes video
        # ids and foreign names for noise, and then prefers Windows-1252 to valid UTF-8.
        match = from_bytes(
            self._telling_block(),
            steps=1,
            chunk_size=0,
            cp_isolation=["utf_8", "utf_16", "cp1252"],
            preemptive_behaviour=False,
        ).best()
        if match is None:
            raise self._not_text()
        return match.encoding

    def _telling_block(self) -> bytes:
        """The first block that is not plain ASCII. A whole file takes five times its size."""
        with self._bytes() as stream:
            block = bytearray(stream.read(_BLOCK))
            while block and block.isascii():
                block = bytearray(stream.read(_BLOCK))
            # No character is cut after two ASCII bytes, in any of the encodings.
            while not block[-2:].isascii() and len(block) < 2 * _BLOCK and (pair := stream.read(2)):
                block += pair
        return bytes(block)

    @contextmanager
    def _text(self) -> Iterator[io.TextIOWrapper]:
        encoding = "utf-8-sig" if self._encoding == "utf_8" else self._encoding
        with self._bytes() as stream, io.TextIOWrapper(stream, encoding, newline="") as text:
            try:
                yield text
            except UnicodeError as error:
                raise UserError(f"{self.path.name} mixes text encodings. {_SAVE_AS}") from error

    @contextmanager
    def _bytes(self) -> Iterator[gzip.GzipFile | io.BufferedReader]:
        try:
            with gzip.open(self.path) if self._gzipped else self.path.open("rb") as stream:
                yield stream
        except (OSError, EOFError, zlib.error) as error:
            raise UserError(f"{self.path.name} cannot be read: {error}") from error

    def _not_text(self) -> UserError:
        return UserError(
            f"{self.path.name} is not text in UTF-8, Windows-1252, or UTF-16 with a byte-order"
            f" mark. {_SAVE_AS}"
        )
