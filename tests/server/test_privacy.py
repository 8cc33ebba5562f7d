from dataclasses import replace
from pathlib import Path
from urllib.parse import urljoin

import psutil
import pytest
import requests
import yaml

from flockline.common.errors import InputError, ServerError
from flockline.cypher import Graph


@pytest.fixture
def status(local_workspace):
    return local_workspace.server_status()


def test_it_listens_on_loopback_only(status):
    sockets = psutil.Process(status.pid).net_connections()
    listening = [socket.laddr.ip for socket in sockets if socket.status == psutil.CONN_LISTEN]
    assert [ip.removeprefix("::ffff:") for ip in listening] == ["127.0.0.1"] * 2


def test_only_the_workspaces_password_opens_it(local_workspace, status):
    address = local_workspace.store.graph.address
    with Graph(replace(address, password="neo4j")) as graph, pytest.raises(ServerError, match="refused"):
        graph.verify()
    query = urljoin(status.browser, "/db/neo4j/query/v2")
    assert requests.post(query, json={"statement": "RETURN 1"}, timeout=30).status_code == 401


def test_the_password_is_not_on_show(status):
    process = psutil.Process(status.pid)
    assert status.password not in f"{process.cmdline()} {process.environ()} {status!r}"


def test_it_reports_no_usage(local_workspace):
    names = ["dbms.usage_report.enabled", "client.allow_telemetry"]
    shown = local_workspace.store.graph.run_text("SHOW SETTINGS $names YIELD value", {"names": names})
    assert list(shown["value"]) == ["false", "false"]


def test_a_query_reads_no_file_outside_the_import_folder(local_workspace, tmp_path):
    (tmp_path / "diary.csv").write_text("private\n")
    with pytest.raises(InputError, match="Cannot load"):
        url = (tmp_path / "diary.csv").as_uri()
        local_workspace.store.graph.run_text("LOAD CSV FROM $url AS row RETURN row", {"url": url})


def test_the_compose_file_is_on_loopback_and_has_no_default_password():
    compose = yaml.safe_load((Path(__file__).parents[2] / "docker-compose.yml").read_text())
    service = compose["services"]["neo4j"]
    assert service["image"].startswith("neo4j:5.26")
    assert [port.split(":")[0] for port in service["ports"]] == ["127.0.0.1"] * 2
    assert service["environment"]["NEO4J_AUTH"].startswith("neo4j/${NEO4J_PASSWORD:?")
