"""kfdsl diff"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict

import click

from kfdsl.cli.options import json_option, more_packs_option, set_option
from kfdsl.cli.output.terminal import harmless, print_json, say
from kfdsl.cli.pack_arguments import game_before, sound_pack
from kfdsl.language.ruleset import Ruleset
from kfdsl.packs.load import load
from kfdsl.packs.tools.diff import Difference, differences
from kfdsl.support.spelling import listing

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
    names = [*packs, *more_packs] or (["base"] if settings else [])
    if not 1 <= len(names) <= 2:
        raise click.UsageError("name one pack, to compare it with what it extends, or two packs")
    before, after = _games(names, settings)
    found = differences(before, after)
    if as_json:
        listed = [asdict(difference) | {"english": str(difference)} for difference in found]
        print_json({"before": before.name, "after": after.name, "differences": listed})
        return
    for difference in found:
        click.secho(harmless(difference.heading), fg=_COLOURS[difference.change], bold=True)
        click.echo("".join(f"  {harmless(line)}\n" for line in difference.details()))
    say(f"{names[-1]} against {names[0] if names[1:] else before.name}: {_summary(found)}")


def _games(names: Sequence[str], settings: Sequence[str]) -> tuple[Ruleset, Ruleset]:
    opened, after = sound_pack(names[-1], settings)
    before = load(names[0]) if len(names) == 2 else game_before(names[0], opened, settings)
    if before is None:
        raise click.UsageError(f'"{names[0]}" extends nothing: name a second pack to compare it with')
    return before, after


def _summary(found: Sequence[Difference]) -> str:
    counts = Counter[str](difference.change for difference in found)
    return listing([f"{counts[change]} {change}" for change in _COLOURS if counts[change]]) or "the same game"
