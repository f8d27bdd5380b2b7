"""Compiles the engine and the bots with mypyc. Where that fails, the same code is installed as pure Python.

An editable install is never compiled, as the result would hide later edits. KFDSL_PURE=1 skips it too.
"""

import os
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext

COMPILED = """
    bots/greedy/*  bots/greedy/values/*
    engine/game  engine/visibility  engine/effects/*  engine/moves/types  engine/phases/*
    engine/scoring/*  engine/scoring/allocation/*  engine/state/*  engine/turns/*  model/*
    support/mypyc_compat  support/trail
"""
# These gain nothing by it, or use what mypyc cannot compile.
LEFT_PURE = {"__init__", "events", "featuring", "highs", "named_rules", "presentation", "zones"}
UNIX_FLAGS = [
    "-ffp-contract=off",  # fused arithmetic rounds differently, and the bots would play other games
    "-fvisibility=hidden",  # this and the next make calls direct, and so quicker
    "-fno-plt",
    "-w",
]


class CompileIfPossible(build_ext):
    """All or nothing: a compiled module cannot work with the pure form of another."""

    def build_extensions(self) -> None:
        self.extensions = []
        self._discard()
        if self.editable_mode:
            return
        try:
            with tempfile.TemporaryDirectory() as scratch:
                self._try_the_compiler(Path(scratch))
                self._compile(scratch)
        except (Exception, SystemExit) as error:
            print(f"kfdsl stays pure Python, as it could not be compiled: {error}", file=sys.stderr)
            self.extensions = []
            self._discard()

    def _discard(self) -> None:
        for built in Path(self.build_lib).rglob(self.get_ext_filename("*")):
            built.unlink()

    def _try_the_compiler(self, scratch: Path) -> None:
        (scratch / "trial.c").write_text("#include <Python.h>\n", encoding="ascii")
        self.compiler.compile([str(scratch / "trial.c")], str(scratch))

    def _compile(self, scratch: str) -> None:
        from mypyc.build import mypycify

        found = (file for pattern in COMPILED.split() for file in Path("kfdsl").glob(f"{pattern}.py"))
        files = sorted(file.as_posix() for file in found if file.stem not in LEFT_PURE)
        options = ["--config-file=", "--ignore-missing-imports", "--follow-imports=silent"]
        self.extensions = mypycify(
            [*options, f"--cache-dir={scratch}/cache", *files],
            opt_level="2",
            debug_level="0",
            multi_file=True,
            group_name="kfdsl.compiled",
            target_dir=scratch,
        )
        self.build_temp, self.force = scratch, True
        self._use_every_core()
        for extension in self.extensions:
            if self.compiler.compiler_type == "unix":
                extension.extra_compile_args = [*extension.extra_compile_args, *UNIX_FLAGS]
            extension.include_dirs.append(f"{scratch}/kfdsl")
            extension._needs_stub = extension._links_to_dynamic = False
            self.build_extension(extension)

    def _use_every_core(self) -> None:
        one_by_one = self.compiler.compile

        def side_by_side(sources: list[str], **options: object) -> list[str]:
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                made = pool.map(lambda source: one_by_one([source], **options), sources)
                return [path for paths in made for path in paths]

        self.compiler.compile = side_by_side


# The real extensions are known only once mypyc has run. This one stands for them.
extensions = [] if os.environ.get("KFDSL_PURE") else [Extension("kfdsl.compiled__mypyc", [])]
packages = [*find_packages(include=["kfdsl*"]), "kfdsl.docs", "kfdsl.grammar", "kfdsl.tiles"]
setup(packages=packages, ext_modules=extensions, cmdclass={"build_ext": CompileIfPossible})
