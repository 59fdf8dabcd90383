"""The text of an input, decompressed and within the size limits."""

from __future__ import annotations

import bz2
import gzip
import hashlib
import io
import lzma
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import islice
from typing import IO, Any

from ppi.loader import workbooks
from ppi.loader.source import Source

GB = 10**9
LARGEST_FILE = 16 * GB
LARGEST_TEXT = 32 * GB
LARGEST_WORKBOOK = 1 * GB
LARGEST_PIPE = 2 * GB
LONGEST_LINE = 64 * 10**6
# Real tables shrink by 5 to 50 times. Judging the ratio refuses a runaway archive in its first second.
LARGEST_EXPANSION = 300
EXPANSION_JUDGED_FROM = 64 * 10**6
BLOCK = 8 * 2**20

_DECOMPRESSORS: dict[bytes, Any] = {b"\x1f\x8b": gzip.open, b"BZh": bz2.open, b"\xfd7zXZ": lzma.open}
_ZIP, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_INVISIBLE = re.compile("[\u200b\ufeff]")
_DAMAGE = (EOFError, OSError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, RuntimeError, ValueError)


class Text:
    """An input that can be read as text any number of times.

    Attributes:
        part: the sheet or the archive member that was chosen, if any.
        is_sheet: the text is a sheet of a workbook, written with tabs.
    """

    def __init__(self, source: Source) -> None:
        self.source = source
        self.part: str | None = None
        self.is_sheet = False
        self._content = source.content
        self._sheet: bytes | None = None
        try:
            if source.path is not None and not source.path.is_file():
                with source.path.open("rb") as pipe:
                    blocks = iter(lambda: pipe.read(BLOCK), b"")
                    self._content = b"".join(islice(blocks, LARGEST_PIPE // BLOCK + 1))
                self._limit(len(self._content), LARGEST_PIPE, "a pipe")
            with self._raw() as raw:
                self.size = raw.seek(0, io.SEEK_END)
        except OSError as error:
            raise source.error(f"{error.strerror}. Check the path.") from error
        self._limit(self.size, LARGEST_FILE, "a file")

    def _limit(self, size: int, limit: int, what: str) -> None:
        if size > limit:
            raise self.source.error(
                f"it is over the limit of {limit // GB} GB for {what}. Use the download for one organism."
            )

    def _raw(self) -> IO[bytes]:
        if self._content is not None:
            return io.BytesIO(self._content)
        assert self.source.path is not None
        return self.source.path.open("rb")

    def sha256(self) -> str:
        """The checksum of the input as it is stored."""
        with self._raw() as raw:
            return hashlib.file_digest(raw, "sha256").hexdigest()  # type: ignore[call-overload]

    def _member(self, archive: zipfile.ZipFile) -> str:
        names = [name for name in archive.namelist() if not name.endswith("/") and "__MACOSX" not in name]
        chosen = [name for name in names if not name.lower().startswith(("readme", "licen"))]
        if "member" in self.source.settings:
            chosen = [name for name in names if name == self.source.settings["member"]]
        if len(chosen) != 1:
            raise self.source.error(
                f"the archive holds {len(names)} files ({', '.join(map(repr, names[:8]))}). "
                f"Choose one with {self.source.remedy('member', 'NAME')}."
            )
        self._limit(archive.getinfo(chosen[0]).file_size, LARGEST_TEXT, "decompressed text")
        return chosen[0]

    @contextmanager
    def _bytes(self) -> Iterator[IO[bytes]]:
        with ExitStack() as stack:
            stream = stack.enter_context(self._raw() if self._sheet is None else io.BytesIO(self._sheet))
            for _ in range(3):
                magic = _peek(stream)
                archive = stack.enter_context(zipfile.ZipFile(stream)) if magic.startswith(_ZIP) else None
                if archive and not {"xl/workbook.xml", "content.xml"} & set(archive.namelist()):
                    self.part = self._member(archive)
                    stream = stack.enter_context(archive.open(self.part))
                elif archive or magic.startswith(_XLS):
                    size = sum(entry.file_size for entry in archive.infolist()) if archive else self.size
                    self._limit(size, LARGEST_WORKBOOK, "a workbook")
                    stream.seek(0)
                    self.part, self._sheet = workbooks.sheet_as_text(stream, self.source)
                    self.is_sheet, stream = True, io.BytesIO(self._sheet)
                elif opener := next((f for m, f in _DECOMPRESSORS.items() if magic.startswith(m)), None):
                    stream = stack.enter_context(opener(stream))
                else:
                    break
            yield stream

    def blocks(self, size: int = BLOCK) -> Iterator[tuple[int, bytes]]:
        """Runs of whole lines as UTF-8, each with the number of its first line. Lines end in LF."""
        line, total = 1, 0
        try:
            with self._bytes() as stream:
                marked = "utf-16" if _peek(stream)[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig"
                encoding = self.source.settings.get("encoding", marked)
                with io.TextIOWrapper(stream, encoding, errors="surrogateescape") as reader:
                    while text := reader.read(size):
                        block = self._checked(_completed(text, reader), line)
                        total += len(block)
                        self._check_growth(total)
                        yield line, block
                        line += block.count(b"\n")
        except LookupError as error:
            raise self.source.error(f"{error}. Correct the setting `encoding`.") from error
        except _DAMAGE as error:
            raise self.source.error(
                f"the file is cut short or damaged here or further on ({error}). Download it again.", line
            ) from error

    def _check_growth(self, total: int) -> None:
        self._limit(total, LARGEST_TEXT, "decompressed text")
        if total > max(EXPANSION_JUDGED_FROM, LARGEST_EXPANSION * self.size):
            raise self.source.error(
                f"it expands past the limit of {LARGEST_EXPANSION} times its size, which no real table does. "
                "If it is one, decompress it first."
            )

    def _checked(self, text: str, line: int) -> bytes:
        if (position := text.find("\0")) >= 0:
            raise self.source.error(
                "this is binary data, not text. Give a table as UTF-8 text, xlsx or xls; unpack a tar first.",
                line + text.count("\n", 0, position),
            )
        if len(text) - text.rfind("\n") > LONGEST_LINE:
            raise self.source.error(
                f"a line is over the limit of {LONGEST_LINE // 10**6} MB. Is this the right file?",
                line + text.count("\n"),
            )
        try:
            if not text.isascii():  # What looks the same must be the same name.
                text = _INVISIBLE.sub("", unicodedata.normalize("NFC", text)).replace("\xa0", " ")
            return text.encode()
        except UnicodeEncodeError as error:
            raise self.source.error(
                f"the text is not UTF-8. Save it as UTF-8, "
                f"or use {self.source.remedy('encoding', 'cp1252')}.",
                line + text.count("\n", 0, error.start),
            ) from error


def _peek(stream: IO[bytes]) -> bytes:
    start = stream.read(6)
    stream.seek(0)
    return start


def _completed(text: str, reader: IO[str]) -> str:
    """Read on to the end of the line, and of a quoted cell that holds line breaks."""
    parts = [text, reader.readline(LONGEST_LINE)]
    quotes = sum(part.count('"') for part in parts if '"' in part)
    while quotes % 2 and len(parts) < 100 and parts[-1].endswith("\n"):
        parts.append(reader.readline(LONGEST_LINE))
        quotes += parts[-1].count('"')
    return "".join(parts)
