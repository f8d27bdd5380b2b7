import json

import pytest
from jsonschema import Draft7Validator
from ruamel.yaml import YAML

from kfdsl.packs.load import load
from kfdsl.packs.tools.export import resolved
from kfdsl.support.shipped import PACKS
from tests.cli.calls import run


@pytest.fixture(scope="module")
def validator():
    schema = json.loads(run("schema").stdout)
    Draft7Validator.check_schema(schema)
    return Draft7Validator(schema)


@pytest.mark.parametrize("path", sorted(PACKS.rglob("*.yaml")), ids=lambda path: path.name)
def test_the_shipped_files_fit(validator, path):
    validator.validate(YAML(typ="safe").load(path))


def test_a_resolved_pack_and_the_short_spellings_fit(validator):
    validator.validate(resolved(load("tabletop")))
    change = {"well": {"roads": "1 3", "score": [1, "2 per iron"], "upgraded": None}, "inn": None}
    validator.validate(
        {"change": change, "seasons": {"summer": None}, "rules": {"screen.open": True}, "x-a": 1}
    )


@pytest.mark.parametrize(
    "pack",
    [
        {"tile": {}},
        {"tiles": {"kiln": {"scroe": 1}}},
        {"tiles": {"kiln": {"roads": [7]}}},
        {"change": {"well": {"upgraded": {"deck": "summer"}}}},
        {"rules": {"bid.loser": "lost"}},
        {"families": {"animal": {"kept": "barn"}}},
    ],
)
def test_mistakes_do_not_fit(validator, pack):
    assert not validator.is_valid(pack)


def test_every_key_is_described(validator):
    forms = [validator.schema, *validator.schema["definitions"].values()]
    assert all(field["description"].endswith(".") for form in forms for field in form["properties"].values())
