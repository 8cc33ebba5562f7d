from .analyzing import Analyzing
from .containers import Containers


class Topics(Analyzing, Containers):
    pass
