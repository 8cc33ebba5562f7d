from .containers import Containers


class Publishing(Containers):
    pass
