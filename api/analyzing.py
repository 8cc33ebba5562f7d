from .base import WorkspaceBase


class Analyzing(WorkspaceBase):
    pass
