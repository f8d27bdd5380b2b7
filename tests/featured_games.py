"""Random games with featured tiles, and what must hold in each."""

import random

from kfdsl.engine.game import Game, new_table
from kfdsl.engine.phases.featuring import featured_in_game
from kfdsl.model.sorts import Sort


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
    assert sizes(game.table) == sizes(Game(rules, players, seed).table)
    seen = set()
    while not game.is_over:
        table = game.table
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
