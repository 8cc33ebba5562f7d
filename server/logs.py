"""What Java wrote, and the cause of a failure in it."""

import re
from pathlib import Path

from ..common.errors import ServerError
from .folder import refuse_full_disk


def read_log(output: Path) -> str:
    return output.read_text(encoding="utf-8", errors="replace") if output.exists() else ""


def explain(failure: str, output: Path, workspace: Path) -> ServerError:
    """Java's deepest cause is the one that a person can act on."""
    refuse_full_disk(workspace)
    text = read_log(output)
    causes = re.findall(r"^Caused by: ?(?:[\w.$]+: )*(.+)", text, re.MULTILINE)
    errors = re.findall(r"^(?!\s|.* (?:INFO|WARN) ).*(?:ERROR|Error|Exception).*", text, re.MULTILINE)
    cause = (causes or errors or ["Java ended early, perhaps for lack of memory. Try again"])[-1]
    return ServerError(f"{failure}: {cause.strip().rstrip('.')[:300]}.\nThe details are in {output}.")
