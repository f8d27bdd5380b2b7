import shlex
import sys

import pytest

from kfdsl.support.spelling import counted, plural, shell_quoted


def test_plurals():
    nouns = ["saw", "ruby", "key", "box", "torch", "tools"]
    assert list(map(plural, nouns)) == ["saws", "rubies", "keys", "boxes", "torches", "tools"]
    assert [counted(number, "copy") for number in range(3)] == ["0 copies", "1 copy", "2 copies"]


@pytest.mark.parametrize(
    ("argument", "on_windows", "elsewhere"),
    [
        ("żuraw.yaml", "żuraw.yaml", "żuraw.yaml"),
        ("Al's pack.yaml", '"Al\'s pack.yaml"', '"Al\'s pack.yaml"'),
        (r"C:\packs\a.yaml", r"C:\packs\a.yaml", r"'C:\packs\a.yaml'"),
        ("my pack\\", r'"my pack\\"', r"'my pack\'"),
        ("human,greedy", '"human,greedy"', "human,greedy"),
        ("a&b", '"a&b"', '"a&b"'),
        ("", '""', '""'),
    ],
)
def test_a_hint_is_quoted_for_the_users_shell(monkeypatch, argument, on_windows, elsewhere):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        assert shell_quoted(argument) == on_windows
        patch.setattr(sys, "platform", "linux")
        assert shell_quoted(argument) == elsewhere
    assert shlex.split(elsewhere) == [argument]
