"""Every construct, by the place that it takes in a sentence, and in the order of the manual.

Running, English, canonical text and pictures each match on these unions, so mypy names any case they lack.
"""

from kfdsl.language.ast import (
    abilities,
    actors,
    auction,
    control,
    exchanges,
    expressions,
    goods,
    items,
    measures,
    scores,
    steps,
    tile_filters,
    village_effects,
    visits,
)

Effect = (
    exchanges.Produce
    | exchanges.Pay
    | exchanges.Take
    | exchanges.Give
    | scores.Gain
    | village_effects.Transport
    | village_effects.TransportMore
    | village_effects.Upgrade
    | items.Obtain
    | items.Discard
    | items.DiscardThis
    | items.SwapBoat
    | auction.ReturnBid
    | auction.NeutralBid
    | auction.WinTile
    | auction.SettleTile
    | auction.BecomeStartPlayer
    | auction.OfferNow
    | village_effects.Rebuild
    | village_effects.Downgrade
    | village_effects.RemoveTile
    | visits.ChooseTile
    | visits.EachTile
    | control.CopyUse
    | control.Then
    | control.Or
    | control.If
    | control.May
    | control.UpTo
    | control.EachField
    | actors.EachRival
    | actors.EachPlayer
    | actors.ARival
    | actors.Neighbour
    | actors.Owner
    | actors.User
)

GoodsPart = goods.Kinds | goods.Lot | goods.DeckLot | goods.Bundle

Score = scores.Points | scores.Per | scores.Once | scores.PerField | scores.PerUnfinished

Expression = (
    expressions.Number
    | expressions.Param
    | expressions.RuleWord
    | measures.NamedNumber
    | expressions.Operation
    | expressions.Negative
    | expressions.Not
    | expressions.Conditional
    | expressions.MinMax
    | expressions.Lookup
    | measures.Players
    | measures.SeatNumber
    | measures.BoatOrder
    | measures.SeasonIs
    | measures.Roll
    | measures.CountPieces
    | measures.CountPlaced
    | measures.CountTiles
    | visits.CountTilesOf
    | measures.CountFields
    | measures.CountCards
    | measures.CountAttachments
    | measures.Total
    | measures.LongestLoop
    | measures.LongestPath
    | measures.LongestLine
    | measures.Distance
    | measures.HighestBid
    | measures.PlayersPassed
    | measures.VisiblePoints
    | measures.BestRival
    | measures.Rank
)

TileFilter = (
    tile_filters.Tagged
    | tile_filters.IsTile
    | tile_filters.Upgraded
    | tile_filters.Adjacent
    | tile_filters.InLine
    | tile_filters.Other
    | tile_filters.HasBids
    | tile_filters.Leading
    | tile_filters.Linked
    | tile_filters.LinkedByField
    | tile_filters.Has
    | tile_filters.Produces
    | tile_filters.JoinedFilters
    | tile_filters.OppositeFilter
)

Ability = abilities.RuleChange | abilities.StandIn | abilities.Trigger | abilities.Action

Step = (
    steps.DealHomes
    | steps.SetOutBoats
    | steps.LoadBoats
    | steps.Deal
    | steps.FillHands
    | steps.Draft
    | steps.OfferTiles
    | steps.LayOut
    | steps.ChooseOffers
    | steps.OfferChosen
    | steps.TakeTurns
    | steps.SettleBids
    | steps.TakeCargo
    | steps.TakeBoats
    | steps.Build
    | steps.Do
    | steps.ForEveryone
    | steps.ByStartPlayer
)

AnyConstruct = steps.TileChoice | Effect | GoodsPart | Score | Expression | TileFilter | Ability | Step
