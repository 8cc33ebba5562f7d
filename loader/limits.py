"""How large an input may be. Each limit is far above real exports."""

LONGEST_RECORD = 64 << 20
TOO_LONG = "longer than the limit of 64 MB for a record"
LONGEST_TEXT = 500_000
LONGEST_ID = 500
# Lines with text that may stand above a table's header.
TITLE_LINES = 30
