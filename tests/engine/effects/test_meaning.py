"""What sentences do in play. Each case is a tile called mill, a position, and the steps of a scenario."""

from functools import cache

import pytest

from kfdsl.packs.load import load
from kfdsl.support.diagnostics import PackError
from tests.invariants import check_pieces
from tests.scenario_cases import play


def check(mill, steps, ann="", bob="", holds=("", "", ""), owner="Ann", pack=None, **position):
    """Ann has a green to use the mill with. `holds` is what lies on home_1, the mill and home_2."""
    fields = {"use": mill} if isinstance(mill, str) else mill
    tiles = {"mill": {"deck": "spring", "roads": [1, 4]} | fields}
    rules = load({"extends": "base", "tiles": tiles} | (pack or {}))
    home_1, mill, home_2 = (
        {"tile": tile} | ({"holds": goods} if goods else {})
        for tile, goods in zip(("home_1", "mill", "home_2"), holds, strict=True)
    )
    villages = {"Ann": [home_1], "Bob": [home_2], None: []}
    villages[owner].append(mill | {"at": [0, -1]} if owner else mill)
    players = [
        {"name": "Ann", "screen": f"{ann} and 1 green".removeprefix(" and "), "village": villages["Ann"]},
        {"name": "Bob", "screen": bob or "0 red", "village": villages["Bob"]},
        {"name": "Cy", "screen": "1 start_marker"},
    ]
    given = {"players": players, "start": "Ann", "offer": villages[None], "boats": {}} | position
    game = play(rules, given, *steps.replace("USE", "Ann use mill 1 green").split("; "))
    check_pieces(game.table)
    return game


def cases(**named):
    return pytest.mark.parametrize("case", named.values(), ids=named)


def case(*arguments, **keywords):
    return lambda: check(*arguments, **keywords)


@cases(
    whole_or_not_at_all=case(
        "gain 1 point then pay 2 saw then gain 5 points", "USE; Ann has 1 saw; Ann scores 1", "1 saw"
    ),
    failing_ends_the_innermost_brackets=case(
        "(pay 1 saw then gain 5 points) then gain 1 point", "USE; Ann scores 1"
    ),
    also_brackets_that_hold_only_the_price=case("(pay 1 saw) then gain 1 point", "USE; Ann scores 1"),
    nothing_else_to_offer=case(
        "(pay 1 saw then gain 1 point) or may (pay 1 pick)", "Ann cannot use mill 1 green"
    ),
    an_unpayable_option_is_not_offered=case(
        "(pay 1 saw then gain 5 points) or gain 1 point or gain 2 points",
        "USE; Ann cannot choose option 1; Ann choose option 3; Ann scores 2",
    ),
    an_unpayable_round_is_not_offered=case(
        "up to 3 times (pay 1 saw then gain 2 points)", "USE; Ann again; Bob pass; Ann scores 2", "1 saw"
    ),
    a_named_kind_is_kept_back_from_a_mix=case(
        "pay 1 any skill and 1 saw", "USE; Ann has 0 skills", "1 saw and 1 pick"
    ),
    a_named_kind_is_kept_back_from_a_draw=case(
        "pay 2 random skills and 2 saw", "USE; Ann has 0 skills", "2 saw and 2 pick"
    ),
    same_is_one_kind=case(
        "pay 2 same skills",
        "USE; Ann cannot choose 1 saw and 1 pick; Ann cannot choose 1 anvil; Ann choose 1 saw; Ann has 0 saw",
        "2 saw and 2 pick and 1 anvil",
    ),
    a_mix_from_several_tiles_is_one_move=case(
        "pay 3 wood",
        "USE; Ann choose 1 wood from mill and 2 wood from home_1; mill holds 2 wood; home_1 holds 1 wood",
        holds=("3 wood", "3 wood", ""),
    ),
    a_side_is_chosen_by_what_sets_it_apart=case(
        "pay 1 red and (1 saw or 1 pick)",
        "USE; Ann cannot choose 1 red; Ann choose 1 pick; Ann has 1 saw and 0 pick and 0 red",
        "1 red and 1 saw and 1 pick",
    ),
    a_bid_in_two_colours_is_well_formed_and_refused=case(
        "gain 1 point", "Ann cannot bid turn_order_1 1 red and 1 green", "1 red"
    ),
    all_of_nothing_is_paid=case("pay all skills then gain 1 point", "USE; Ann scores 1"),
    from_any_tile_of_the_village=case(
        "pay 1 wood",
        "USE; Ann choose 1 wood from mill; mill holds 0 wood; home_1 holds 1 wood",
        holds=("1 wood", "1 wood", ""),
    ),
    not_from_a_rivals_tile=case(
        "pay 1 wood", "Ann cannot use mill 1 green", holds=("", "1 wood", ""), owner="Bob"
    ),
    here_whoever_owns_it=case(
        "pay 1 wood here",
        "USE; mill holds 0 wood; home_1 holds 1 wood",
        holds=("1 wood", "1 wood", ""),
        owner="Bob",
    ),
    a_stand_in_pays_and_does_not_chain=case(
        {
            "use": "pay 1 saw",
            "ability": ["pick counts as saw when paying", "anvil counts as pick when paying"],
        },
        "USE; Ann has 0 pick and 1 anvil",
        "1 pick and 1 anvil",
    ),
    paid_pieces_stay_out_until_the_end=case(
        "pay 2 iron then produce 2 iron",
        "USE; mill holds 0 iron; home_1 holds 22 iron",
        holds=("24 iron", "", ""),
    ),
)
def test_a_price(case):
    case()


@cases(
    a_negative_amount_is_nothing=case("produce (1 - players) wood", "USE; mill holds 0 wood"),
    any_is_limited_by_the_pools=case(
        "produce 2 any resources",
        "USE; Ann cannot choose 1 iron; Ann choose 2 wood",
        holds=("24 iron", "", ""),
    ),
    a_side_of_an_or_is_named_by_its_goods=case(
        "produce 2 any skills or 1 gold", "USE; Ann choose 1 saw and 1 pick; Ann has 2 skills"
    ),
    goods_stay_on_a_tile_that_is_won=case(
        "produce 2 wood here",
        "USE; Bob bid mill 1 green; Cy pass; Ann pass; Bob pass; Bob owns mill; mill holds 2 wood",
        bob="1 green",
        owner=None,
    ),
    goods_go_back_from_a_tile_that_is_not=case(
        "produce 2 wood here", "USE; Bob pass; Cy pass; Ann pass; mill holds 0 wood", owner=None
    ),
    take_moves_what_is_there=case(
        "take 3 wood from here", "USE; home_1 holds 1 wood", holds=("", "1 wood", ""), owner="Bob"
    ),
    take_from_a_rivals_village=case(
        "take 1 any resource from a rival",
        "USE; Ann cannot choose Ann; Ann choose Bob; Ann choose 1 gold; mill holds 1 gold",
        holds=("", "", "1 gold and 1 wood"),
    ),
    take_by_name_from_an_open_screen=case(
        "take 1 red from a rival",
        "USE; Ann choose Bob; Ann has 1 red",
        bob="1 red and 5 blue",
        pack={"rules": {"screen.open": True}},
    ),
    no_owner_no_effect=case("owner (gain 1 point)", "USE; Ann scores 0; Bob scores 0", owner=None),
    players_act_in_seat_order_from_the_actor=case(
        "each player (produce 2 iron)",
        "Ann pass; Bob use mill 1 red; home_2 holds 23 iron; home_3 holds 1 iron",
        bob="1 red",
        holds=("", "", "21 iron"),
    ),
    a_rivals_failing_does_not_end_the_effect=case(
        "each rival (pay 1 saw then gain 2 points) then gain 1 point",
        "USE; Ann scores 1; Bob scores 2",
        bob="1 saw",
    ),
    conditions_in_a_row=case(
        "gain 1 point if players = 2 else gain 2 points if players = 3 else gain 3 points",
        "USE; Ann scores 2",
    ),
    pieces_are_the_actors_and_tiles_the_owners=case(
        "gain (10 * count(skills) + count(tiles)) points", "USE; Ann scores 12", "1 saw", "3 saw", owner="Bob"
    ),
)
def test_an_effect(case):
    case()


@cases(
    when_the_effect_has_finished=case(
        {
            "use": "produce 1 iron then produce 2 iron",
            "ability": "on produce iron do gain count(iron) points",
        },
        "USE; Ann scores 6",
    ),
    a_trigger_fires_no_trigger=case(
        {"use": "produce 1 iron", "ability": "on produce iron do produce 1 iron"}, "USE; mill holds 2 iron"
    ),
    producing_nothing_is_no_event=case(
        {"use": "produce 1 iron", "ability": "on produce do gain 1 point"},
        "USE; Ann scores 0",
        holds=("", "", "24 iron"),
    ),
    use_and_rival_use_concern_this_tile=case(
        {"use": "gain 0 points", "ability": ["on use do gain 1 point", "on rival use do gain 10 points"]},
        "USE; Bob use mill 2 green; Cy pass; Ann use home_1 1 red; Bob use home_1 2 red; Ann scores 11",
        "1 red",
        "2 green and 2 red",
    ),
    a_tile_on_offer_has_no_abilities=case(
        {"use": "gain 0 points", "ability": "on use do gain 1 point"}, "USE; Ann scores 0", owner=None
    ),
    upgrade_is_kept_by_the_side_that_promised_it=case(
        {
            "use": "upgrade 1",
            "ability": "on upgrade do gain 3 points",
            "upgraded": {"cost": "none", "ability": "none"},
        },
        "USE; Ann upgrade mill; Ann scores 3",
    ),
    outbid_is_losing_the_lead=case(
        {"ability": "on outbid do gain 1 point"},
        "Ann bid turn_order_1 1 red; Bob pass; Cy pass; Ann bid turn_order_1 2 red; Ann scores 0"
        "; Bob bid turn_order_1 3 red; Cy pass; Ann pass; Bob bid turn_order_1 4 red; Ann scores 1",
        "2 red",
        "4 red",
    ),
    season_end_comes_before_season_start=case(
        {"ability": ["on season start do gain count(wood) points", "on season end do produce 2 wood"]},
        "Ann scores 0; Ann pass; Bob pass; Cy pass; Ann scores 2",
    ),
    seats_go_from_the_start_player=case(
        {},
        "Ann pass; Bob pass; Cy pass; home_2 holds 24 iron; home_3 holds 0 iron; home_1 holds 0 iron",
        holds=("", "", "23 iron"),
        pack={"abilities": {"late": "on season end do produce 1 iron"}},
    ),
)
def test_a_trigger(case):
    case()


@cases(
    the_packs_then_the_tiles_then_set_add_multiply=case(
        {
            "use": "gain 0 points",
            "rules": {"use.first_max": 1, "use.max": 20},
            "ability": ["rule use.first_max *= 2", "rule use.first_max += 2", "rule use.max -= 11"],
        },
        "Ann cannot use mill 7 red; Ann cannot use home_1 1 saw; Ann use mill 6 red; Bob use mill 7 red",
        "9 red",
        "7 red",
        pack={"rules": {"use.first_max": 9}},
    ),
    a_value_can_depend_on_the_table=case(
        {"use": "gain 0 points", "rules": {"use.times": "count(skills)"}},
        "USE; Bob cannot use mill 2 green",
        "1 saw",
        "2 green and 1 saw",
    ),
    a_discount_is_the_payers_choice_and_waives_no_skill=case(
        {"use": "upgrade 2", "ability": "rule upgrade.discount = 1", "upgraded": {"cost": "1 saw"}},
        "USE; Ann cannot upgrade mill; Ann upgrade home_1 paying 1 wood; home_1 holds 1 stone",
        holds=("1 wood and 1 stone", "", ""),
    ),
)
def test_a_rule(case):
    case()


SCORES = {
    "7 / 2 + -7 / 2 + 5 / 0": -1,
    "(2 < 3) + (3 <= 3) + (3 != 3) + (1 and 5) + (0 or 7) + (not 4)": 4,
    "min(5, 2, 3) + max(-1, -2)": 1,
    "table(0, 5) + table(-1, 5) + table(2, 1, 20, 300) + table(9, 1, 2)": 22,
    "count(iron) + 10 * count(iron here) + 100 * count(workers except green)": 325,
    "count(resources except iron) + best_rival(count(workers)) + 10 * best_rival(count(tiles))": 14,
    "count(tiles where spring or adjacent) + 10 * count(tiles where linked(road, here))": 12,
    "total(transport) + 10 * total(upgrade where spring)": 1,
    "3 if season is summer else 4 if season is spring": 4,
    "7 per 2 iron": 14,
    "7 per 2 iron here": 7,
    "1 per iron at most players times": 2,
    "1 per iron if count(red) > 3": 0,
    "count(red) per green and iron": 3,
    "2 per 2 same workers except green": 2,
    "1 per piece": 9,
}


@cache
def _scoring_pack():
    tiles = {
        f"mill_{chr(97 + at)}": {"deck": "spring", "roads": [4], "score": line}
        for at, line in enumerate(SCORES)
    }
    return load({"extends": "base", "tiles": tiles})


@pytest.mark.parametrize(("at", "line"), list(enumerate(SCORES)))
def test_a_score_line(at, line):
    mill = {"tile": f"mill_{chr(97 + at)}", "at": [0, -1], "holds": "2 iron"}
    ann = {
        "name": "Ann",
        "screen": "3 red and 1 green",
        "village": [{"tile": "home_1", "holds": "3 iron"}, mill],
    }
    given = {"players": [ann, {"name": "Bob", "screen": "4 blue and 1 start_marker"}]}
    play(_scoring_pack(), given, f"Ann scores {SCORES[line]}")


def test_a_case_can_fail():
    with pytest.raises(PackError, match="Ann scores 1"):
        check("gain 1 point", "USE; Ann scores 2")


def test_a_side_can_be_chosen_by_the_family_that_it_names():
    mill = "produce 1 gold or 2 random workers or 1 any skill"
    check(mill, "USE; Ann cannot choose 1 random worker; Ann choose 2 random workers; Ann has 2 workers")
    check(mill, "USE; Ann choose 1 skill; Ann cannot choose 1 skill; Ann choose 1 saw; Ann has 1 saw")
