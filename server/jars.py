"""Neo4j's jars: listed with their sums in jars.lock, and fetched once into the user's cache."""

import hashlib
import io
import os
import zipfile
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from filelock import FileLock
from platformdirs import user_cache_path

from ..common.errors import ServerError
from ..common.files import whole_file
from ..common.progress import SILENT, Progress

if TYPE_CHECKING:
    import requests

LOCK = Path(__file__).with_name("jars.lock")
CONNECTIONS = 8
TIMEOUT_SECONDS = 30


def cache_folder() -> Path:
    named = os.environ.get("FLOCKLINE_CACHE")
    return Path(named).expanduser().resolve() if named else user_cache_path("flockline", appauthor=False)


def repository_url() -> str:
    from jgo.constants import MAVEN_CENTRAL_URL

    return (os.environ.get("FLOCKLINE_MAVEN_MIRROR") or MAVEN_CENTRAL_URL).rstrip("/")


def ensure_jars(progress: Progress = SILENT, lock: Path = LOCK) -> Path:
    """The folder of jars. Whatever the cache lacks is fetched first."""
    listing = "\n".join(lock.read_text(encoding="utf-8").splitlines())
    sums = {path: checksum for checksum, path in map(str.split, listing.splitlines())}
    folder = cache_folder() / f"neo4j-{hashlib.sha256(listing.encode()).hexdigest()[:12]}"
    jars = {path: folder / PurePosixPath(path).name for path in sums}
    if not all(jar.exists() for jar in jars.values()):
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "fetch.lock"):
            _fetch({path: jar for path, jar in jars.items() if not jar.exists()}, sums, progress)
    return folder


def _fetch(missing: Mapping[str, Path], sums: Mapping[str, str], progress: Progress) -> None:
    if not missing:
        return
    import requests
    from requests.adapters import HTTPAdapter
    from urllib3.util.retry import Retry

    progress.note(f"Fetching Neo4j (about 140 MB, once) into {cache_folder()}.")
    repository = repository_url()
    retries = Retry(total=3, backoff_factor=0.3, status_forcelist=(429, 500, 502, 503, 504))
    with (
        requests.Session() as session,
        progress.step("Fetching Neo4j", len(missing)) as advance,
        ThreadPoolExecutor(CONNECTIONS) as pool,
    ):
        session.mount(repository, HTTPAdapter(max_retries=retries))
        try:
            for _ in pool.map(
                lambda path: _download(session, f"{repository}/{path}", sums[path], missing[path]), missing
            ):
                advance(1)
        except requests.RequestException as error:
            answer = error.response
            cause = type(error).__name__ if answer is None else f"HTTP {answer.status_code}"
            raise ServerError(
                f"Neo4j could not be fetched ({cause}). Check the network and run the command again, "
                "or name a Maven repository in FLOCKLINE_MAVEN_MIRROR."
            ) from error


def _download(session: "requests.Session", url: str, checksum: str, jar: Path) -> None:
    """A jar gets its name only when it is whole and verified."""
    response = session.get(url, timeout=TIMEOUT_SECONDS)
    response.raise_for_status()
    if hashlib.sha256(response.content).hexdigest() != checksum:
        raise ServerError(
            f"The download of {jar.name} does not match its checksum, so it was not kept. "
            "Run the command again, or name another Maven repository in FLOCKLINE_MAVEN_MIRROR."
        )
    with whole_file(jar) as draft:
        draft.write_bytes(_unsigned(response.content))


def _unsigned(jar: bytes) -> bytes:
    """Java checks a signed jar anew at every start, and caches none of its classes."""
    with zipfile.ZipFile(io.BytesIO(jar)) as signed:
        if not any(name.endswith(".SF") for name in signed.namelist()):
            return jar
        with zipfile.ZipFile(content := io.BytesIO(), "w") as plain:
            for entry in signed.infolist():
                if entry.filename.endswith("MANIFEST.MF"):
                    # After its first section it has a digest of each class.
                    plain.writestr(entry, signed.read(entry).partition(b"\r\n\r\n")[0] + b"\r\n")
                elif not entry.filename.endswith((".SF", ".RSA")):
                    plain.writestr(entry, signed.read(entry))
    return content.getvalue()
