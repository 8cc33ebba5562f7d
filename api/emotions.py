from .analyzing import Analyzing
from .containers import Containers


class Emotions(Analyzing, Containers):
    pass
