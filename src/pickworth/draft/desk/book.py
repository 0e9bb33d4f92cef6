"""The former names of what is now in context.py."""

from pickworth.draft.desk.context import Prices
from pickworth.draft.desk.context import PricingContext as Book
from pickworth.draft.desk.context import open_context as open_book

__all__ = ["Book", "Prices", "open_book"]
