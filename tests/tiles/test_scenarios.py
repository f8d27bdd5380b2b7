from pathlib import Path

from tests.invariants import EXPANSIONS, ORIGINALS, SHIPPED
from tests.scenario_cases import check_scenario, scenarios_of


@scenarios_of(*SHIPPED, *EXPANSIONS, *ORIGINALS)
def test_a_scenario_of_a_shipped_pack(pack, name):
    check_scenario(pack, name)


@scenarios_of(*sorted(Path(__file__).parent.glob("*.yaml")))
def test_a_scenario_of_a_test_pack(pack, name):
    check_scenario(pack, name)
