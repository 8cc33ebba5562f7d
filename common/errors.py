"""Every error that flockline raises on purpose. A message gives the cause, then the next step."""


class FlocklineError(Exception):
    """Something the user can put right."""


class InputError(FlocklineError):
    """A file, option or query cannot be used as given."""


class NotFoundError(FlocklineError):
    """The collection, analysis, id or user that was asked for does not exist."""


class ServerError(FlocklineError):
    """Neo4j cannot be fetched, started, reached or safely written to."""


class BusyError(FlocklineError):
    """Another process is writing to the collection."""
