"""The kinds of file that a report or an export is, and how an earlier one is recognised.

A signature allows only flockline's own fields, so a table or graph that somebody has added to is theirs.
"""

from collections.abc import Collection

from ..analysis.lineage.job.ranking import FEATURES
from ..analysis.lineage.ties import ALL_KINDS, SOURCES
from ..common.files import OutputKind, any_of
from ..common.tables import csv_heading
from .xml_text import escaped

_DIAGRAM_FORMATS = "Name a .svg, .pdf or .png file for the diagram."
PAGE = OutputKind(
    "a report",
    r"""<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n"""
    r"""<meta http-equiv="Content-Security-Policy" content="default-src 'none'; .*\n(?:<meta .*\n)*"""
    r"<title>Communities from ",
    f"{_DIAGRAM_FORMATS} The page is a .html file.",
)
_SVG = r'<svg xmlns="http://www.w3.org/2000/svg" class="alluvial" .*aria-label="Alluvial diagram of the top'
# Nothing tells an earlier PDF or PNG from the user's own.
DIAGRAMS = {
    suffix: OutputKind("an alluvial diagram", signature, _DIAGRAM_FORMATS, suffix)
    for suffix, signature in {".svg": _SVG, ".pdf": None, ".png": None}.items()
}

_GRAPHML_FIELDS = (
    "label",
    "name",
    "role",
    "dynamic",
    "caption",
    "rank",
    "camp",
    "leaders",
    "weight",
    "outdated",
    *ALL_KINDS,
)


def _has_edge_fields(names: tuple[str, ...]) -> str:
    return "".join(rf'(?=(?:<key [^>]*>\s*)*<key [^>]*for="edge" attr.name="{name}")' for name in names)


def file_exports(attributes: Collection[str]) -> dict[str, OutputKind]:
    """`attributes` are the headings of those that are loaded, which flockline writes too."""
    fields = any_of([*_GRAPHML_FIELDS, *map(escaped, attributes)])
    return {
        "gexf": OutputKind(
            "a GEXF export", r"<\?xml .*\n<gexf .*\n<meta><creator>flockline</creator>", "Name a .gexf file."
        ),
        "graphml": OutputKind(
            "a GraphML export",
            r"<\?xml [^>]*>\s*<graphml [^>]*>\s*"
            + f"(?:{'|'.join(_has_edge_fields(source.KINDS) for source in SOURCES.values())})"
            + rf'(?:<key [^>]* attr.name="{fields}"[^>]*>\s*)+<graph ',
            "Name a .graphml file.",
        ),
        "json": OutputKind(
            "a JSON export", r'\{"analysis":\{.*?\},"pseudonymized":(?:true|false),"', "Name a .json file."
        ),
    }


_WHO = "leaders leader_ids audience audience_id camp"
_TABLE_COLUMNS = {
    "slots": "slot start end partial observed users mentions communities outdated",
    "dynamic_communities": "id name rank score rank_low rank_high first_slot last_slot slots authors terms "
    f"bigrams {_WHO} " + " ".join(f"{feature} {feature}_rank" for feature in FEATURES),
    "communities": "id name dynamic slot size authors tweets mentions centrality density entropy urls "
    "retweet_share reply_share quote_share mention_share text_share link_share hashtag_share "
    "origin fate terms bigrams hashtags start end " + _WHO,
    "links": "source target slot event gap shared similarity jaccard confidence event_confidence returned",
    "members": "community dynamic slot user handle role pagerank",
    "users": "id handle name camp",
    "mentions": "slot source target kind weight",
}
TABLES = [f"{table}.csv" for table in _TABLE_COLUMNS]
# What the exports themselves say of a user.
USER_FIELDS = frozenset({*_GRAPHML_FIELDS, *_TABLE_COLUMNS["members"].split(), "id"})


def table_exports(attributes: Collection[str]) -> dict[str, OutputKind]:
    added = {"users": list(map(csv_heading, attributes))}
    return {
        f"{table}.csv": OutputKind(
            f"the table of {table.replace('_', ' ')}",
            f"\ufeff(?:{any_of([*columns.split(), *added.get(table, ())])},?)+\r\n",
            "Name a folder.",
        )
        for table, columns in _TABLE_COLUMNS.items()
    }
