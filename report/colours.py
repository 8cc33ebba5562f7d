"""Colours that readers with any common colour-vision deficiency can tell apart."""

import pandas as pd

# Okabe and Ito's scheme, without its yellow, which is too faint on white.
VALUES = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9")
# A dark indigo stands in for the scheme's black.
LINEAGES = (*VALUES, "#332288")
GREY = "#9AA0A6"
OTHER = "(other)"


def value_colours(composition: pd.DataFrame) -> dict[str, str]:
    """A colour for each of an attribute's commonest values. In alphabetical order, so that reports agree."""
    totals = composition[composition["value"] != OTHER].groupby("value")["count"].sum().astype(int)
    return dict(zip(sorted(totals.nlargest(len(VALUES)).index), VALUES, strict=False))
