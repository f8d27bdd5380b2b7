"""All that a page and a table say to each other. `js/table/protocol.js` has the same types for the page.

A request gets an answer, or a `message` that says why not. Each window is pushed its view when that changes.
"""

from typing import Literal, NotRequired, TypedDict

from pydantic import BaseModel, Field

Pieces = list[tuple[str, int]]


class SeatChoice(BaseModel):
    name: str = Field(max_length=40)
    bot: str | None = None


class LookBack(BaseModel):
    do: Literal["look"]
    step: int


class MoveRequest(BaseModel):
    """A move to make or only to check. `decision` is the view's `decision_number`."""

    do: Literal["play", "check"]
    decision: int
    move: str
    despite_warning: bool = False


class UndoRequest(BaseModel):
    """The view's `undo`, asked for or answered. `by` is who answers, in a window that several share."""

    do: Literal["undo", "agree", "refuse"]
    move: int
    undone: int
    by: int | None = None


class LeaveRemark(BaseModel):
    """A remark to keep or to delete. `by` is who wrote it, as a shared window may have passed on since."""

    do: Literal["remark", "delete_remark"]
    after: int
    tile: str | None = None
    text: str
    taken_back: str = ""  # of one to delete
    by: int | None = None


class GiveOpinion(BaseModel):
    do: Literal["opinion"]
    tile: str
    felt: Literal["weak", "fair", "strong"]
    by: int | None = None


class Fetch(BaseModel):
    do: Literal["remarks", "record"]


TableRequest = LookBack | MoveRequest | UndoRequest | LeaveRemark | GiveOpinion | Fetch


class LineView(TypedDict):
    field: tuple[str, ...]
    label: str
    english: str


class SideView(TypedDict):
    lines: list[LineView]
    has_use: bool


class TileCard(TypedDict):
    """A tile as it is printed. `look` changes with its picture, so a browser can keep pictures for good."""

    name: str
    deck: str
    sort: str
    note: str
    sides: list[SideView]
    look: str


class PassageView(TypedDict):
    subject: str
    text: str


class SectionView(TypedDict):
    heading: str
    passages: list[PassageView]


class PackView(TypedDict):
    name: str
    note: str
    sheet: list[SectionView]  # what differs from the shipped game beneath it, if anything does
    primer: list[SectionView]
    tiles: dict[str, TileCard]
    pieces: dict[str, dict[Literal["noun", "nouns"], str]]
    colours: list[str]
    marker: str | None
    seasons: list[str]
    look: str
    address: NotRequired[str]  # of its pictures
    path: NotRequired[str]  # where the game is saved


class Clicks(TypedDict, total=False):
    """What to click on the board for a move. `tile` and `source` may be fields."""

    tile: str | None
    tiles: list[str]
    workers: Pieces
    groups: list[str]
    extra: int  # what a bid counts beyond its workers
    piece: str
    source: str | None
    attachment: str | None
    at: tuple[int, ...]
    turn: int
    seat: int
    count: int


class MoveView(Clicks):
    text: str
    verb: str
    label: str
    goods: Pieces


class ScoringTile(TypedDict):
    tile: str
    lines: list[str]
    points: int
    given: Pieces


class BestAllocation(TypedDict):
    points: int
    gifts: list[Clicks]


class DecisionView(TypedDict):
    kind: str
    heading: str
    hint: str
    moves: list[MoveView]
    to_place: NotRequired[list[str]]
    gaps: NotRequired[list[tuple[tuple[int, ...], str]]]  # each with where it lies, in words
    village: NotRequired[int]
    given: NotRequired[list[Clicks]]
    spare: NotRequired[list[Clicks]]
    best: NotRequired[BestAllocation]
    scoring: NotRequired[list[ScoringTile]]


class BidView(TypedDict):
    seat: int | None  # None for a neutral bid
    colour: str
    workers: Pieces
    strength: int
    leads: bool


class LyingTile(TypedDict):
    upgraded: bool
    holds: Pieces
    attached: list[str]
    face_down: list[str]
    colour: str | None
    workers: Pieces
    last_use: int
    bids: list[BidView]


class FieldView(TypedDict):
    name: str
    tile: str  # the one that it is named after
    corner: int  # of that tile as it lies
    animals: Pieces


class ArcView(TypedDict):
    field: str
    corners: list[int]  # as the tile lies, from 0 at the top right


class SpotView(TypedDict):
    tile: str
    at: tuple[int, ...]
    turn: int
    arcs: list[ArcView]


class ScoreLineView(TypedDict):
    tile: str | None
    attachment: str | None
    name: str
    english: str
    points: int
    pieces: Pieces
    stand_ins: str


class ScoreView(TypedDict):
    total: int
    gained: int
    lines: list[ScoreLineView]


class PlayerView(ScoreView):
    name: str
    bot: str | None
    has_passed: bool
    is_out: bool  # their pass was final
    screen_is_open: bool
    screen: Pieces
    belongings: Pieces  # what everyone can tell of the screen
    known: Pieces  # those of its hidden pieces that everyone saw go there
    goal: int | None  # the score that it takes to win
    hand: list[str]
    hidden_tiles: int
    cards: list[str]
    hidden_cards: list[str]
    unplaced: list[str]
    village: list[SpotView]


class LogEntry(TypedDict):
    step: int
    kind: Literal["season", "move", "event"]
    seat: int | None
    text: str


class BoardView(TypedDict):
    """The game after `step` of its `steps`, as one viewer sees it. `log` has the lines from `log_from` on."""

    step: int
    steps: int
    viewer: int | None
    deciding: int | None
    decision: DecisionView | None
    season: str | None
    phase: Literal["turns", "boats", "villages"]
    players: list[PlayerView]
    offer: list[str]
    turn_order: list[str]
    marker_tile: str | None
    boats: list[str]
    tiles: dict[str, LyingTile]
    fields: dict[str, FieldView]
    row: list[str]
    shared: list[str]  # those of the row that hold for everyone
    discards: list[str]
    for_sale: list[str]
    last_tile: str | None
    log: list[LogEntry]
    log_from: int
    over: bool
    winners: list[int]
    verdict: list[str]  # who won, and then why, if their points do not say it


class UndoOffer(TypedDict):
    """A move that can be taken back, named so that no later move shares the name."""

    move: int
    undone: int


class UndoQuestion(UndoOffer):
    seat: int  # whose wish it is
    why: str
    waiting: list[int]
    asked: int | None  # who is to answer in this window


class TableView(BoardView):
    handover: int | None  # who must claim a shared window before it shows their secrets
    bot_decides: bool
    decision_number: int
    undo: UndoOffer | None
    undo_request: UndoQuestion | None
    undo_outcome: str | None  # how the last undo that concerned the viewer ended, until they move
    featured: list[str]
    own_seats: list[int]  # of the people at this window
    save_error: str | None
    log_mark: str  # names the lines of the log that the window now has


class RemarkView(TypedDict):
    seat: int
    after: int
    tile: str | None
    text: str
    taken_back: NotRequired[str]


class OpinionView(TypedDict):
    seat: int
    tile: str
    felt: str


class Answer(TypedDict, total=False):
    message: str | None  # why a checked move would be refused
    warning: str  # why a move was not made yet
    view: TableView
    remarks: list[RemarkView]
    opinions: list[OpinionView]
    name: str  # with `text`, a saved game
    text: str


class TableMessage(TypedDict, total=False):
    """What a window is sent: the `answer` to a request or the `message` that refuses it, and any news."""

    answer: Answer
    message: str
    view: TableView
    notice: str
