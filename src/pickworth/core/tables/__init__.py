"""Read a user's table as people save it, and find the columns that a reader needs."""

from pickworth.core.problems import Problems
from pickworth.core.tables.files import Source, read_columns, read_table
from pickworth.core.tables.header import column_name
from pickworth.core.tables.roles import Columns, Role, match_roles
from pickworth.core.tables.table import Table

__all__ = [
    "Columns",
    "Problems",
    "Role",
    "Source",
    "Table",
    "column_name",
    "match_roles",
    "read_columns",
    "read_table",
]
