"""The stored form of a sweep: a CSV file with a row for each cell. See docs/simulation.md.

Every later release must open these files. Columns are found by name, and a setting with no column
has its default. So a new setting's default must be the old behaviour, and any change of meaning
needs a new number in the `format` column.
"""

import csv
import io
import os
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path
from typing import IO, Any

from gatheory.sim.results import SUMMARY
from gatheory.sim.settings import Settings

Row = dict[str, Any]

FORMAT = "1"
SETTINGS = tuple(field.name for field in fields(Settings))
OUTCOME = ("runs", "sweep_seed", "seed", *SUMMARY)
# `format` stands last so that it also shows that a row was written to its end.
COLUMNS = (*SETTINGS, *OUTCOME, "format")
WORDS = {"": None, "true": True, "false": False}


def settings_of(row: Row) -> Settings:
    return Settings(**{name: row[name] for name in SETTINGS if name in row})


class Table:
    """A sweep's rows, each appended to the file as soon as it is known."""

    def __init__(self, path: Path | None, file: IO[bytes]) -> None:
        self.path, self._file = path, file
        self.rows: list[Row] = []
        self._records: list[list[str]] = []  # the rows as spelled, with any columns a user added
        self._columns = list(COLUMNS)
        file.seek(0)
        content = file.read()
        self._keep = 0  # bytes; after them lies only what a killed sweep left half written
        self._lead = _line(self._columns)
        if not self._lead.startswith(content):
            self._read(content)

    def _read(self, content: bytes) -> None:
        try:
            reader = csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""))
            records = [(reader.line_num, record) for record in reader if "".join(record).strip()]
        except (UnicodeDecodeError, csv.Error) as error:
            raise ValueError(f"{self.path} is not a sweep's CSV file: {error}") from error
        self._columns = records.pop(0)[1] if records else []
        for name in ("length", "population", *OUTCOME, "format"):
            if name not in self._columns:
                raise ValueError(f"{self.path} is not a sweep's CSV file: it has no column {name}")
        tail = content[max(content.rfind(b"\n"), content.rfind(b"\r")) + 1 :]
        self._keep, self._lead = len(content) - len(tail), b""
        if tail.strip(b", \t"):  # the last line has no ending: a kill, or an editor, did that
            last = records[-1][1] if records else self._columns
            if len(last) < len(self._columns) or not last[self._columns.index("format")]:
                records.pop()
            else:
                self._keep, self._lead = len(content), b"\n"
        for line, record in records:
            try:
                self.rows.append(self._parse(record))
            except ValueError as error:
                raise ValueError(f"{self.path}, line {line}: {error}") from error
            self._records.append(record)

    def _parse(self, record: list[str]) -> Row:
        if len(record) != len(self._columns):
            raise ValueError(f"{len(record)} values for {len(self._columns)} columns")
        texts = dict(zip(self._columns, map(str.strip, record), strict=True))
        if texts["format"] != FORMAT:
            raise ValueError(f"format {texts['format']!r} is unknown to this release of gatheory")
        row = {name: _value(texts[name]) for name in (*SETTINGS, *OUTCOME) if name in texts}
        for name in OUTCOME:
            if not isinstance(row[name], int | float):
                raise ValueError(f"{name} must be a number, not {texts[name]!r}")
        return {**row, **vars(settings_of(row))}

    def append(self, row: Row) -> None:
        record = [_text({**row, "format": FORMAT}.get(name)) for name in self._columns]
        if self._parse(record) != row:
            raise ValueError(f"{self.path} lacks a column for a setting: write to another file")
        data = self._lead + _line(record)
        self._file.truncate(self._keep)
        self._file.write(data)
        self._file.flush()
        self._keep, self._lead = self._keep + len(data), b""
        self.rows.append(row)
        self._records.append(record)

    def sort(self, key: Callable[[Row], int]) -> None:
        """Finish by ordering the rows, so that the file does not show which worker was quicker."""
        order = sorted(range(len(self.rows)), key=lambda i: key(self.rows[i]))
        if self.path is None or order == sorted(order):
            return
        target = self.path.resolve()
        draft = target.with_name(f".{target.name}.sorting")
        try:
            with draft.open("wb") as file:
                file.writelines(map(_line, [self._columns, *(self._records[i] for i in order)]))
                file.flush()
                os.fsync(file.fileno())
            shutil.copymode(target, draft)
            if sys.platform == "win32":  # where an open file cannot be replaced
                self._file.close()
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def open_table(output: str | os.PathLike[str] | None) -> Iterator[Table]:
    """The table in this file, which no other sweep can write meanwhile; or one in memory."""
    if output is None:
        yield Table(None, io.BytesIO())
        return
    path = Path(output)
    if path.exists() and not path.is_file():
        raise ValueError(f"{path} must be an ordinary file, which a sweep can resume from")
    try:
        file = path.open("a+b")
    except OSError as error:
        raise OSError(f"cannot write {path}: {error.strerror}") from error
    with file:
        if sys.platform != "win32":
            import fcntl

            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError as error:
                raise OSError(f"another sweep is writing {path}") from error
        yield Table(path, file)


def _line(record: list[str]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerow(record)
    return text.getvalue().encode()


def _text(value: object) -> str:
    return "" if value is None else str(value).lower()


def _value(text: str) -> object:
    for number in (int, float):
        try:
            return number(text)
        except ValueError:
            continue
    return WORDS.get(text.lower(), text)
