"""Colours that readers with any common colour-vision deficiency can tell apart."""

import pandas as pd

# Paul Tol's muted scheme, strongest first.
LINEAGES = ("#332288", "#CC6677", "#44AA99", "#DDCC77", "#882255", "#88CCEE", "#117733", "#AA4499", "#999933")
# Okabe and Ito's scheme.
VALUES = ("#0072B2", "#D55E00", "#009E73", "#E69F00", "#CC79A7", "#56B4E9")
GREY = "#9AA0A6"
OTHER = "(other)"


def value_colours(composition: pd.DataFrame) -> dict[str, str]:
    """A colour for each of an attribute's commonest values. In alphabetical order, so that reports agree."""
    totals = composition[composition["value"] != OTHER].groupby("value")["count"].sum().astype(int)
    return dict(zip(sorted(totals.nlargest(len(VALUES)).index), VALUES, strict=False))
