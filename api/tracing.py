from .lineages import Lineages


class Tracing(Lineages):
    pass
