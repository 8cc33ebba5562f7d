"""The templates in assets/. Every value is escaped, and loses the characters that XML forbids."""

import re
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template

ASSETS = Path(__file__).parent / "assets"
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def xml_safe(value: Any) -> Any:
    return _NOT_XML.sub("\ufffd", value) if type(value) is str else value


_ENVIRONMENT = Environment(
    loader=FileSystemLoader(ASSETS / "templates"),
    autoescape=True,
    finalize=xml_safe,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)


def template(name: str) -> Template:
    return _ENVIRONMENT.get_template(name)
