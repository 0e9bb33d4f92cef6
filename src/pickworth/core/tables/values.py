"""Numbers and dates as people write them, a column at a time."""

import pyarrow as pa
import pyarrow.compute as pc

from pickworth.core.cells import MISSING

_MISSING = pa.array(MISSING)
_DAY_MONTH = r"^(?P<a>\d{1,2})[-/.](?P<b>\d{1,2})[-/.](?P<year>\d{4}|\d\d)(?: 0?0:00(?::00)?)?$"
_NAMED_DATES = ("%d-%b-%y", "%d-%b-%Y", "%d %b %Y", "%b %d, %Y", "%b %d %Y", "%Y/%m/%d")
_SERIAL_OF_1970 = 25_569  # As spreadsheets count days
_WEEKDAY_OR_TIME = r"(?i)^(mon|tue|wed|thu|fri|sat|sun)[a-z]*[.,]* |,?[ T]+\d\d?:\d\d.*$"


def blank_to_null(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    blank = pc.is_in(cells, _MISSING)
    return (
        pc.if_else(blank, pa.scalar(None, pa.string()), cells) if pc.any(blank).as_py() else cells
    )


def cast(cells: pa.ChunkedArray, kind: pa.DataType) -> pa.ChunkedArray | None:
    """Return the cells as that type, or None if any is not of it."""
    try:
        cells.slice(0, 50).cast(kind)  # Arrow is slow to fail on a long column
        return cells.cast(kind)
    except pa.ArrowInvalid:
        return None


def has_codes(cells: pa.ChunkedArray) -> bool:
    """Say whether any of these whole numbers has a leading zero, as 007 has."""
    padded = pc.and_(pc.starts_with(cells, "0"), pc.greater(pc.binary_length(cells), 1))
    return bool(pc.any(padded).as_py())


def plain_type(cells: pa.ChunkedArray) -> pa.DataType:
    """Return the type of number that every filled cell is as it stands, or else text."""
    filled = blank_to_null(cells).drop_null()
    if not len(filled) or cast(filled, pa.float64()) is None:
        return pa.string()
    if cast(filled, pa.int64()) is None:
        return pa.float64()
    return pa.string() if has_codes(filled) else pa.int64()


def numbers(cells: pa.ChunkedArray, decimal: str) -> pa.ChunkedArray:
    """Read numbers with the given decimal mark; a cell that is no such number becomes null."""
    group = "." if decimal == "," else ","
    bare = pc.replace_substring_regex(cells, r"^\((.*)\)$", r"-\1")
    bare = pc.replace_substring(bare, "−", "-")
    bare = pc.replace_substring_regex(bare, r"^([-+]?)[$€£]\s?|[\s\x{a0}\x{202f}]?[$€£%]$", r"\1")
    separator = rf"[{group} '’\x{{a0}}\x{{202f}}]"
    whole = rf"([1-9]\d{{0,2}}({separator}\d{{3}})+|\d+)"
    valid = pc.match_substring_regex(
        bare, rf"^[-+]?({whole}([{decimal}]\d*)?|[{decimal}]\d+)([eE][-+]?\d+)?$"
    )
    bare = pc.replace_substring_regex(pc.if_else(valid, bare, None), separator, "")
    values = pc.replace_substring(bare, decimal, ".").cast(pa.float64())
    return pc.if_else(pc.ends_with(cells, "%"), pc.divide(values, 100), values)


def without_times(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    """Reduce "Tue, Oct 22, 2024 7:30 PM" to its date, and spell out 20241022 or 45587."""
    if pc.all(pc.match_substring_regex(cells, r"^(\d{5}(\.\d+)?)?$")).as_py():
        serials = pc.floor(blank_to_null(cells).cast(pa.float64()))
        days = pc.subtract(serials, _SERIAL_OF_1970).cast(pa.int32())
        return days.cast(pa.date32()).cast(pa.string())
    dates = pc.replace_substring_regex(cells, _WEEKDAY_OR_TIME, "")
    return pc.replace_substring_regex(dates, r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3")


def date_readings(cells: pa.ChunkedArray) -> list[pa.ChunkedArray]:
    """Return each distinct way to read all the cells as dates: two if day and month may swap."""
    for kind in (pa.timestamp("us"), pa.timestamp("us", "UTC")):
        if (dates := cast(cells, kind)) is not None:
            return [dates]
    first = cells.drop_null().slice(0, 1)
    if pc.all(pc.match_substring_regex(first, _DAY_MONTH)).as_py():
        parts = pc.extract_regex(cells, _DAY_MONTH)
        cells_in = pc.binary_join_element_wise(*parts.flatten(), "/")
        year = "%Y" if len(parts.drop_null()[0]["year"].as_py()) == 4 else "%y"
        layouts: tuple[str, ...] = (f"%m/%d/{year}", f"%d/%m/{year}")
    else:
        cells_in = cells
        layouts = tuple(x for x in _NAMED_DATES if not _parse_dates(first, x).null_count)[:1]
    readings = [_parse_dates(cells_in, layout) for layout in layouts]
    readings = [dates for dates in readings if dates.null_count == cells.null_count]
    return readings[:1] if len(readings) == 2 and readings[0].equals(readings[1]) else readings


def _parse_dates(cells: pa.ChunkedArray, layout: str) -> pa.ChunkedArray:
    return pc.strptime(cells, layout, "us", error_is_null=True)
