import signal
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

from click.testing import CliRunner

import kfdsl
from kfdsl.cli.main import kfdsl as cli


def test_it_prints_its_address_serves_the_page_and_ends_quietly(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(kfdsl.__file__).parent.parent))
    with subprocess.Popen(
        [sys.executable, "-m", "kfdsl", "studio", "--no-browser", "--port", "0"],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as studio:
        try:
            address = urlsplit(studio.stdout.readline().split()[-1])
            connection = HTTPConnection(address.netloc)
            connection.request("GET", "/")
            page = connection.getresponse().read()
            connection.close()
        finally:
            studio.send_signal(signal.SIGINT)
        said = studio.stderr.read()
    assert address.hostname == "127.0.0.1" and b"kfdsl studio" in page
    assert studio.returncode == 0 and "Traceback" not in said
    assert "my_base.yaml, your variant of base" in said
    assert list(tmp_path.iterdir()) == []


def test_a_misspelt_pack_is_reported():
    result = CliRunner().invoke(cli, ["studio", "--pack", "harbor", "--no-browser"])
    assert result.exit_code == 2 and 'did you mean "harbour"' in result.output
