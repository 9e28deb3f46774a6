"""Tables that people edit in a spreadsheet: read them as they were saved, write them so they reopen."""

from gamekit.core.tables.reading import read_table
from gamekit.core.tables.rows import Row
from gamekit.core.tables.sheets import Source
from gamekit.core.tables.table import Table
from gamekit.core.tables.writing import TableFile, table_bytes, write_table

__all__ = [
    "Row",
    "Source",
    "Table",
    "TableFile",
    "read_table",
    "table_bytes",
    "write_table",
]
