// @ts-check
// The types of table/protocol.py. `python -m tests.table.typedefs` writes this file.

/**
 * @typedef {object} SeatChoice
 * @property {string} name
 * @property {string | null} [bot]
 */

/**
 * @typedef {object} LookBack
 * @property {"look"} do
 * @property {number} step
 */

/**
 * @typedef {object} MoveRequest
 * @property {"play" | "check"} do
 * @property {number} decision
 * @property {string} move
 * @property {boolean} [despite_warning]
 */

/**
 * @typedef {object} UndoRequest
 * @property {"undo" | "agree" | "refuse"} do
 * @property {number} move
 * @property {number} undone
 * @property {number | null} [by]
 */

/**
 * @typedef {object} LeaveRemark
 * @property {"remark" | "delete_remark"} do
 * @property {number} after
 * @property {string | null} [tile]
 * @property {string} text
 * @property {string} [taken_back]
 * @property {number | null} [by]
 */

/**
 * @typedef {object} GiveOpinion
 * @property {"opinion"} do
 * @property {string} tile
 * @property {"weak" | "fair" | "strong"} felt
 * @property {number | null} [by]
 */

/**
 * @typedef {object} Fetch
 * @property {"remarks" | "record"} do
 */

/**
 * @typedef {object} LineView
 * @property {Array<string>} field
 * @property {string} label
 * @property {string} english
 */

/**
 * @typedef {object} SideView
 * @property {Array<LineView>} lines
 * @property {boolean} has_use
 */

/**
 * @typedef {object} TileCard
 * @property {string} name
 * @property {string} deck
 * @property {string} sort
 * @property {string} note
 * @property {Array<SideView>} sides
 * @property {string} look
 */

/**
 * @typedef {object} PassageView
 * @property {string} subject
 * @property {string} text
 */

/**
 * @typedef {object} SectionView
 * @property {string} heading
 * @property {Array<PassageView>} passages
 */

/**
 * @typedef {object} PackView
 * @property {string} name
 * @property {string} note
 * @property {Array<SectionView>} sheet
 * @property {Array<SectionView>} primer
 * @property {Record<string, TileCard>} tiles
 * @property {Record<string, Record<"noun" | "nouns", string>>} pieces
 * @property {Array<string>} colours
 * @property {string | null} marker
 * @property {Array<string>} seasons
 * @property {string} look
 * @property {string} [address]
 * @property {string} [path]
 */

/**
 * @typedef {object} Clicks
 * @property {string | null} [tile]
 * @property {Array<string>} [tiles]
 * @property {Array<[string, number]>} [workers]
 * @property {Array<string>} [groups]
 * @property {number} [extra]
 * @property {string} [piece]
 * @property {string | null} [source]
 * @property {string | null} [attachment]
 * @property {Array<number>} [at]
 * @property {number} [turn]
 * @property {number} [seat]
 * @property {number} [count]
 */

/**
 * @typedef {object} MoveView
 * @property {string | null} [tile]
 * @property {Array<string>} [tiles]
 * @property {Array<[string, number]>} [workers]
 * @property {Array<string>} [groups]
 * @property {number} [extra]
 * @property {string} [piece]
 * @property {string | null} [source]
 * @property {string | null} [attachment]
 * @property {Array<number>} [at]
 * @property {number} [turn]
 * @property {number} [seat]
 * @property {number} [count]
 * @property {string} text
 * @property {string} verb
 * @property {string} label
 * @property {Array<[string, number]>} goods
 */

/**
 * @typedef {object} ScoringTile
 * @property {string} tile
 * @property {Array<string>} lines
 * @property {number} points
 * @property {Array<[string, number]>} given
 */

/**
 * @typedef {object} BestAllocation
 * @property {number} points
 * @property {Array<Clicks>} gifts
 */

/**
 * @typedef {object} DecisionView
 * @property {string} kind
 * @property {string} heading
 * @property {string} hint
 * @property {Array<MoveView>} moves
 * @property {Array<string>} [to_place]
 * @property {Array<[Array<number>, string]>} [gaps]
 * @property {number} [village]
 * @property {Array<Clicks>} [given]
 * @property {Array<Clicks>} [spare]
 * @property {BestAllocation} [best]
 * @property {Array<ScoringTile>} [scoring]
 */

/**
 * @typedef {object} BidView
 * @property {number | null} seat
 * @property {string} colour
 * @property {Array<[string, number]>} workers
 * @property {number} strength
 * @property {boolean} leads
 */

/**
 * @typedef {object} LyingTile
 * @property {boolean} upgraded
 * @property {Array<[string, number]>} holds
 * @property {Array<string>} attached
 * @property {Array<string>} face_down
 * @property {string | null} colour
 * @property {Array<[string, number]>} workers
 * @property {number} last_use
 * @property {Array<BidView>} bids
 */

/**
 * @typedef {object} FieldView
 * @property {string} name
 * @property {string} tile
 * @property {number} corner
 * @property {Array<[string, number]>} animals
 */

/**
 * @typedef {object} ArcView
 * @property {string} field
 * @property {Array<number>} corners
 */

/**
 * @typedef {object} SpotView
 * @property {string} tile
 * @property {Array<number>} at
 * @property {number} turn
 * @property {Array<ArcView>} arcs
 */

/**
 * @typedef {object} ScoreLineView
 * @property {string | null} tile
 * @property {string | null} attachment
 * @property {string} name
 * @property {string} english
 * @property {number} points
 * @property {Array<[string, number]>} pieces
 * @property {string} stand_ins
 */

/**
 * @typedef {object} ScoreView
 * @property {number} total
 * @property {number} gained
 * @property {Array<ScoreLineView>} lines
 */

/**
 * @typedef {object} PlayerView
 * @property {number} total
 * @property {number} gained
 * @property {Array<ScoreLineView>} lines
 * @property {string} name
 * @property {string | null} bot
 * @property {boolean} has_passed
 * @property {boolean} is_out
 * @property {boolean} screen_is_open
 * @property {Array<[string, number]>} screen
 * @property {Array<[string, number]>} belongings
 * @property {Array<[string, number]>} known
 * @property {number | null} goal
 * @property {Array<string>} hand
 * @property {number} hidden_tiles
 * @property {Array<string>} cards
 * @property {Array<string>} hidden_cards
 * @property {Array<string>} unplaced
 * @property {Array<SpotView>} village
 */

/**
 * @typedef {object} LogEntry
 * @property {number} step
 * @property {"season" | "move" | "event"} kind
 * @property {number | null} seat
 * @property {string} text
 */

/**
 * @typedef {object} BoardView
 * @property {number} step
 * @property {number} steps
 * @property {number | null} viewer
 * @property {number | null} deciding
 * @property {DecisionView | null} decision
 * @property {string | null} season
 * @property {"turns" | "boats" | "villages"} phase
 * @property {Array<PlayerView>} players
 * @property {Array<string>} offer
 * @property {Array<string>} turn_order
 * @property {string | null} marker_tile
 * @property {Array<string>} boats
 * @property {Record<string, LyingTile>} tiles
 * @property {Record<string, FieldView>} fields
 * @property {Array<string>} row
 * @property {Array<string>} shared
 * @property {Array<string>} discards
 * @property {Array<string>} for_sale
 * @property {string | null} last_tile
 * @property {Array<LogEntry>} log
 * @property {number} log_from
 * @property {boolean} over
 * @property {Array<number>} winners
 * @property {Array<string>} verdict
 */

/**
 * @typedef {object} UndoOffer
 * @property {number} move
 * @property {number} undone
 */

/**
 * @typedef {object} UndoQuestion
 * @property {number} move
 * @property {number} undone
 * @property {number} seat
 * @property {string} why
 * @property {Array<number>} waiting
 * @property {number | null} asked
 */

/**
 * @typedef {object} TableView
 * @property {number} step
 * @property {number} steps
 * @property {number | null} viewer
 * @property {number | null} deciding
 * @property {DecisionView | null} decision
 * @property {string | null} season
 * @property {"turns" | "boats" | "villages"} phase
 * @property {Array<PlayerView>} players
 * @property {Array<string>} offer
 * @property {Array<string>} turn_order
 * @property {string | null} marker_tile
 * @property {Array<string>} boats
 * @property {Record<string, LyingTile>} tiles
 * @property {Record<string, FieldView>} fields
 * @property {Array<string>} row
 * @property {Array<string>} shared
 * @property {Array<string>} discards
 * @property {Array<string>} for_sale
 * @property {string | null} last_tile
 * @property {Array<LogEntry>} log
 * @property {number} log_from
 * @property {boolean} over
 * @property {Array<number>} winners
 * @property {Array<string>} verdict
 * @property {number | null} handover
 * @property {boolean} bot_decides
 * @property {number} decision_number
 * @property {UndoOffer | null} undo
 * @property {UndoQuestion | null} undo_request
 * @property {string | null} undo_outcome
 * @property {Array<string>} featured
 * @property {Array<number>} own_seats
 * @property {string | null} save_error
 * @property {string} log_mark
 */

/**
 * @typedef {object} RemarkView
 * @property {number} seat
 * @property {number} after
 * @property {string | null} tile
 * @property {string} text
 * @property {string} [taken_back]
 */

/**
 * @typedef {object} OpinionView
 * @property {number} seat
 * @property {string} tile
 * @property {string} felt
 */

/**
 * @typedef {object} Answer
 * @property {string | null} [message]
 * @property {string} [warning]
 * @property {TableView} [view]
 * @property {Array<RemarkView>} [remarks]
 * @property {Array<OpinionView>} [opinions]
 * @property {string} [name]
 * @property {string} [text]
 */

/**
 * @typedef {object} TableMessage
 * @property {Answer} [answer]
 * @property {string} [message]
 * @property {TableView} [view]
 * @property {string} [notice]
 */

/** @typedef {LookBack | MoveRequest | UndoRequest | LeaveRemark | GiveOpinion | Fetch} TableRequest */

export {};
