"""Random games with featured tiles, and what must hold in each."""

import random

from kfdsl.engine.game import Game, new_table
from kfdsl.engine.phases.featuring import featured_in_game
from kfdsl.language.ast.steps import OfferChosen
from kfdsl.model.sorts import Sort
from tests.invariants import check_view


def one_of_each_deck(rules, players, seed):
    tiles = [tile.index for tile in rules.tiles]
    random.Random(seed).shuffle(tiles)
    able = {rules.tiles[tile].deck: tile for tile in tiles if featured_in_game(rules, players, [tile], 0)}
    return featured_in_game(rules, players, list(able.values()), 0)


def sizes(table):
    hands = [len(player.hand) for player in table.players]
    return len(table.offer), len(table.boats), len(table.turn_order), len(table.row), hands


def check_game(rules, players, seed):
    """Features a random tile of each deck, and plays at random."""
    featured, dice = one_of_each_deck(rules, players, seed), random.Random(seed)
    game = Game.at(new_table(rules, players, seed, featured=featured))
    plain = Game(rules, players, seed)
    assert sizes(game.table) == sizes(plain.table)
    seen, season = set(), None
    while not game.is_over:
        table = game.table
        if table.season != season or any(player.chosen for player in table.players):
            for seat in range(players):
                check_view(game, seat, dice)
        if table.season != season:
            season = table.season
            while plain.table.season < season:
                plain.play(plain.legal_moves()[-1])
            is_chosen = OfferChosen in map(type, rules.seasons[season].steps)  # so its size is the players'
            assert is_chosen or len(table.offer) == len(plain.table.offer), f"season {season} of seed {seed}"
        seen.update(table.offer, table.boats, table.turn_order, table.row, *table.attached.values())
        seen.update(player.village.home for player in table.players)
        game.play(dice.choice(game.legal_moves()))
    drawn = {outcome.drawn for outcome in game.table.chance.outcomes if outcome.of == "tile"}
    for tile in (rules.tiles[index] for index in featured):
        is_in_supply = tile.sort is Sort.ATTACHMENT and not any(
            rules.tiles[other].deck == tile.deck for other in drawn
        )
        assert tile.index in seen or is_in_supply, f"{tile.id} did not come up with seed {seed}"
    return game
