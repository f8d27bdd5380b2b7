"""Writes build/site. The runtime and the libraries come by npm and pip, and are checked against checksums."""

import base64
import gzip
import hashlib
import json
import re
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from kfdsl.web.headers import HEADERS
from kfdsl.web.page_files import STATIC
from website.archive import archive, files_in

HERE = Path(__file__).parent
ROOT = HERE.parent
SITE = ROOT / "build" / "site"
NPM_PACKAGES = {
    "pyodide@314.0.8": "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
    "highs@1.15.4": "a4a0b519778019c0ac31a66358348e4361afc5576576cad782e606633281def1",
    "bidi-js@1.1.0": "8a89fce4e2b00c5141929ecde8336e955901e8fa2c7f01c6b5c9732639dd4175",
}
PIP_DOWNLOAD = (
    "pip download -qq --disable-pip-version-check --no-deps --require-hashes --only-binary :all: "
    "--python-version 3.14 --platform pyemscripten_2026_0_wasm32 --platform manylinux_2_28_x86_64"
)
UNUSED = re.compile(
    r"linux-gnu\.so$|\.libs/|\.data/|\.(pyi|c|pyx)$|^reportlab/(fonts|graphics)/"
    r"|^spellchecker/resources/(?!en\.)"
    r"|^font_source_sans_pro/files/(?!SourceSansPro-(Regular|Semibold|Bold)\.ttf)"
)


def fetch(parts: Path) -> None:
    for package, checksum in NPM_PACKAGES.items():
        packed = subprocess.check_output([shutil.which("npm") or "npm", "pack", "-s", package], cwd=parts)
        file = parts / packed.decode().strip()
        if hashlib.sha256(file.read_bytes()).hexdigest() != checksum:
            sys.exit(f"npm gave a {package} with another checksum than that in {__file__}")
        with tarfile.open(file) as tar:
            tar.extractall(parts / package.partition("@")[0], filter="data")
    wanted = ["-r", str(HERE / "libraries.txt"), "-d", str(parts)]
    subprocess.run([sys.executable, "-m", *PIP_DOWNLOAD.split(), *wanted], check=True)
    for wheel in parts.glob("*.whl"):
        with ZipFile(wheel) as zipped:
            zipped.extractall(parts / "python", [n for n in zipped.namelist() if not UNUSED.search(n)])


def bundled(parts: Path) -> dict[str, bytes]:
    """The archives of Python files, by their names."""
    python, output = parts / "python", parts / "bundled"
    ignored = shutil.ignore_patterns("__pycache__", "static", "cli", "host", "training", "*.so", "*.png")
    for folder in ("kfdsl", "website", "docs", "grammar", "tiles"):
        inside = python if folder in ("kfdsl", "website") else python / "kfdsl"
        shutil.copytree(ROOT / folder, inside / folder, ignore=ignored)
    output.mkdir()
    subprocess.run(["node", HERE / "bundle.mjs", parts], check=True)
    return {file.name: file.read_bytes() for file in output.iterdir()}


def shell(parts: Path) -> dict[str, bytes]:
    """What the host serves as it is: the first screen, and the service worker."""
    files = files_in(HERE / "static")
    # No page can forbid its own framing without a header.
    policy = HEADERS["Content-Security-Policy"].replace("; frame-ancestors 'none'", "")
    files["index.html"] = files["index.html"].replace(b"POLICY", policy.encode())
    files["highs.js"] = (parts / "highs/package/build/highs.mjs").read_bytes()
    files["bidi.js"] = (parts / "bidi-js/package/dist/bidi.min.mjs").read_bytes()
    return files


def part_files(runtime: dict[str, bytes]) -> dict[str, bytes]:
    """Each part as a file that is named after its content, their list, and the worker that keeps them."""
    manifest, served = {}, {}
    for name, data in sorted(runtime.items()):
        # Not named .gz, which some hosts would have the browser unpack and others not.
        packed = gzip.compress(data, 6, mtime=0)
        digest = hashlib.sha256(packed).digest()
        file = f"{name}-{digest.hex()[:12]}.bin"
        manifest[name] = {"file": file, "integrity": f"sha256-{base64.b64encode(digest).decode()}"}
        served[file] = packed
    listed = f"export default {json.dumps(manifest, indent=1)};\n".encode()
    # Chromium fails to update a service worker of which only an import has changed.
    worker = (HERE / "static/service_worker.js").read_text() + f"// {hashlib.sha256(listed).hexdigest()}\n"
    return served | {"manifest.js": listed, "service_worker.js": worker.encode()}


def build(parts: Path) -> None:
    fetch(parts)
    runtime, served = bundled(parts), shell(parts)
    for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"):
        runtime[name] = (parts / "pyodide/package" / name).read_bytes()
    runtime["page"] = archive(served | files_in(STATIC, "static/"))
    runtime["later-highs.wasm"] = (parts / "highs/package/build/highs.wasm").read_bytes()
    shutil.rmtree(SITE, ignore_errors=True)
    SITE.mkdir(parents=True)
    for name, data in (served | part_files(runtime)).items():
        (SITE / name).write_bytes(data)
    print(f"The site is in {SITE}")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        build(Path(folder))
