"""Every query as a .cypher file, and the code that runs them."""

from .graph import Graph, Row, Transaction, query_text, row_limit
from .store import Store

__all__ = ["Graph", "Row", "Store", "Transaction", "query_text", "row_limit"]
