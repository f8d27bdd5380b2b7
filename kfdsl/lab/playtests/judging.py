"""What the judge says of each tile under test. An answer takes many games, so it is kept on disk."""

from collections.abc import Callable
from typing import NamedTuple

from kfdsl.lab.executors.fingerprint import fingerprints
from kfdsl.lab.executors.work import Work
from kfdsl.lab.judge.peers import Comparison
from kfdsl.lab.playtests.findings import PackVersion, Playtests
from kfdsl.language.ruleset import Tile
from kfdsl.packs.tools.shipped_game import nearest_shipped_game
from kfdsl.support import disk_cache
from kfdsl.support.diagnostics import KfdslError
from kfdsl.support.refusals import message_of


class TileToJudge(NamedTuple):
    """A tile in a version of its pack, with as many players as that version's latest game had."""

    version: PackVersion
    tile: Tile
    players: int

    @property
    def key(self) -> tuple[str, ...]:
        code = str(fingerprints())
        return "judged", code, self.version.digest, self.tile.id, self.tile.name, str(self.players)

    def note_failure(self, error: KfdslError) -> None:
        self.version.judged[self.tile.id] = f"not measured, as its games failed: {message_of(error)}"


def recall_answers(playtests: Playtests) -> list[TileToJudge]:
    """Give the versions the answers that are kept, and list the tiles without one, the latest first."""
    unanswered = []
    for version in reversed(playtests.versions):
        rules, game = version.rules, version.files[-1].game
        assert game
        for id in (id for id in playtests.tested_tiles if id in rules.tile_ids):
            each = TileToJudge(version, rules.tiles[rules.tile_ids[id]], len(game.seats))
            if answer := disk_cache.recall(*each.key):
                version.judged[id] = answer
            else:
                unanswered.append(each)
    return unanswered


def judge(subject: TileToJudge, progress: Callable[[str, int], object]) -> Work[None]:
    """Measure one tile as `kfdsl judge` does, and give its version the answer."""
    from kfdsl.lab.judge import answers
    from kfdsl.lab.judge.judging import Judge

    version, tile, players = subject
    pack = Comparison(version.rules, nearest_shipped_game(version.rules))
    try:
        [found] = (yield from Judge(pack, players, progress=progress).work([tile], suggests=False)).tiles
    except KfdslError as error:
        subject.note_failure(error)
        return
    version.judged[tile.id] = f"{answers.headline(found)} {answers.reason(found)}"
    disk_cache.keep(version.judged[tile.id], *subject.key)
