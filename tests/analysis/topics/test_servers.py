"""Spotlight and TAGME, against a local stand-in that gives their documented replies."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl

import pytest
from topics_planted import found_in, write_posts

from flockline.analysis.topics import servers
from flockline.analysis.topics.sources import Sources
from flockline.common.errors import InputError, ServerError
from flockline.common.progress import SILENT

TOKEN = "made-up-token"
TEXTS = ["off to zurich @bob https://example.org/a", "RT @ann: off to zurich", "nothing here", "@bob"]
LINKED = [{"Zürich Airport"}, {"Zürich Airport"}, set(), set()]


class StandIn(BaseHTTPRequestHandler):
    def do_POST(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        self.server.texts.append(form.get("text"))
        status, reply = self.reply(form)
        status = (self.server.statuses.pop(0) if self.server.statuses else None) or status
        if status == "hang up":
            return
        self.send_response(status)
        self.send_header("Retry-After", "0")
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode() if reply else b"<html>")

    def reply(self, form):
        text = form.get("text")
        if not text or "poison" in text:
            return 500 if text else 400, None
        if self.path == "/rest/annotate" and self.headers["Accept"] == "application/json":
            found = [{"@URI": "http://dbpedia.org/resource/Z%C3%BCrich_Airport", "@similarityScore": "0.99"}]
            return 200, {
                "@confidence": form["confidence"],
                **({"Resources": found} if "zurich" in text else {}),
            }
        if self.path == "/tagme/tag":
            found = [
                {"spot": "zurich", "title": "Zürich Airport", "rho": 0.4},
                {"spot": "off", "title": "Off", "rho": 0.05},
                {"spot": "to", "rho": 0.5},
            ]
            reply = {"annotations": found if "zurich" in text else [], "lang": form["lang"]}
            return (200, reply) if form.get("gcube-token") == TOKEN else (401, None)
        return 200, None

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(servers, "FIRST_WAIT_SECONDS", 0)
    monkeypatch.setenv("TAGME_TOKEN", TOKEN)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), StandIn) as running:
        running.texts, running.statuses, running.url = [], [], f"http://127.0.0.1:{running.server_port}"
        threading.Thread(target=running.serve_forever, args=[0.01], daemon=True).start()
        yield running
        running.shutdown()


@pytest.fixture
def link(tmp_path):
    def run(texts=TEXTS, offline=False, **options):
        with Sources(["entity"], **options).linkers(tmp_path, SILENT, offline=offline) as linkers:
            return found_in(texts, names=False, linkers=linkers)

    return run


@pytest.mark.parametrize(("service", "path"), [("spotlight", "/rest"), ("tagme", "/tagme/tag")])
def test_each_text_is_sent_once_without_links_or_handles(server, link, tmp_path, service, path):
    assert link(**{service: server.url + path}) == link(**{service: server.url + path}) == LINKED
    assert server.texts == ["off to zurich", "nothing here"]
    assert not any(TOKEN.encode() in file.read_bytes() for file in tmp_path.iterdir())


def test_another_confidence_reuses_tagmes_replies(server, link):
    link(tagme=server.url + "/tagme")
    assert link(tagme=server.url + "/tagme", confidence=0.01, offline=True)[0] == {"Zürich Airport", "Off"}


def test_a_busy_server_is_waited_for(server, link):
    server.statuses += [429, 403, 502, "hang up", 503]
    assert link(spotlight=server.url + "/rest") == LINKED


@pytest.mark.parametrize("failure", [502, 500, "hang up"])
def test_a_stopped_run_resumes(server, link, failure):
    server.statuses += [None] + [failure] * 30
    with pytest.raises(ServerError, match="replies so far are kept"):
        link(spotlight=server.url + "/rest")
    server.statuses.clear()
    server.texts.clear()
    assert link(spotlight=server.url + "/rest") == LINKED
    assert server.texts == ["nothing here"]


def test_one_bad_text_does_not_stop_the_run(server, link):
    assert link(["poison", "zurich"], spotlight=server.url + "/rest") == [set(), {"Zürich Airport"}]


def test_a_refused_token_is_not_repeated(server, link, monkeypatch):
    monkeypatch.setenv("TAGME_TOKEN", "wrong-secret")
    with pytest.raises(ServerError, match="Set TAGME_TOKEN") as error:
        link(tagme=server.url + "/tagme")
    assert "wrong-secret" not in str(error.value)


def test_a_redirect_is_not_followed(server, link):
    server.statuses.append(307)
    with pytest.raises(ServerError, match="307"):
        link(tagme=server.url + "/tagme")
    assert len(server.texts) == 1


def test_another_kind_of_server_is_named_as_such(server, link):
    with pytest.raises(ServerError, match="not its JSON"):
        link(spotlight=server.url + "/blog")


def test_nothing_is_sent_offline_or_to_an_address_with_a_secret(server, link):
    with pytest.raises(InputError, match="have not been sent"):
        link(spotlight=server.url + "/rest", offline=True)
    with pytest.raises(InputError) as error:
        link(tagme=f"{server.url}/tagme/tag?gcube-token={TOKEN}")
    assert TOKEN not in str(error.value)
    assert server.texts == []


def test_a_workspace_stores_the_entities_and_not_the_token(server, workspace, tmp_path, run_cli):
    workspace.load(
        write_posts(tmp_path / "posts.csv", [(hour, "ann", text) for hour, text in enumerate(TEXTS)])
    )
    result = run_cli(workspace, "analyze", "topics", "--tagme", server.url + "/tagme")
    linked = workspace.query(
        "MATCH (:Tweet)-[:ABOUT]->(concept:Concept {kind: 'entity'}) RETURN concept.name AS name"
    )
    assert linked["name"].tolist() == ["Zürich Airport"] * 2
    assert TOKEN not in result.stdout + result.stderr + workspace.query("MATCH (node) RETURN node").to_csv()
