"""Runs the installed kfdsl in the current folder, so that it uses each of its dependencies once.

Fails if a dependency is not at its lower bound, or if nothing here uses it.
"""

import json
import re
import signal
import subprocess
import sys
from http.client import HTTPConnection
from importlib import metadata
from pathlib import Path
from urllib.parse import urlsplit

from distributed import LocalCluster
from packaging.requirements import Requirement
from packaging.version import Version
from PIL import Image
from websockets.sync.client import connect

from kfdsl.support.typeface import font_file

PACK = """\
extends: base
tiles:
  kiln: {deck: summer, roads: [1, 3], art: art.png, use: prodce 2 gold, score: 1 point per wod}
"""
LOG = Path("stderr.txt")  # Python's -v lists every module there that it imports


def start(*arguments):
    with LOG.open("ab") as log:
        command = [sys.executable, "-v", "-m", "kfdsl", *arguments]
        return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=log)


def run(line):
    process = start(*line.split())
    output = process.communicate(timeout=300)[0].decode()
    assert process.returncode == 0, f"kfdsl {line}\n{output}"
    return output


def use_the_commands():
    Path("mine.yaml").write_text(PACK)
    Image.new("RGB", (40, 40), "teal").save("art.png")
    assert "no mistakes" in run("check mine.yaml --fix")
    run("new sample")
    assert "1 test passed" in run("test sample.yaml")
    assert "tiles" in json.loads(run("schema"))["properties"]
    assert "<image" in run("show kiln --pack mine.yaml --svg")
    run("print --pack mine.yaml --changed")
    assert Path("tiles.pdf").read_bytes().startswith(b"%PDF")
    use_a_font()
    run("export xlsx --pack mine.yaml -o tiles.xlsx")
    assert "Nothing to change" in run("import tiles.xlsx --pack mine.yaml")
    run("play --players 2 --seats random --save game.json")
    assert json.loads(run("replay game.json --json"))["over"]


def use_a_font():
    Path("own.ttf").write_bytes(Path(font_file("Black")).read_bytes())
    Path("own.yaml").write_text('extends: base\nfont: own.ttf\nchange: {inn: {name: "Inn \\u05d0"}}\n')
    run("export png --pack own.yaml --changed -o pictures")
    assert Image.open("pictures/inn.png").size == (750, 650)


def use_the_studies():
    study = "simulate --players 2 --seats random --games 6"
    run(f"{study} --workers 2 --csv here.csv --html report.html")
    assert "<svg" in Path("report.html").read_text("utf-8")
    with LocalCluster(n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster:
        run(f"{study} --cluster {cluster.scheduler_address} --csv there.csv")
    assert Path("here.csv").read_bytes() == Path("there.csv").read_bytes()


def use_the_solver():
    """No village that a command could be given in a few lines is hard enough to reach it."""
    code = (
        "from kfdsl.engine.scoring.allocation.highs import proven_optimum\n"
        "assert proven_optimum([3, 2], [({0: 2, 1: 1}, 0, 3)], [1, 3], [1, 1], 100) == [0, 3]"
    )
    with LOG.open("ab") as log:
        subprocess.run([sys.executable, "-v", "-c", code], stderr=log, check=True)


def use_the_studio():
    with start("studio", "--pack", "mine.yaml", "--no-browser", "--port", "0") as studio:
        try:
            address = urlsplit(studio.stdout.readline().decode().split()[-1])
            connection = HTTPConnection(address.netloc, timeout=60)
            connection.request("GET", "/")
            assert b"kfdsl studio" in connection.getresponse().read()
            connection.request("GET", f"/api/pack?{address.fragment}")
            assert b"kiln" in connection.getresponse().read()
        finally:
            studio.send_signal(signal.SIGINT)
    assert studio.returncode == 0


def use_the_host():
    with start("host", "--pack", "mine.yaml", "--seats", "human,greedy", "--port", "0", "--json") as host:
        try:
            link = urlsplit(json.loads(host.stdout.readline())["seats"][0]["link"])
            with connect(f"ws://{link.netloc}/socket", proxy=None) as socket:
                socket.send(json.dumps({"key": link.fragment}))
                assert "welcome" in json.loads(socket.recv(60))
        finally:
            host.send_signal(signal.SIGINT)
    assert host.returncode == 0


def use_the_language_server():
    document = {
        "uri": Path("typed.yaml").resolve().as_uri(),
        "languageId": "yaml",
        "version": 1,
        "text": PACK,
    }
    messages = [
        {"id": 1, "method": "initialize", "params": {"capabilities": {}}},
        {"method": "textDocument/didOpen", "params": {"textDocument": document}},
    ]
    with start("lsp") as server:
        for message in messages:
            body = json.dumps({"jsonrpc": "2.0", **message}).encode()
            server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        server.stdin.flush()
        received = b""
        while b"unknown-word" not in received:
            received += (more := server.stdout.read1())
            assert more, received


def check_the_dependencies():
    imported = {Path(file) for file in re.findall(r"(/[^\s']+\.(?:py|so))\b", LOG.read_text("utf-8"))}
    for requirement in map(Requirement, metadata.requires("kfdsl")):
        if requirement.marker and not requirement.marker.evaluate({"extra": "cluster"}):
            continue
        installed = metadata.distribution(requirement.name)
        [lowest] = [Version(bound.version) for bound in requirement.specifier if bound.operator == ">="]
        assert Version(installed.version) == lowest, f"{requirement}, but the lowest is {installed.version}"
        assert imported & {file.locate() for file in installed.files}, f"nothing here uses {requirement}"


if __name__ == "__main__":
    signal.alarm(600)
    try:
        use_the_commands()
        use_the_studies()
        use_the_solver()
        use_the_studio()
        use_the_host()
        use_the_language_server()
    except BaseException:
        print(re.sub(r"(?m)^(#|import ).*\n", "", LOG.read_text("utf-8")), file=sys.stderr)
        raise
    check_the_dependencies()
