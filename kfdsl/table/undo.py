"""Who must agree before a move is taken back, and the game as it then goes on.

What counts is what people have learned since the move. Luck that they saw is drawn afresh, and so is what
lay face down. Another player's secret stays true, so its owner is asked. All of this is worked out from the
zones and from what each seat can see, and whether anyone is asked depends on no secret.
"""

import random
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from kfdsl.engine.game import Game
from kfdsl.engine.state.chance import ImpossibleDraw, Outcome
from kfdsl.engine.state.decks import left_in_deck
from kfdsl.engine.state.state import NOBODY
from kfdsl.engine.state.table import Table
from kfdsl.engine.state.zones import HIDDEN_TILES, ZONES, tiles_in
from kfdsl.engine.visibility import hide
from kfdsl.records.narration import ONLOOKER, Scene, narrate, play_scene
from kfdsl.records.record import Record, Remark
from kfdsl.runner.recording import RecordingRunner
from kfdsl.runner.runner import fresh_seed
from kfdsl.support.diagnostics import IllegalMove
from kfdsl.support.refusals import Refused
from kfdsl.support.spelling import listing

_TRIES_TO_DEAL = 20


class PendingUndo:
    """A wish to go back to before a move. Raises Refused if no consent could make that fair."""

    def __init__(self, runner: RecordingRunner, move: int, asker: int) -> None:
        self.move, self.asker = move, asker
        self.agreed: set[int] = set()
        self._runner, people, scenes = runner, runner.people, runner.scenes[move:]
        tables = [runner.game_after(step).table for step in range(move - 1, runner.steps + 1)]
        owners = {owner for viewer in people for owner in _owners_of_tiles_shown(tables, scenes, viewer)}
        if bots := [runner.game.names[seat] for seat in sorted(owners - {NOBODY, *people})]:
            raise Refused(
                f"hidden tiles of {listing(bots)} were shown since, so that move cannot be taken back"
            )
        face_down = _hidden_from(tables[0], ONLOOKER).get(NOBODY, set())
        is_turned_up = not face_down <= _hidden_from(tables[-1], ONLOOKER).get(NOBODY, set())
        self._luck: tuple[tuple[Outcome, ...], int] | None = None
        movers = {scene.seat for scene in scenes}
        start = runner.game_after(move - 1)
        owners |= {seat for seat in people if seat not in movers and _tells_of_screen(start, scenes, seat)}
        self.concerned = [seat for seat in people if seat in movers | owners]
        self.why = "What came to light since stays known." if owners - {NOBODY} else ""
        if is_turned_up or tables[0].chance.outcomes != tables[-1].chance.outcomes:
            afresh = _dealt_afresh(runner.record_after(move - 1), tables[0], face_down) if face_down else None
            if afresh is None and is_turned_up:
                raise Refused("what lay face down cannot be dealt afresh, so that move cannot be taken back")
            self._luck = afresh or tuple(tables[0].chance.outcomes), fresh_seed()
            self.concerned, self.why = (
                people,
                f"{self.why} What was drawn or turned up is drawn afresh.".strip(),
            )

    @property
    def waiting(self) -> list[int]:
        return [seat for seat in self.concerned if seat not in self.agreed]

    @property
    def earlier(self) -> Record:
        """The game to go on from. Remarks on the moments that are taken back go to the last that stays."""
        runner = self._runner
        record = runner.record_after(self.move - 1)
        remarks = tuple(
            kept._replace(taken_back=self._move_before(remark))
            for kept, remark in zip(record.remarks, runner.remarks, strict=True)
        )
        outcomes, seed = self._luck or (record.outcomes, record.seed)
        undone = runner.decision + 2 - self.move
        return replace(record, outcomes=outcomes, seed=seed, undone=undone, remarks=remarks)

    def _move_before(self, remark: Remark) -> str:
        """The move that a remark followed, as its writer was told it, if that is taken back."""
        if remark.taken_back or remark.after < self.move:
            return remark.taken_back
        game, scene = self._runner.game, self._runner.scenes[remark.after]
        lines = narrate(scene, game.table, remark.seat)
        return lines[0].text if lines else f"{game.names[scene.seat]} moves."


def _hidden_from(table: Table, viewer: int) -> dict[int, set[int]]:
    """The tiles in hidden zones that a viewer cannot see, by their owner."""
    seen = _in_sight(table, viewer)
    hidden: dict[int, set[int]] = {}
    for zone in HIDDEN_TILES:
        for owner, holder in enumerate(table.players) if zone.is_per_player else [(NOBODY, table)]:
            hidden.setdefault(owner, set()).update(set(getattr(holder, zone.attribute)) - seen)
    return hidden


def _in_sight(table: Table, viewer: int) -> set[int]:
    seen = hide(table, viewer)[0]
    return {tile for zone in ZONES for tile in tiles_in(seen, zone)}


def _owners_of_tiles_shown(tables: list[Table], scenes: list[Scene], viewer: int) -> set[int]:
    """Those who had hidden tiles at first, and of whose hidden tiles the viewer then saw one.

    One that they got meanwhile counts too if it is of the same deck, as which one it was is a secret.
    """
    tiles, at_first, owners = tables[0].rules.tiles, _hidden_from(tables[0], viewer), set()
    for (before, after), scene in zip(pairwise(tables), scenes, strict=True):
        shown = _in_sight(after, viewer) | {event.tile for event in scene.events if not event.secret}
        words = (scene.notation(viewer) or "").split()
        shown |= {before.rules.tile_ids[word] for word in words if word in before.rules.tile_ids}
        for owner, hidden in _hidden_from(before, viewer).items():
            if {tiles[tile].deck for tile in hidden & shown} & {tiles[tile].deck for tile in at_first[owner]}:
                owners.add(owner)
    return owners


def _tells_of_screen(start: Game, scenes: list[Scene], seat: int) -> bool:
    """Whether the moves would have gone otherwise, had all of a family behind a screen been of one kind."""
    told = [narrate(scene, start.table, ONLOOKER) for scene in scenes]
    hidden = hide(start.table, ONLOOKER)[1][seat].pieces
    for family, kinds in start.rules.pieces.screened_families:
        for only in kinds if hidden.get(family) else ():
            game = start.copy()
            for kind in kinds:
                game.table.players[seat].screen[kind] = hidden[family] if kind == only else 0
            try:
                if told != [
                    narrate(play_scene(game, str(each.move)), game.table, ONLOOKER) for each in scenes
                ]:
                    return True
            except (IllegalMove, ImpossibleDraw):
                return True
            if not hide(game.table, ONLOOKER)[1][seat].pieces:  # the screen was lifted
                return True
    return False


def _dealt_afresh(record: Record, table: Table, face_down: set[int]) -> tuple[Outcome, ...] | None:
    """The draws that led to a table, with others for what lies face down. None if the pile has no others."""
    dice, tiles, drawn = random.Random(fresh_seed()), table.rules.tiles, table.chance.outcomes
    places = {outcome.drawn: place for place, outcome in enumerate(drawn) if outcome.of == "tile"}
    for _ in range(_TRIES_TO_DEAL):
        for deck in sorted({tiles[tile].deck for tile in face_down}):
            old = [tile for tile in sorted(face_down) if tiles[tile].deck == deck]
            pile = old + [dice.choice(faces) for faces in left_in_deck(table, deck)]
            if len(pile) == 1:
                return None
            for tile, other in zip(old, dice.sample(pile, len(old)), strict=True):
                drawn[places[tile]] = Outcome("tile", other)
        with suppress(ImpossibleDraw):  # as it was among the discards then
            replace(record, outcomes=tuple(drawn)).game()
            return tuple(drawn)
    return None
