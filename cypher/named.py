"""The named investigations in library/. A file's opening comment describes it and its parameters:

// What the query answers.
// $user: a required parameter
// $top = 20: one with a default, written as JSON
"""

import json
import re
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from .graph import QUERIES, query_text

PARAMETER = re.compile(r"\$(\w+)(?: = (.+?))?: (.+)")


@dataclass(frozen=True)
class NamedQuery:
    name: str
    description: str
    parameters: dict[str, str]
    defaults: dict[str, Any]
    text: str


def library() -> dict[str, NamedQuery]:
    names = sorted(path.stem for path in (QUERIES / "library").glob("*.cypher"))
    return {name: _parse(name, query_text(f"library/{name}")) for name in names}


def _parse(name: str, text: str) -> NamedQuery:
    comment = [line[2:].strip() for line in takewhile(lambda line: line.startswith("//"), text.splitlines())]
    declared = [match for line in comment if (match := PARAMETER.fullmatch(line))]
    return NamedQuery(
        name,
        description=" ".join(line for line in comment if not PARAMETER.fullmatch(line)),
        parameters={match[1]: match[3] for match in declared},
        defaults={match[1]: json.loads(match[2]) for match in declared if match[2]},
        text=text,
    )
