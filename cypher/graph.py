"""Runs the .cypher files of this folder. A query's name is its path, such as `lineage/rank`."""

import logging
import re
from collections.abc import Callable, Generator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, LiteralString, Self, TypeVar, cast

import neo4j
import pandas as pd
from neo4j.exceptions import (
    AuthError,
    ClientError,
    ConfigurationError,
    DatabaseUnavailable,
    DriverError,
    Neo4jError,
)

from ..common.errors import InputError, ServerError
from ..server.address import Address
from ..server.folder import refuse_full_disk
from .frames import frame_of, to_frame

QUERIES = Path(__file__).parent
BATCH_ROWS = 10_000
RETRY_SECONDS = 10
ALL_ROWS = 2**31 - 1
# Only such a query needs its plan checked. Cypher reads Unicode escapes even within a keyword.
MAY_LOAD_CSV = re.compile(r"csv|\\u", re.IGNORECASE)
ALIAS = re.compile(r" AS (\w+)")
PLAN_KEYWORD = re.compile(r"^\s*(?:PROFILE|EXPLAIN)\b", re.IGNORECASE)

# Otherwise Python prints the driver's log of a lost connection, ahead of our own plain message.
logging.getLogger("neo4j").addHandler(logging.NullHandler())

Row = dict[str, Any]
T = TypeVar("T")


@cache
def query_text(name: str) -> LiteralString:
    return cast(LiteralString, (QUERIES / f"{name}.cypher").read_text(encoding="utf-8"))


def row_limit(top: int | None) -> int:
    """A value for LIMIT, which takes no null."""
    if top is not None and top < 1:
        raise InputError(f"`top=` must be 1 or more, not {top}.")
    return ALL_ROWS if top is None else min(top, ALL_ROWS)


class LoginError(ServerError):
    """The server refused the password."""


class HaltedError(ServerError):
    """The database has shut itself off or failed to start, as on a full disk, and needs a restart."""


class _LongList(list[Any]):
    """The driver prints every parameter for its debug log, even when nothing is logged."""

    def __repr__(self) -> str:
        return f"[{len(self)} items]"


class Transaction:
    """Several named queries that commit together or not at all."""

    def __init__(self, transaction: neo4j.ManagedTransaction) -> None:
        self._transaction = transaction

    def run(self, query: str, /, **parameters: Any) -> list[Row]:
        sent = {
            name: _LongList(value) if type(value) is list else value for name, value in parameters.items()
        }
        # Not `Result.data()`, which walks through every element of every collected column.
        return [dict(record) for record in self._transaction.run(query_text(query), sent)]


class Graph:
    """A connection to one database. Threads can share it; a worker process opens its own."""

    def __init__(self, address: Address) -> None:
        self.address = address
        with self._plain_errors():
            self._driver = neo4j.GraphDatabase.driver(
                address.uri,
                auth=(address.username, address.password),
                notifications_min_severity="OFF",
                telemetry_disabled=True,
                max_transaction_retry_time=RETRY_SECONDS,
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._driver.close()

    def verify(self) -> None:
        """Fail at once, without a transaction's retries, when the server cannot be used."""
        with self._plain_errors():
            self._driver.verify_connectivity()

    def read(self, query: str, /, **parameters: Any) -> list[Row]:
        with self._session() as session:
            return session.execute_read(lambda tx: Transaction(tx).run(query, **parameters))

    def frame(self, query: str, /, **parameters: Any) -> pd.DataFrame:
        """A named query's rows as a frame, which has its columns even when it has no row."""
        with self._session() as session:
            return to_frame(
                session.execute_read(lambda tx: tx.run(query_text(query), parameters).to_eager_result())
            )

    def long_frame(self, query: str, *parts: Row) -> pd.DataFrame:
        """As `frame`, for thousands of rows, which the driver reads far faster as one record.

        The query runs with each of the `parts` as its parameters. It must name each column with AS.
        """
        text = query_text(query)
        keys = ALIAS.findall(text.rpartition("\nRETURN ")[2])
        collecting = cast(LiteralString, f"CALL () {{\n{text}}}\nRETURN collect([{', '.join(keys)}])")

        def read(parameters: Row) -> list[list[Any]]:
            with self._session() as session:
                return session.execute_read(lambda tx: tx.run(collecting, parameters).value()[0])

        with ThreadPoolExecutor(2) as pool:
            return frame_of(keys, [row for rows in pool.map(read, parts) for row in rows])

    def write(self, query: str, /, **parameters: Any) -> list[Row]:
        return self.atomically(lambda transaction: transaction.run(query, **parameters))

    def atomically(self, work: Callable[[Transaction], T]) -> T:
        """Run `work` in one write transaction. A deadlock runs it again."""
        with self._session() as session:
            return session.execute_write(lambda tx: work(Transaction(tx)))

    def write_batches(
        self, query: str, rows: Sequence[Any], /, batch_rows: int = BATCH_ROWS, **parameters: Any
    ) -> None:
        """Run a query that unwinds `$rows`, one transaction per batch."""
        for start in range(0, len(rows), batch_rows):
            self.write(query, rows=rows[start : start + batch_rows], **parameters)

    def autocommit(self, query: str, /, **parameters: Any) -> list[Row]:
        """For queries that commit as they go, with `CALL ... IN TRANSACTIONS`."""
        with self._session() as session:
            return [dict(record) for record in session.run(query_text(query), parameters)]

    def run_text(self, text: str, parameters: Mapping[str, Any], *, write: bool = False) -> pd.DataFrame:
        """Run a user's own Cypher. Without `write`, the server refuses any change."""
        return to_frame(self.raw_result(text, parameters, write=write))

    def raw_result(
        self, text: str, parameters: Mapping[str, Any], *, write: bool = False
    ) -> neo4j.EagerResult:
        with self._session(neo4j.WRITE_ACCESS if write else neo4j.READ_ACCESS) as session:
            try:
                # A workspace's own server reaches no address. What another would fetch cannot be told.
                if not write and not self.address.workspace and _loads_csv(session, text, parameters):
                    raise InputError(
                        "LOAD CSV can make this server reach the network. Add `write=True` to allow it."
                    )
                return session.run(cast(LiteralString, text), dict(parameters)).to_eager_result()
            except ClientError as error:
                if error.code == "Neo.ClientError.Statement.AccessMode":
                    raise InputError("This query changes the graph. Add `write=True` to allow it.") from error
                if (error.code or "").startswith("Neo.ClientError.Security"):
                    raise
                raise InputError(f"Neo4j refused the query: {_first_line(error)}") from error

    @contextmanager
    def announcing(self, **metadata: str) -> Generator[None]:
        """Keep a transaction open whose `metadata` others can list. It ends with this process."""
        with ExitStack() as held:
            with self._plain_errors():
                session = held.enter_context(self._driver.session(database=self.address.database))
                transaction = session.begin_transaction(metadata, timeout=0)
            try:
                yield
            finally:
                with suppress(DriverError, Neo4jError):
                    transaction.close()

    @contextmanager
    def _session(self, access: str = neo4j.WRITE_ACCESS) -> Generator[neo4j.Session]:
        with (
            self._plain_errors(),
            self._driver.session(
                database=self.address.database, default_access_mode=access, fetch_size=-1
            ) as session,
        ):
            yield session

    @contextmanager
    def _plain_errors(self) -> Generator[None]:
        uri, workspace = self.address.uri, self.address.workspace
        try:
            yield
        except AuthError as error:
            advice = "Run the command again." if workspace else "Check NEO4J_USERNAME and NEO4J_PASSWORD."
            raise LoginError(
                f"Neo4j at {uri} refused the login of '{self.address.username}'. {advice}"
            ) from error
        except ConfigurationError as error:
            raise ServerError(
                f"'{uri}' is not a Neo4j address. Set NEO4J_URI to one like bolt://localhost:7687."
            ) from error
        except (Neo4jError, DriverError) as error:
            if workspace:
                refuse_full_disk(workspace)
            if isinstance(error, Neo4jError):
                halted = isinstance(error, DatabaseUnavailable) or "needs to be restarted" in str(error)
                logs = f"\nIts logs are in {workspace / 'neo4j' / 'logs'}." if workspace and halted else ""
                kind = HaltedError if halted else ServerError
                raise kind(f"Neo4j at {uri} failed: {_first_line(error)}{logs}") from error
            if workspace:
                raise ServerError(
                    "The workspace's Neo4j stopped while it was in use. Run the command again."
                ) from error
            raise ServerError(
                f"No answer from Neo4j at {uri}. Check that it is running, then run the command again."
            ) from error


def _loads_csv(session: neo4j.Session, text: str, parameters: Mapping[str, Any]) -> bool:
    """The server's own plan tells, so that neither a comment nor a string can mislead. Nothing is run."""
    if not MAY_LOAD_CSV.search(text):
        return False
    explained = cast(LiteralString, f"EXPLAIN {PLAN_KEYWORD.sub('', text)}")
    return _has_operator(session.run(explained, dict(parameters)).consume().plan or {}, "LoadCSV")


def _has_operator(plan: Mapping[str, Any], name: str) -> bool:
    return plan.get("operatorType", "").startswith(name) or any(
        _has_operator(child, name) for child in plan.get("children", ())
    )


def _first_line(error: Neo4jError) -> str:
    return (error.message or str(error)).strip().splitlines()[0]
