import re
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager
from urllib.request import ProxyHandler, build_opener

from pagador.rulebook.reader import locate


@contextmanager
def serving(folder, *arguments):
    """The running command; yields a function that waits for its next line of output."""
    command = [sys.executable, "-m", "pagador", "serve", "--port", "0", *arguments]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as process:
        watchdog = threading.Timer(600, process.kill)
        watchdog.start()
        try:
            yield process.stdout.readline
        finally:
            watchdog.cancel()
            process.terminate()


def test_serve_follows_edits_and_survives_a_bad_one(tmp_path, built):
    good = locate("standard").read_text(encoding="utf-8")

    def save(text):
        (tmp_path / "draft").write_text(text, encoding="utf-8")
        (tmp_path / "draft").replace(tmp_path / "mine.toml")

    def shown():
        with build_opener(ProxyHandler({})).open(f"{url}reglamentos/standard/") as response:
            return re.search("<h1>(.*)</h1>", response.read().decode())[1]

    save(good)
    with serving(tmp_path, "--rulebook", "mine.toml") as next_line:
        url = re.search(r"http://127\.0\.0\.1:\d+/", next_line())[0]
        assert shown() == "Mesa estándar"

        save(good.replace("value = 8", "value = 800"))
        assert re.match("Not rebuilt.*mine.toml.*decks", next_line())
        assert shown() == "Mesa estándar"

        save(good.replace("Mesa estándar", "Mesa corregida"))
        assert next_line() == "Rebuilt.\n"
        assert shown() == "Mesa corregida"


def test_a_port_in_use_is_named_before_anything_is_built(cli, monkeypatch):
    monkeypatch.setattr("signal.signal", lambda *arguments: None)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        run = cli("serve", "--port", port)
    assert run.status == 2
    assert run.err == f"error: Cannot serve on port {port}: it is in use. Give another --port.\n"
    assert "0 to 65535" in cli("serve", "--port", 70000).err
