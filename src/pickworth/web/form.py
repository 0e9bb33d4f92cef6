"""The fields in the page's address, read one by one so that each mistake stays with its field."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from typing import Any, TypeVar

from pickworth.core.errors import UserError, suggest
from pickworth.draft.desk.assets import next_draft
from pickworth.draft.desk.context import Prices, open_context
from pickworth.draft.desk.holdings import Holdings, who_holds
from pickworth.draft.trades.notation import check_season

Value = TypeVar("Value")
Number = TypeVar("Number", int, float)


class Form:
    def __init__(self, fields: Mapping[str, str]) -> None:
        self.fields = fields
        self.errors: dict[str, str] = {}

    def __getitem__(self, field: str) -> str:
        return self.fields.get(field, "").strip()

    @contextmanager
    def blaming(self, field: str) -> Iterator[None]:
        """A mistake inside the block ends it, and becomes that field's message."""
        try:
            yield
        except UserError as error:
            self.errors.setdefault(field, str(error))

    def read(self, field: str, parse: Callable[[str], Value]) -> Value | None:
        """The field's value, or None where it is empty or wrong."""
        with self.blaming(field):
            return parse(self[field]) if self[field] else None
        return None

    def number(
        self, field: str, kind: type[Number], example: str, check: Callable[[Number], object]
    ) -> Number | None:
        def parse(text: str) -> Number:
            try:
                number = kind(text.replace(",", "."))
            except ValueError:
                raise UserError(f"Type a number such as {example}, not '{text[:40]}'.") from None
            check(number)
            return number

        return self.read(field, parse)

    def chart(self, field: str, *also: str) -> str | None:
        """A chart's name. The library would take a path too, which a visitor must not give."""

        def parse(name: str) -> str:
            if name not in (known := [*also, *open_context().charts]):
                raise UserError(f"No chart is called '{name[:40]}'.{suggest(name, known)}")
            return name

        return self.read(field, parse)

    @cached_property
    def season(self) -> int:
        return self.number("season", int, str(next_draft()), check_season) or next_draft()

    @property
    def quarterback(self) -> bool:
        return self["quarterback"] == "1"

    @property
    def order(self) -> bytes | None:
        return self["order"].encode() or None

    def holdings(self, field: str) -> Holdings | None:
        """Who holds which pick. Without a draft order, any lack of records is `field`'s."""
        with self.blaming("order" if self.order else field):
            return who_holds(self.season, order=self.order)
        return None

    def pricing(self, **more: object) -> dict[str, Any]:
        """The options that every price rests on, with any more."""
        rate = self.number("keep_rate", float, "0.5", lambda rate: Prices.here(self.season, rate))
        return {"season": self.season, "keep_rate": rate, **more}


def between(least: float, most: float) -> Callable[[float], None]:
    def check(number: float) -> None:
        if not least <= number <= most:
            raise UserError(f"Type a number from {least:g} to {most:g}.")

    return check
