from .base import WorkspaceBase


class Database(WorkspaceBase):
    pass
