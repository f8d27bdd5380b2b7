"""Where a sheet's headers stand, and what each of its columns is read as. What is not certain is asked."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from kfdsl.spreadsheets import fingerprints, sheets
from kfdsl.spreadsheets.columns import ID, NAME, Column
from kfdsl.spreadsheets.headers import IGNORE, Headers, words_of
from kfdsl.spreadsheets.sheets import Sheet
from kfdsl.support.diagnostics import Diagnostic
from kfdsl.support.spelling import listing
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.composer import IGNORED_PREFIX

_SURELY_HEADERS = 3  # a title such as "Name, My tiles, Season, Spring" has two words of headers


@dataclass(slots=True)
class ColumnReading:
    sheet: str | None
    letter: str
    header: str
    handle: str  # what the user calls it: its header, or its letter if the header is another's too
    choices: list[str]
    key: str | None = None  # or IGNORE. It is None while the column is in doubt.


class HeaderLayout:
    """A sheet's `columns` that are read, and the rows `below` its one or two rows of headers."""

    def __init__(self, sheet: Sheet, headers: Headers) -> None:
        self.sheet, self._headers, self.mistakes = sheet, headers, Mistakes()
        self.top = max(islice(sheet.rows, sheets.ROWS_OF_TITLES), key=self._likeness_to_headers)
        self.has_names = self._likeness_to_headers(self.top)[0]
        self.top += self._has_subheaders()
        self.below = sheet.rows_below(self.top)
        self._cells: dict[int, dict[int, str]] = {}
        for number in self.below:
            for at, text in sheet.texts(number).items():
                self._cells.setdefault(at, {})[number] = text
        titles = {at: ("", list[str]()) for at in self._cells} | dict(self._titles(self.top))
        if len(titles) > sheets.COLUMNS:
            raise sheets.too_large(f"there are over {sheets.COLUMNS:,} columns", sheet.place())
        self.stamps_at = next((at for at in titles if fingerprints.is_header(titles[at][0])), None)
        self.columns: dict[Column, int] = {}
        self.readings: dict[int, ColumnReading] = {}
        said, answers = [words_of(header) for header, _ in titles.values()], {}
        for at in sorted(titles.keys() - {self.stamps_at}):
            (header, choices), letter = titles[at], sheets.letters(at)
            place = f"{sheet.title}:{letter}" if sheet.title else letter
            handle = header if header and said.count(words_of(header)) == 1 else place
            self.readings[at] = ColumnReading(sheet.title, letter, header, handle, choices)
            answers[at] = headers.answer([header, *(n for n in (place, letter) if words_of(n) not in said)])
        for at in sorted(answers, key=lambda at: (not answers[at], *self._doubt(self.readings[at]))):
            self.readings[at].key = self._settle(at, answers[at])

    def _likeness_to_headers(self, number: int) -> tuple[bool, int, int]:
        """Whether a row heads the tiles' names and more, how many headers it has, and else its width."""
        texts = self.sheet.texts(number).values()
        known = [each for each in texts if self._headers.meanings(each) or fingerprints.is_header(each)]
        has_names = len(known) > 1 and any(map(self._headers.is_for_names, known))
        return has_names, min(len(known), _SURELY_HEADERS) * (len(known) > 1), 0 if has_names else len(texts)

    def _has_subheaders(self) -> bool:
        upper, lower = self.sheet.texts(self.top), self.sheet.texts(self.top + 1)
        known = sum(bool(keys) for at, (_, keys) in self._titles(self.top + 1) if at in lower)
        names = [lower[at] for at in upper if at in lower and self._headers.is_for_names(upper[at])]
        return known > max(len(lower) / 2, 1) and all(map(self._headers.is_for_names, names))

    def _titles(self, number: int) -> Iterator[tuple[int, tuple[str, list[str]]]]:
        """Each header of a row and its meanings, with the word above it, such as "Upgraded" over "VP"."""
        upper, lower = self.sheet.texts(above := self.sheet.above(number)), self.sheet.texts(number)
        merged = {at for row, at in self.sheet.merged_from if row == above}
        group, meanings = "", self._headers.meanings
        for at in sorted(upper | lower):
            group, own = upper.get(at, group if at in merged or not merged else ""), lower.get(at, "")
            both = f"{group} {own}".strip()
            is_joint = self._headers.is_a_side(own) or any("." in key for key in meanings(both))
            if own and (not is_joint or meanings(both) in ([], meanings(own))):
                yield at, (own, meanings(own))
            else:  # only merged cells say where a group ends, so this column may lie beyond it
                fronts = [key for key in meanings(own) if f"upgraded.{key}" in meanings(both)]
                yield at, (both, meanings(both) + fronts * (at not in upper and not merged))

    def _doubt(self, reading: ColumnReading) -> tuple[bool, int, bool]:
        """A key that sorts columns from the least doubtful on. A cost is last, as it goes by the others."""
        may_be_a_cost = len(reading.choices) > 1 and "upgraded.cost" in reading.choices
        return may_be_a_cost, len(reading.choices), not self._headers.own_key(reading.header)

    def _settle(self, at: int, answer: str | None) -> str | None:
        """Take a column, skip it or ask about it, and give its key."""
        reading, cells = self.readings[at], list(self._cells.get(at, {}).values())
        key, name = answer or self._certain_key(at), f'"{reading.header[:60]}"'
        if key == IGNORE or (not answer and reading.header.lower().startswith(IGNORED_PREFIX)):
            return IGNORE
        column = self._headers.column(key) if key else None
        is_struck = not answer and self.sheet.set_aside.get((self.top, at)) == sheets.STRUCK
        is_hidden = at in self.sheet.hidden_columns and not (answer or self.stamps_at or column in (ID, NAME))
        if column and not (column in self.columns or is_struck or is_hidden):
            self.columns[column] = at
            return key
        if not cells or _are_row_numbers(cells, reading):
            return IGNORE
        if is_struck or is_hidden:
            why = f"{name} is {sheets.STRUCK if is_struck else 'hidden'}"
        elif column:
            why = f'{name} and "{self.readings[self.columns[column]].header}" both mean {key}'
        elif reading.choices:
            why = f"{name} can mean several things"
        else:
            why = f"a tile has nothing called {name}" if reading.header else "this column has no header"
        keys = (
            [f"upgraded.{key}"]
            if column in self.columns
            else reading.choices or self._headers.nearest(reading.header)
        )
        reading.choices = [
            each
            for each in keys
            if self._headers.own_key(each) == each and self._headers.column(each) not in self.columns
        ]
        place, meaning = self.sheet.place(self.top, at), listing(reading.choices, "or") or "a key of a tile"
        if is_struck or not (answer or self._headers.looks_like_content(reading.header, cells)):
            help = (
                f'if it is {meaning}, say so; if it is just for you, start its header with "{IGNORED_PREFIX}"'
            )
            self.mistakes.append(sheets.unread(f"{why}, so this column is not read", place, help))
            return IGNORE
        help = f'it has cells such as "{cells[0][:60]}": say whether it is {meaning}, or is to be ignored'
        code = "duplicate-key" if column in self.columns else "unclear-column"
        self.mistakes.append(Diagnostic(code, why, place, help))
        return None

    def _certain_key(self, at: int) -> str | None:
        """The only meaning that a column can have, given its cells and the columns that are read already."""
        reading, cells, holds = self.readings[at], self._cells.get(at, {}), self._headers.deck_holds
        taken = {column.header: self._cells.get(at, {}) for column, at in self.columns.items()}
        free, own = (
            [key for key in reading.choices if key not in taken],
            self._headers.own_key(reading.header),
        )
        if len(reading.choices) < 2 or (own and (self.stamps_at or not cells)):
            return own or next(iter(reading.choices), None)

        def is_beside(*starts: str) -> bool:
            others = [taken[key] for key in taken if key.startswith(starts)]
            return bool(cells) and all(any(row in other for other in others) for row in cells)

        decks = {holds(taken.get("deck", {}).get(row, "")) for row in cells}
        is_wording = "use" in taken and is_beside("use", "score", "ability")
        is_certain = {
            "deck": bool(cells) and all(map(holds, cells.values())),
            "upgraded.cost": is_beside("upgraded.") and ("upgraded.use" in taken or "use" not in taken),
            "cost": not decks & {"tiles", "cards"},  # only attachments have one
            **{key: is_wording or key == reading.header for key in ("text", "upgraded.text", "note")},
        }
        if reading.choices[1:] == [reading.choices[0].removeprefix("upgraded.")] and len(free) == 1:
            is_certain[reading.choices[0]] = True  # the front's column stands elsewhere
        return next((key for key in is_certain if is_certain[key] and key in free), None)


def _are_row_numbers(cells: list[str], reading: ColumnReading) -> bool:
    counts = ([str(first + step) for step in range(len(cells))] for first in (0, 1))
    may_be = not reading.header or bool({"order", "name"} & set(reading.choices))
    return may_be and len(cells) > 2 and cells in counts
