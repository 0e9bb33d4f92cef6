"""Read a user's CSV, TSV, xlsx or Parquet file as people save it."""

from pickworth.core.tables.files import read_table
from pickworth.core.tables.header import column_name
from pickworth.core.tables.table import Problems, Table

__all__ = ["Problems", "Table", "column_name", "read_table"]
