from .base import WorkspaceBase


class Loading(WorkspaceBase):
    pass
