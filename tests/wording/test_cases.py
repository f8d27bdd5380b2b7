"""Texts as designers type them, model-written and model-labelled. One that `means` nothing gets no repair."""

import json

import pytest

from kfdsl.language.canonical import canonical
from kfdsl.wording.usual_spelling import compiled
from tests.folders import ROOT


def outcome(reader, case):
    field, meanings = case["field"], reader.meanings(case["field"], case["typed"])
    if len(meanings) != 1 or meanings[0].is_guess:
        return "no repair"
    labels = {canonical(compiled(field, label, reader.vocabulary)) for label in case["means"]}
    return (
        "right" if canonical(compiled(field, meanings[0].written, reader.vocabulary)) in labels else "wrong"
    )


@pytest.mark.parametrize(("name", "share"), [("words", 1), ("more_words", 0.97), ("other_voices", 0.97)])
def test_texts_are_repaired_and_none_wrongly(reader, name, share):
    lines = (ROOT / "tests" / "cases" / f"{name}.jsonl").read_text("utf-8").splitlines()
    outcomes = [(outcome(reader, case), case) for case in map(json.loads, lines)]
    assert [case["typed"] for result, case in outcomes if result == "wrong"] == []
    missed = [case["typed"] for result, case in outcomes if case["means"] and result != "right"]
    assert len(missed) <= (1 - share) * sum(bool(case["means"]) for _, case in outcomes), missed
