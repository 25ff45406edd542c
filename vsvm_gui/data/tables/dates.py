"""Cells that are dates, as days since 1970-01-01."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import Literal

from vsvm_gui.data.tables.cells import NotANumber, quoted

# Which of day and month comes first where the year comes last; "unknown" reads only what is certain.
DateOrder = Literal["day", "month", "unknown"]

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_FIELD = rf"(\d\d?|(?:{'|'.join(_MONTHS)})[a-z]{{0,6}})"
_TIME = r"(?:[T ](\d\d?:[\d:.]+ ?(?:[AP]M|Z|[+-][\d:]+)?))?"
_YEAR_FIRST = re.compile(rf"(\d{{4}})[-/.]{_FIELD}[-/.](\d\d?){_TIME}", re.IGNORECASE)
_YEAR_LAST = re.compile(rf"{_FIELD}([-/. ]) ?{_FIELD}[-/.,]? ?(?<!\d)(\d{{4}}){_TIME}", re.IGNORECASE)
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def are_dates(cells: list[str]) -> bool:
    return 2 * sum(bool(_YEAR_FIRST.fullmatch(c) or _YEAR_LAST.fullmatch(c)) for c in cells) > len(cells)


def date_order(cells: Iterable[str]) -> DateOrder:
    """What the first telling cell proves. With points, as in 10.03.2024, the day comes first."""
    for match in filter(None, map(_YEAR_LAST.fullmatch, cells)):
        first, mark, second = match.group(1, 2, 3)
        if first.isdigit() and second.isdigit() and (mark == "." or max(int(first), int(second)) > 12):
            return "month" if int(second) > 12 else "day"
    return "unknown"


def date_text(days: float) -> str:
    return (_EPOCH + timedelta(days)).replace(tzinfo=None).isoformat(" ").removesuffix(" 00:00:00")


def parse_date(cell: str, order: DateOrder) -> float:
    if match := _YEAR_FIRST.fullmatch(cell):
        year, month, day, time = match.groups()
    elif match := _YEAR_LAST.fullmatch(cell):
        day, _, month, year, time = match.groups()
        if day.isalpha() or (order == "month" and month.isdigit()):
            day, month = month, day
        elif order == "unknown" and month.isdigit():
            raise NotANumber(f"{quoted(cell)} may have its day or its month first: write it as 2024-03-31")
    else:
        raise NotANumber(f"{quoted(cell)} is not a date such as 2024-03-31")
    try:
        number = int(month) if month.isdigit() else _MONTHS.index(month[:3].lower()) + 1
        hour, _, rest = (time or "0:00").upper().replace(" ", "").partition(":")
        hours = int(hour) % 12 + 12 * rest.endswith("PM") if rest.endswith("M") else int(hour)
        moment = datetime.fromisoformat(f"{year}-{number:02}-{int(day):02}T{hours:02}:{rest.rstrip('APM')}")
    except ValueError:
        raise NotANumber(f"{quoted(cell)} is not a date of the calendar") from None
    return (moment.replace(tzinfo=moment.tzinfo or UTC) - _EPOCH) / timedelta(days=1)
