"""What kind of site a link leads to, from the user's `domain,category` table."""

from collections.abc import Mapping
from pathlib import Path

from ...common.errors import InputError
from ...common.links import domain_of


def read_categories(path: Path) -> dict[str, str]:
    import pandas as pd

    try:
        table = pd.read_csv(
            path,
            sep=None,
            engine="python",
            header=None,
            dtype=str,
            keep_default_na=False,
            encoding="utf-8-sig",
        )
        domains, categories = table[0].str.strip().map(domain_of), table[1].str.strip()
    except (ValueError, KeyError) as error:
        raise InputError(f"{path} needs two columns, domain and category, saved as UTF-8 CSV.") from error
    # The header is the row whose first cell is no domain.
    return {domain: name for domain, name in zip(domains, categories, strict=True) if "." in domain and name}


def category_of(domain: str, categories: Mapping[str, str]) -> str | None:
    """The category of a domain, or else of its nearest parent."""
    parts = domain.split(".")
    parents = (".".join(parts[first:]) for first in range(len(parts)))
    return next((categories[parent] for parent in parents if parent in categories), None)
