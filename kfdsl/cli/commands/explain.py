"""kfdsl explain"""

import re
from textwrap import fill, indent

import click

from kfdsl.cli.output.terminal import harmless
from kfdsl.packs.explanations import EXAMPLE_FILE, Explanation, catalogue
from kfdsl.support.spelling import guess_or

_WIDTH = 96


@click.command("explain")
@click.argument("code", required=False)
def command(code: str | None) -> None:
    """Explain an error or a warning, with an example.

    CODE is the word in square brackets, as in error[unknown-piece]. Without one, list them all.
    """
    explanations = catalogue()
    if code is None:
        width = max(map(len, explanations))
        for each, explanation in explanations.items():
            click.echo(f"{each:{width}}  {explanation.summary}")
        return
    code = re.sub(r"[\s_]+", "-", re.sub(r"^\w*\[|\]:?$", "", code.strip().lower()))
    if code not in explanations:
        way_out = guess_or(code, explanations, '"kfdsl explain" lists them all')
        raise click.UsageError(f'there is no code "{code}": {way_out}')
    click.echo("\n\n".join(_paragraphs(code, explanations[code])))


def _paragraphs(code: str, entry: Explanation) -> list[str]:
    heading = click.style(f"{entry.severity}[{code}]: {entry.summary}", bold=True)
    paragraphs = [heading, *(fill(paragraph, _WIDTH) for paragraph in entry.why.splitlines())]
    examples: list[tuple[str, str | None]] = [(f"Given {file.name}:", file.text) for file in entry.beside]
    if entry.right_command:
        examples += [(f"Given {EXAMPLE_FILE}:", entry.wrong), ("Wrong:", entry.command)]
        examples += [("Right:", entry.right_command)]
    else:
        context = f", for {entry.command}" if entry.command and entry.shown_by else ""
        examples += [(f"Wrong{context}:", entry.wrong), ("Right:", entry.right)]
    for title, text in examples:
        if text:
            lines = "\n".join(line if "\t" in line else harmless(line) for line in text.split("\n"))
            paragraphs += [click.style(title, bold=True), indent(lines, "    ")]
    return paragraphs
