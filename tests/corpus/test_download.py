import hashlib
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from proseprint.corpus.download import Download, download
from proseprint.errors import InputError

CONTENT = b"the corpus" * 1000
CHECKSUM = hashlib.sha256(CONTENT).hexdigest()


@pytest.fixture
def site(tmp_path):
    folder = tmp_path / "site"
    folder.mkdir()
    (folder / "blogs.zip").write_bytes(CONTENT)
    (folder / "cut.zip").write_bytes(CONTENT[:100])
    (folder / "parked.zip").write_text("<html>This domain is for sale</html>")
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder))
    threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01}).start()
    yield f"http://127.0.0.1:{server.server_port}"
    server.shutdown()


def test_the_mirror_serves_when_the_first_address_is_dead(site, tmp_path):
    download(
        Download((f"{site}/gone.zip", f"{site}/parked.zip", f"{site}/blogs.zip"), CHECKSUM), tmp_path / "b.zip"
    )
    assert (tmp_path / "b.zip").read_bytes() == CONTENT


@pytest.mark.parametrize("name", ["gone.zip", "parked.zip", "cut.zip"])
def test_a_failure_keeps_nothing_and_says_how_to_pass_a_copy(site, tmp_path, name):
    with pytest.raises(InputError, match="corpus=PATH"):
        download(Download((f"{site}/{name}",), CHECKSUM), tmp_path / "cache" / "b.zip")
    assert list((tmp_path / "cache").iterdir()) == []
