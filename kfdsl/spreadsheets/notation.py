"""A key's value as the text of a cell, and back."""

import csv
import re
import unicodedata
from typing import assert_never

from kfdsl.spreadsheets.columns import CellKind
from kfdsl.spreadsheets.sheets import DASHES, UnreadableCell, date_in_place_of_text, failed_formula
from kfdsl.support.spelling import identifier

Value = str | list[str] | None
"""What a cell says of its key. None takes the key away."""

NULL = "null"
_GUARD = "'"
_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,8}")
_MONTH = "(?:jan|feb|m[aä]r|mrz|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}"
_DATE = re.compile(
    rf"\d{{1,4}}([-/.])\d{{1,2}}\1\d{{2,4}}(?:[ t][\d:]+)?|\d{{4}}-\d+-\d+|\d+ \d+ \d{{4}}|\d+:\d\d(?::\d\d)?"
    rf"|\d+[-./] ?{_MONTH}(?:[-./ ]\d+)?|{_MONTH}[-/]\d+",
    re.IGNORECASE,
)
# Programs translate these. Most are one word in capitals between # and a mark, such as #¡REF! or #ИМЯ?.
_FORMULA_ERROR = re.compile(
    r"#[¡¿]?[^\W\da-z][^\sa-z]*\s?[!?;\uff01\uff1f]|#[^\W\d]{1,2}/[^\W\d]|#{3,}"
    r"|#(?:NV|YOK|PUUTTUU|HIÁNYZIK|NENÍ_K_DISPOZICI|NEDOSTUPNÝ|GETTING_DATA)"
    r"|(?:Err|Erro|Error|Errore|Fehler|Fout|Fel|Feil|Fejl|Virhe|Błąd|Chyba|Hiba|Hata|Ошибка|エラー|错误)\s?:\s?5\d\d"
)
# A formula, or what a spreadsheet would turn into a number, a date or a truth value.
_NOT_KEPT_AS_TEXT = re.compile(
    rf"(?s:[=+\-@\uff1d\uff0b\uff0d\uff20].*)|[($€£.]?\d[\d.,:/e+%)-]*|true|false|{_DATE.pattern}"
    rf"|{_MONTH} \d+|\d+ {_MONTH}",
    re.IGNORECASE,
)
_NUMBERS = re.compile(r"[\d,;\s]+")
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff]")


def is_integer(text: str) -> bool:
    """Whether a spreadsheet can keep it as a number, and give the same text back."""
    return bool(_INTEGER.fullmatch(text))


def is_empty(text: str) -> bool:
    """Whether a cell is blank, or holds just the dash that people put for nothing."""
    return _INVISIBLE.sub("", text).strip() in ("", *DASHES)


def guarded(text: str) -> str:
    """A CSV cell, with an apostrophe in front if a spreadsheet would run it or convert it."""
    return _GUARD + text if _NOT_KEPT_AS_TEXT.fullmatch(text) and not is_integer(text) else text


def cell_text(value: Value, kind: CellKind) -> str:
    if value is None:
        return NULL
    text = _joined(items_of(value, kind), kind)
    if not text and kind in (CellKind.SENTENCES, CellKind.LIST):
        return "[]"
    return _GUARD + text if text and (_is_reserved(text) or _has_guard(text)) else text


def read_cell(text: str, kind: CellKind) -> Value | UnreadableCell:
    """The value of a cell that is not empty, as a person would write it in YAML."""
    text = text.strip()
    if _has_guard(text):
        text = text.removeprefix(_GUARD)
    elif text.lower() == NULL:
        return None
    elif _FORMULA_ERROR.fullmatch(text):
        return failed_formula(text)
    elif kind is not CellKind.FREE_TEXT and (doubt := _ambiguity(text, kind)):
        return doubt
    if kind is CellKind.FREE_TEXT:
        return items_of(text, kind)[0]
    text = _in_plain_digits(_INVISIBLE.sub("", text).replace("\u2212", "-").lower())
    if kind is CellKind.LIST:
        items = items_of(text.removeprefix("[").removesuffix("]"), kind)
        is_one_phrase = len(items) == 1 and re.fullmatch(r"none|\d+\W.*", items[0])  # such as 2-4 or 3+
        return items[0] if is_one_phrase else items
    if kind is CellKind.SENTENCES and (listed := re.fullmatch(r"\[(.{0,9999})]", text)):
        return next(csv.reader([listed[1]], skipinitialspace=True))
    items = items_of(text.splitlines() if kind is CellKind.SENTENCES else text, kind)
    return items[0] if len(items) == 1 else items


def same(one: Value, other: Value, kind: CellKind) -> bool:
    """Whether they differ only in how they are written. A key that is not there equals an empty list."""
    return meaning(one, kind) == meaning(other, kind)


def meaning(value: Value, kind: CellKind) -> list[str]:
    """A value's items in one spelling. Exported sheets hold hashes of this, so it must never change."""
    items = items_of(value, kind)
    if kind is CellKind.FREE_TEXT:
        return [unicodedata.normalize("NFC", item) for item in items]
    words = [identifier(re.sub(r"^(-?\d+)\.0+$", r"\1", _INVISIBLE.sub("", item))) for item in items]
    return sorted(words) if kind is CellKind.LIST else words


def items_of(value: Value, kind: CellKind) -> list[str]:
    texts = [value] if isinstance(value, str) else list(map(str, value or []))
    match kind:
        case CellKind.FREE_TEXT:
            return [re.sub(r"\r\n?", "\n", text).replace("\xa0", " ").strip() for text in texts]
        case CellKind.VALUE | CellKind.SENTENCES:
            parts = texts
        case CellKind.LIST:
            joined = ",".join(texts)
            parts = re.split(r"[,;\s]" if _NUMBERS.fullmatch(joined) else r"[,;\n]", joined)
        case _:
            assert_never(kind)
    return [" ".join(part.split()) for part in parts if part.strip()]


def _joined(items: list[str], kind: CellKind) -> str:
    if kind is not CellKind.LIST:
        return "\n".join(items)
    # With commas, 1,3 is one number in many countries.
    return (" " if all(item.isdecimal() for item in items) else ", ").join(items)


def _is_reserved(text: str) -> bool:
    return text.lower() == NULL or is_empty(text) or bool(_FORMULA_ERROR.fullmatch(text))


def _has_guard(text: str) -> bool:
    """Whether it starts with the apostrophe of `guarded`, and not with one of the text's own."""
    rest = text.lstrip(_GUARD)
    return rest not in (text, "") and (_is_reserved(rest) or bool(_NOT_KEPT_AS_TEXT.fullmatch(rest)))


def _in_plain_digits(text: str) -> str:
    """The plain digits of a whole number that is shown as 3.0, 3,00 or 3.00E+00. Other text stays."""
    if re.fullmatch(r"-?[0-9]{1,9}(?:[.,][0-9]+)?(?:e[+-][0-9]{1,2})?", text) and not text.isdecimal():
        number = float(text.replace(",", "."))
        return str(int(number)) if number.is_integer() else text
    return text


def _ambiguity(text: str, kind: CellKind) -> UnreadableCell | None:
    if _DATE.fullmatch(text):
        return date_in_place_of_text(text)
    if re.fullmatch(r"-?\d{1,3}[.,]\d{3}", text):
        cause = f"{text} is a number of thousands in some countries, and a fraction in others"
        return UnreadableCell(cause, "write a whole number in plain digits")
    if re.fullmatch(r"\(\d+(?:[.,]0+)?\)", text):
        cause = f"{text} may be a negative number, as accountants write them"
        return UnreadableCell(cause, "write it without brackets, with a minus if it is negative")
    if kind is CellKind.LIST and re.fullmatch(r"\d+\.\d*[1-9]\d*", text):
        cause = f"this cell holds the fraction {text}, which a spreadsheet makes of two numbers with a comma"
        return UnreadableCell(cause, f"write them with a space: {text.replace('.', ' ')}")
    if kind is CellKind.LIST and re.fullmatch(r"\d{3,}", text):
        cause = f"{text} is several numbers run together, or the count of days that stands for a date"
        return UnreadableCell(
            cause, "format the column as Text and type it again, with spaces between numbers"
        )
    return None
