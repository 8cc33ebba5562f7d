"""The rules of docs/internals/architecture.md on who may import whom. Imports inside functions count too."""

import ast
import subprocess
import sys
from graphlib import CycleError, TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
# From the top down. Those on one level do not import each other.
LAYERS = ["cli", "api", "report", "analysis", "loader", "cypher", "server", "common"]
ROOMS = ["views", "lineage topics emotions trace", "text", "core"]
ALGORITHMS = ("analysis.lineage.detect", "analysis.lineage.track", "analysis.text")


def within(module, *packages):
    return any(f"{module}.".startswith(f"{package}.") for package in packages)


def names_imported(source, package):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), f"flockline.{package}")
            yield from (f"{base}.{alias.name}" for alias in node.names)


@pytest.fixture(scope="module")
def imports():
    """Each module, and those of flockline's that it imports."""
    files = {
        ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): file
        for layer in LAYERS
        for file in (ROOT / layer).rglob("*.py")
    }
    found = {}
    for module, file in files.items():
        names = names_imported(file.read_bytes(), ".".join(file.parent.relative_to(ROOT).parts))
        own = (name.removeprefix("flockline.") for name in names if within(name, "flockline"))
        found[module] = {name if name in files else name.rpartition(".")[0] for name in own} - {module}
    return found


def against_the_order(imports, levels, prefix=""):
    depth = {prefix + name: number for number, level in enumerate(levels) for name in level.split()}
    part = {module: name for module in imports for name in depth if within(module, name)}
    return [
        f"{module} imports {other}"
        for module in part
        for other in sorted(imports[module] & part.keys())
        if part[other] != part[module] and depth[part[other]] <= depth[part[module]]
    ]


def reached_from(imports, module):
    reached, waiting = set(), [module]
    while waiting:
        new = imports[waiting.pop()] - reached
        reached |= new
        waiting += new
    return reached


def test_layers_import_only_from_below(imports):
    assert against_the_order(imports, LAYERS) == []


def test_the_rooms_of_analysis_import_only_from_below(imports):
    rooms = {module.split(".")[1] for module in imports if module.startswith("analysis.")}
    assert rooms == set(" ".join(ROOMS).split())
    assert against_the_order(imports, ROOMS, "analysis.") == []


def test_no_modules_import_each_other_in_a_circle(imports):
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        pytest.fail(" imports ".join(reversed(error.args[1])))


def test_algorithms_never_reach_the_database(imports):
    for package in ALGORITHMS:
        modules = [module for module in imports if within(module, package)]
        assert modules
        for module in modules:
            reached = reached_from(imports, module)
            assert not {other for other in reached if within(other, "cypher", "server")}, module


def test_opening_a_workspace_imports_no_library_that_only_loading_or_analysing_needs():
    script = "import sys, flockline.api; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "flockline.api.workspace" in modules
    assert not {"scipy", "duckdb", "igraph", "infomap", "networkx", "py3langid"}.intersection(modules)


def test_a_breach_is_noticed():
    source = "def later():\n    from ...api import ids"
    assert list(names_imported(source, "analysis.text")) == ["flockline.api.ids"]
    imports = {"a.x": {"b.y", "c"}, "b.y": {"a.x", "c"}, "c": set()}
    assert against_the_order(imports, ["a", "b c"]) == ["b.y imports a.x", "b.y imports c"]
