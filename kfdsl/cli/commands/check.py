"""kfdsl check"""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

import click

from kfdsl.cli.options import more_packs_option, packs_named, set_option
from kfdsl.cli.output.diagnostics import as_json, report, report_to_github
from kfdsl.cli.output.terminal import print_json, remark, say
from kfdsl.cli.statuses import BAD_CONTENT, FINE, exit_status
from kfdsl.model.sorts import Sort
from kfdsl.packs.files import yaml_files
from kfdsl.packs.load import Pack
from kfdsl.scenarios.check import check_with_tests
from kfdsl.support.diagnostics import Diagnostic
from kfdsl.support.file_stamps import Stamp, stamp
from kfdsl.support.spelling import counted, listing

_WATCH_SECONDS = 0.2


@click.command("check")
@click.argument("packs", metavar="PACK...", nargs=-1)
@more_packs_option
@set_option
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--fix", is_flag=True, help="Make the repairs that are certain. Comments and layout stay.")
@click.option("--watch", is_flag=True, help="Check again whenever a file is saved, until Ctrl-C.")
@click.option(
    "--format",
    "style",
    type=click.Choice(["text", "json", "github"]),
    help="For people (the default), for programs, or as annotations in GitHub Actions.",
)
@click.option("--json", "style", flag_value="json", help="The same as --format json.")
@click.option(
    "--owners",
    is_flag=True,
    hidden=True,
    help="For the pre-commit hook: check the pack that each file is part of, and skip files of no pack.",
)
def command(
    packs: Sequence[str],
    more_packs: Sequence[str],
    strict: bool,
    fix: bool,
    watch: bool,
    style: str | None,
    owners: bool,
    settings: Sequence[str],
) -> None:
    """Find every mistake in a pack, and say how to mend it.

    PACK is a YAML file, a folder of them, or the name of a shipped pack.
    """
    packs = packs_named(packs, more_packs)
    names = list(dict.fromkeys(_owners(packs) if owners else packs))

    def run() -> list[Pack]:
        for name in names if fix else ():
            _repair(name)
        opened = [check_with_tests(name, settings) for name in names]
        _print(dict(zip(names, opened, strict=True)), style)
        return opened

    found = _diagnostics(_watch(run, names) if watch else run())
    raise SystemExit(exit_status(found) or (BAD_CONTENT if strict and found else FINE))


def _owners(files: Sequence[str]) -> list[str]:
    from kfdsl.packs.pack_of_file import owner_of

    return [str(owner) for file in files if (owner := owner_of(Path(file)))]


def _diagnostics(packs: Sequence[Pack]) -> list[Diagnostic]:
    """The mistakes of all the packs. One in a parent that they share is listed once."""
    return list(dict.fromkeys(diagnostic for pack in packs for diagnostic in pack.diagnostics))


def _repair(name: str) -> None:
    from kfdsl.cli.pack_arguments import check_editable
    from kfdsl.packs.tools.autofix import repair

    check_editable(name)
    for mended in repair(name, check_with_tests):
        replacement = mended.fix and mended.fix.replacement
        done = f'wrote "{replacement}"' if replacement else "deleted it"
        done = "wrote spaces" if mended.code == "tab" else done
        remark(f"mended {mended.span}: {mended.message}; {done}")


def _print(packs: dict[str, Pack], style: str | None) -> None:
    found = _diagnostics(list(packs.values()))
    if style == "json":
        print_json([as_json(diagnostic) for diagnostic in found])
    elif style == "github":
        report_to_github(found)
    else:
        report(found, err=False)
        for name, pack in packs.items():
            say(f"{name}: {_verdict(pack)}")
        if found:
            click.echo(f'For more, run "kfdsl explain {found[0].code}".')


def _verdict(pack: Pack) -> str:
    severities = [diagnostic.severity for diagnostic in pack.diagnostics]
    counts = [counted(severities.count(kind), kind) for kind in ("error", "warning") if kind in severities]
    if pack.ruleset and not counts:
        sorts = Counter(tile.sort for tile in pack.ruleset.tiles)
        sizes = [counted(sorts[sort], sort) for sort in Sort if sorts[sort]]
        return f"no mistakes in {listing([*sizes, counted(len(pack.ruleset.seasons), 'season')])}"
    own = set(map(str, pack.own_files))
    certain = sum(bool(each.fix and each.fix.certain) and each.span.file in own for each in pack.diagnostics)
    return listing(counts) + (f"; --fix can mend {certain}" if certain else "")


def _watch(run: Callable[[], list[Pack]], names: Sequence[str]) -> list[Pack]:
    packs: list[Pack] = []
    try:
        while True:
            # Noted before the files are read, so that a save during the check is not missed.
            before = _file_versions(names, packs)
            click.clear()
            packs = run()
            seen = {path: before.get(path, version) for path, version in _file_versions(names, packs).items()}
            remark("Watching for changes. Ctrl-C stops.")
            while _file_versions(names, packs) == seen:
                time.sleep(_WATCH_SECONDS)
    except KeyboardInterrupt:
        return packs


def _file_versions(names: Sequence[str], packs: Sequence[Pack]) -> dict[Path, Stamp]:
    """The stamp of each file that was read, and of those beside it, which may join a pack."""
    files = {*map(Path, names), *(file for pack in packs for file in pack.files)}
    folders = {*map(Path, names), *(file.parent for file in files)}
    return {file: stamp(file) for file in files.union(*map(yaml_files, folders))}
