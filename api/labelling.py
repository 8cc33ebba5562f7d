"""An analyst's names for groups."""

import pandas as pd

from ..analysis.lineage.labels import change_labels
from ..common.errors import InputError, NotFoundError
from .base import DEFAULT_NAME
from .lineages import Lineages


class Labelling(Lineages):
    def labels(self, name: str = DEFAULT_NAME) -> pd.DataFrame:
        """Every label, with the id that it names in this analysis, or the status `gone`."""
        return self._graph.frame("labels/list", analysis=name)

    def label(self, id: str, text: str, name: str = DEFAULT_NAME) -> None:
        """Name a community or dynamic community, in place of any label that it has."""
        if not (text := " ".join(text.split())):
            raise InputError("A label needs some text. To take one off, use `flockline label --remove`.")
        self._analysis("lineage", name)
        with self._writing():
            communities = self._find(id, name)["communities"]
            labels = self.labels(name)
            elsewhere = labels[(labels["text"] == text) & labels["id"].notna() & (labels["id"] != id)]
            if not elsewhere.empty:
                raise InputError(
                    f"{elsewhere['id'].item()} already has that label. "
                    "Choose other words, or first take it off with `flockline label --remove`."
                )
            label = {"analysis": name, "communities": communities, "text": text, "lasting": id[0] == "d"}
            replaced = labels.loc[labels["id"] == id, "text"].tolist()
            change_labels(self._graph, self._analyses("lineage"), replaced, label)

    def remove_label(self, id_or_text: str, name: str = DEFAULT_NAME) -> None:
        """Delete a label, given its text or the id that it names."""
        labels = self.labels(name)
        texts = labels.loc[(labels["text"] == id_or_text) | (labels["id"] == id_or_text), "text"].tolist()
        if not texts:
            raise NotFoundError(f"No label is, or is on, '{id_or_text}'. `flockline label` lists them.")
        with self._writing():
            change_labels(self._graph, self._analyses("lineage"), texts, None)
