"""kfdsl diff"""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict

import click

from kfdsl.cli.naming import sound_pack
from kfdsl.cli.options import json_option, more_packs_option, set_option
from kfdsl.cli.report import harmless
from kfdsl.core.spelling import listing
from kfdsl.language.ruleset import Ruleset
from kfdsl.packs.differences import Difference, differences, inherited_game

_COLOURS = {"added": "green", "removed": "red", "changed": "yellow"}


@click.command("diff")
@click.argument("packs", nargs=-1, metavar="[OLD] PACK")
@more_packs_option
@set_option
@json_option
def command(packs: Sequence[str], more_packs: Sequence[str], settings: Sequence[str], as_json: bool) -> None:
    """Say what a variant changes, in the game's terms.

    PACK is compared with OLD, or else with what it extends. --set changes PACK only.
    """
    names = [*packs, *more_packs] or ["base"] * bool(settings)
    if not 1 <= len(names) <= 2:
        raise click.UsageError("name one pack, to compare it with what it extends, or two packs")
    before, after = _games(names, settings)
    found = differences(before, after)
    if as_json:
        listed = [asdict(difference) | {"english": str(difference)} for difference in found]
        click.echo(json.dumps({"before": before.name, "after": after.name, "differences": listed}, indent=2))
        return
    for difference in found:
        click.secho(difference.heading, fg=_COLOURS[difference.change], bold=True)
        click.echo("".join(f"  {harmless(line)}\n" for line in difference.details()))
    click.echo(harmless(f"{names[-1]} against {names[0] if names[1:] else before.name}: {_summary(found)}"))


def _games(names: Sequence[str], settings: Sequence[str]) -> tuple[Ruleset, Ruleset]:
    opened, after = sound_pack(names[-1], settings)
    before = None if names[1:] else inherited_game(opened)
    if before is None and not names[1:] and not settings:
        raise click.UsageError(
            harmless(f'"{names[0]}" extends nothing: name a second pack to compare it with')
        )
    return before or sound_pack(names[0])[1], after


def _summary(found: Sequence[Difference]) -> str:
    counts = Counter[str](difference.change for difference in found)
    return listing([f"{counts[change]} {change}" for change in _COLOURS if counts[change]]) or "the same game"
