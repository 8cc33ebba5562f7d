"""Whole columns of text, escaped and joined for an XML file."""

from xml.sax.saxutils import escape

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from .templates import xml_safe

BATCH_ROWS = 10_000
# Text without any of these needs no escaping.
_SPECIAL = r"""[^ -~]|[&<>"]"""
# A parser would turn a tab or a line break in an attribute into a space.
_ENTITIES = {'"': "&quot;", "\t": "&#09;", "\n": "&#10;", "\r": "&#13;"}


def escaped(text: str) -> str:
    """For an element's text, or an attribute in double quotes."""
    return escape(xml_safe(text), _ENTITIES)


def escaped_column(texts: pd.Series) -> pd.Series:
    """A missing text becomes an empty one."""
    texts = texts.astype(str).fillna("")
    special = texts.str.contains(_SPECIAL)
    texts[special] = list(map(escaped, texts[special].tolist()))
    return texts


def joined(texts: pa.Array) -> bytes:
    whole = pa.ListArray.from_arrays([0, len(texts)], texts.cast(pa.binary()))
    return pc.call_function("binary_join", [whole, b""])[0].as_py()
