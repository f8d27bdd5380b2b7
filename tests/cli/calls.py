import json
import shlex

from click.testing import CliRunner

from kfdsl.cli.main import kfdsl


def call(*arguments, **how):
    return CliRunner().invoke(kfdsl, arguments, catch_exceptions=False, **how)


def run(line, typed="", status=0):
    """A command line without "kfdsl", which must end with that status. It prints as to a terminal."""
    result = call(*shlex.split(line), input=typed, color=True)
    assert result.exit_code == status, result.output
    return result


def data(line, typed=""):
    return json.loads(run(f"{line} --json", typed).stdout)
