"""Turn the page's address into calls to the desk."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from pickworth.core.errors import UserError, suggest
from pickworth.draft.desk.book import open_book
from pickworth.draft.desk.packages import find_packages
from pickworth.draft.desk.results import Found, Verdict
from pickworth.draft.desk.verdict import judge_deal, judge_trade

Number = TypeVar("Number", int, float)
Query = Mapping[str, str]

TRADE_FIELDS = ("give", "get", "legs")
SEARCH_FIELDS = ("mine", "theirs", "pick")


def asks_for(query: Query, fields: tuple[str, ...]) -> bool:
    return any(query.get(field, "").strip() for field in fields)


def verdicts(query: Query) -> list[Verdict]:
    """One verdict, or one for each team of a deal."""
    options = _options(query)
    options["norm"] = _number(query, "norm", float, "The p-norm", "2")
    if legs := [line for line in query.get("legs", "").splitlines() if line.strip()]:
        if _quarterback(query):
            raise UserError("The quarterback switch needs a trade of two sides.")
        return list(judge_deal(legs, **options).values())
    give, get = query.get("give", ""), query.get("get", "")
    return [judge_trade(give, get, quarterback=_quarterback(query), **options)]


def packages(query: Query) -> Found:
    rank_by, charts = query.get("rank_by") or "surplus", open_book().charts
    if rank_by not in charts:  # the library would also take a path, which a visitor must not give
        raise UserError(f"No chart is called '{rank_by[:40]}'.{suggest(rank_by, charts)}")
    if not (pick := query.get("pick", "").strip()):
        raise UserError("Name the pick to move up to, or down from.")
    down = query.get("move") == "down"
    options = _options(query)
    if (most := _number(query, "max_picks", int, "The most picks a side", "4")) is not None:
        options["max_picks"] = most
    return find_packages(
        query.get("mine", ""),
        query.get("theirs", ""),
        up_to=None if down else pick,
        down_from=pick if down else None,
        rank_by=rank_by,
        quarterback=_quarterback(query),
        **options,
    )


def _options(query: Query) -> dict[str, Any]:
    return {
        "season": _number(query, "season", int, "The draft", "2027"),
        "keep_rate": _number(query, "keep_rate", float, "The keep rate", "0.5"),
    }


def _quarterback(query: Query) -> bool:
    return query.get("quarterback") == "1"


def _number(
    query: Query, field: str, kind: Callable[[str], Number], label: str, example: str
) -> Number | None:
    text = query.get(field, "").strip()
    try:
        return kind(text.replace(",", ".")) if text else None
    except ValueError:
        raise UserError(f"{label} must be a number such as {example}, not '{text[:40]}'.") from None
