"""Every construct, by the place that it takes in a sentence, and in the order of the manual.

Running, English, canonical text and pictures each match on these unions, so mypy names any case they lack.
"""

from kfdsl.language.ast import (
    abilities,
    actors,
    control,
    exchanges,
    expressions,
    goods,
    measures,
    scores,
    steps,
    tile_filters,
    village_effects,
)

Effect = (
    exchanges.Produce
    | exchanges.Pay
    | exchanges.Take
    | scores.Gain
    | village_effects.Transport
    | village_effects.Upgrade
    | control.Then
    | control.Or
    | control.If
    | control.May
    | control.UpTo
    | actors.EachRival
    | actors.EachPlayer
    | actors.Owner
)

GoodsPart = goods.Kinds | goods.Lot | goods.Bundle

Score = scores.Points | scores.Per

Expression = (
    expressions.Number
    | expressions.Param
    | expressions.RuleWord
    | expressions.Operation
    | expressions.Negative
    | expressions.Not
    | expressions.Conditional
    | expressions.MinMax
    | expressions.Lookup
    | measures.Players
    | measures.SeasonIs
    | measures.CountPieces
    | measures.CountTiles
    | measures.Total
    | measures.LongestLoop
    | measures.BestRival
)

TileFilter = (
    tile_filters.Tagged
    | tile_filters.Upgraded
    | tile_filters.Adjacent
    | tile_filters.Linked
    | tile_filters.Produces
    | tile_filters.JoinedFilters
    | tile_filters.OppositeFilter
)

Ability = abilities.RuleChange | abilities.StandIn | abilities.Trigger

Step = (
    steps.DealHomes
    | steps.SetOutBoats
    | steps.LoadBoats
    | steps.Deal
    | steps.Draft
    | steps.OfferTiles
    | steps.ChooseOffers
    | steps.OfferChosen
    | steps.TakeTurns
    | steps.SettleBids
    | steps.TakeCargo
    | steps.TakeBoats
    | steps.Build
    | steps.Do
    | steps.ForEveryone
)

AnyConstruct = Effect | GoodsPart | Score | Expression | TileFilter | Ability | Step
