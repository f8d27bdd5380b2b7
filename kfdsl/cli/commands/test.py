"""kfdsl test"""

from collections.abc import Sequence

import click

from kfdsl.cli.options import json_option, more_packs_option, packs_named, set_option
from kfdsl.cli.output.diagnostics import report
from kfdsl.cli.output.terminal import harmless, print_json
from kfdsl.cli.statuses import BAD_CONTENT, FINE
from kfdsl.packs.load import open_pack
from kfdsl.scenarios.runner import Result, run_tests
from kfdsl.support.diagnostics import PackError
from kfdsl.support.spelling import counted


@click.command("test")
@click.argument("packs", metavar="PACK...", nargs=-1)
@more_packs_option
@set_option
@click.option(
    "--only", default="", metavar="WORDS", help="Run only the tests with these words in their names."
)
@json_option
def command(
    packs: Sequence[str], more_packs: Sequence[str], only: str, as_json: bool, settings: Sequence[str]
) -> None:
    """Run the scenario tests of a pack.

    PACK is a YAML file, a folder of them, or the name of a shipped pack. Tests are not inherited.
    """
    opened = {name: open_pack(name, settings) for name in packs_named(packs, more_packs)}
    if faults := [fault for pack in opened.values() if not pack.ruleset for fault in pack.diagnostics]:
        raise PackError(dict.fromkeys(faults))
    results = {
        name: run_tests(pack, lambda test: only.lower() in test.lower()) for name, pack in opened.items()
    }
    every = [result for some in results.values() for result in some]
    if only and not every:
        raise click.UsageError(f'no test has "{only}" in its name')
    if as_json:
        tests = [
            {"name": result.name, "passed": result.passed, "message": result.message, "pack": name}
            for name, some in results.items()
            for result in some
        ]
        print_json({"tests": tests})
    else:
        for name, some in results.items():
            _print(name, some)
    raise SystemExit(FINE if all(result.passed for result in every) else BAD_CONTENT)


def _print(pack: str, results: Sequence[Result]) -> None:
    for result in results:
        verdict = click.style("ok    ", fg="green") if result.passed else click.style("FAILED", fg="red")
        click.echo(f"{verdict} {harmless(result.name)}")
        report(result.diagnostics, err=False)
    failed = sum(not result.passed for result in results)
    summary = f"{counted(len(results) - failed, 'test')} passed" + (f", {failed} failed" if failed else "")
    click.echo(f"{harmless(pack)}: {summary if results else 'no tests of its own'}")
