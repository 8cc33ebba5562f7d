"""The codes by which exports name languages."""

import re

ENGLISH = "en"
# Twitter keeps some withdrawn ISO 639 codes, and the model names varieties that platforms do not tell apart.
ALIASES = {
    **{"in": "id", "iw": "he", "nb": "no", "nn": "no", "fil": "tl", "ckb": "ku"},
    **{"ary": "ar", "arz": "ar", "wuu": "zh", "yue": "zh", "pcm": "en"},
}


def language_code(label: str) -> str:
    """`pt` for `pt-BR`. It is '' for what is no two-letter code, such as Twitter's `und`, or `German`."""
    code = label.strip().lower().replace("_", "-").partition("-")[0]
    code = ALIASES.get(code, code)
    return code if re.fullmatch("[a-z]{2}", code) and code not in ("un", "xx") else ""
