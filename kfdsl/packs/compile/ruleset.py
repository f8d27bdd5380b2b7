"""Merged content to a Ruleset."""

from collections.abc import Iterator
from dataclasses import replace

from kfdsl.language.canonical import canonical
from kfdsl.language.parsing.sentences import Sentences
from kfdsl.language.ruleset import Ruleset
from kfdsl.language.vocabulary import Vocabulary
from kfdsl.model.named_rules import SCREEN_OPEN
from kfdsl.packs.compile.declarations import Declarations, live
from kfdsl.packs.compile.schedule import ScheduleCompiler
from kfdsl.packs.compile.sentence_cache import SentenceCache
from kfdsl.packs.compile.tiles import TileCompiler, path_in_pack
from kfdsl.packs.files import Recency
from kfdsl.packs.models import Content
from kfdsl.packs.player_counts import PlayerCounts
from kfdsl.support.diagnostics import Diagnostic, LocatedText
from kfdsl.support.spelling import counted
from kfdsl.yamlio import limits
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.forms import missing_key

_USUAL_PLAYERS = PlayerCounts(frozenset(range(2, 7)))
_NEEDED = {
    ("roles", "home"): "name the deck that holds the homes",
    ("roles", "bidder"): "name the family of pieces that bids",
    ("setup",): 'list its steps, starting with "deal the homes"',
}


def vocabulary_of(content: Content, declared: Declarations) -> Vocabulary:
    vocabulary = declared.vocabulary()
    written = {name: text for name, text in content.rules.items() if name == "screen.open"}
    value = SentenceCache(vocabulary, Mistakes()).rules(written, on_tile=False).get(SCREEN_OPEN)
    return replace(vocabulary, open_screens=value is not None and canonical(value) == "true")


def compile_ruleset(
    content: Content, declared: Declarations, vocabulary: Vocabulary, mistakes: Mistakes
) -> Ruleset | None:
    """The content's Ruleset, still without a name. It is sound only if no error joins the mistakes."""
    phrases = SentenceCache(vocabulary, mistakes)
    phrases.refuse_too_many(_sentences_in(content))
    schedule = ScheduleCompiler(content, phrases, mistakes)
    player_counts = _player_counts(content, declared)
    tiles = TileCompiler(content, declared, phrases, mistakes, player_counts[-1]).tiles()
    rules = phrases.rules(content.rules, on_tile=False)
    rules |= {rule.index: value for rule, value in phrases.numbers(content.numbers, on_tile=False).items()}
    abilities = {
        str(id): phrases.one(Sentences.ability, text, False) for id, text in live(content.abilities).items()
    }
    score = {str(id): phrases.one(Sentences.score, text, False) for id, text in live(content.score).items()}
    setup, seasons = schedule.setup(), schedule.seasons(declared.seasons)
    tiebreak = phrases.several(Sentences.tiebreak, content.tiebreak)
    goals = phrases.several(Sentences.goal, content.goal)
    font = path_in_pack(content.font, "the font", "fonts/bold.ttf", mistakes)
    phrases.keep_shipped()
    if declared.roles is None:
        return None
    return Ruleset(
        name="",
        player_counts=player_counts,
        pieces=declared.pieces,
        params=declared.params,
        decks=tuple(declared.decks.values()),
        tags=declared.tags,
        tiles=tiles,
        roles=declared.roles,
        rules=rules,
        abilities={id: ability for id, ability in abilities.items() if ability is not None},
        score={id: line for id, line in score.items() if line is not None},
        setup=setup,
        seasons=seasons,
        tiebreak=tiebreak,
        goals=goals,
        numbers=tuple(declared.numbers.values()),
        font=font,
    )


def _sentences_in(content: Content) -> Iterator[LocatedText]:
    """The sentences of which a pack can hold very many."""
    for tile in live(content.tiles).values():
        for side in filter(None, (tile, tile.upgraded)):
            yield from filter(None, (side.use, *(side.score or ()), *(side.ability or ())))
    yield from (*live(content.abilities).values(), *live(content.score).values())


def _player_counts(content: Content, declared: Declarations) -> tuple[int, ...]:
    """The game's numbers of players, where "3+" goes as far as there are homes."""
    home = content.roles and content.roles.home
    homes = {id: form for id, form in live(content.tiles).items() if form.deck == home}
    for id in list(homes):
        if id in homes and (back := homes[id].other_face):
            homes.pop(back, None)
    most = sum(map(declared.copies, homes.values()))
    return (content.players or _USUAL_PLAYERS).up_to(min(most, limits.PLAYERS))


def missing_parts(content: Content) -> list[Diagnostic]:
    """An error for each thing that every game needs, and this one lacks."""
    source = content.source
    found = []
    for (*within, key), help in _NEEDED.items():
        table = source.map_at(*within)
        if not table.has(key):
            span = table.written[key].span if key in table else table.span
            found.append(missing_key(f'"{within[0]}"' if within else "a game", key, span, help))
    seasons = source.map_at("seasons")
    if not any(seasons.has(name) for name in seasons):
        span = [source.span, *(key.span for key in seasons.written.values())][-1]
        found.append(missing_key("a game", "seasons", span, "give it at least one season"))
    return found


def too_few_homes(ruleset: Ruleset, content: Content, recency: Recency) -> list[Diagnostic]:
    deck = ruleset.decks[ruleset.roles.home]
    homes = {players: len(ruleset.deck_contents[deck.index, players]) for players in ruleset.player_counts}
    players = next((players for players in homes if homes[players] < players), None)
    if players is None:
        return []
    source, tiles = content.source, content.source.map_at("tiles")
    causes = [source.written.get("players"), *(tiles.written[id] for id in tiles if not tiles.has(id))]
    causes += [source.map_at("roles").written["home"]]
    causes += [tiles.map_at(id).written.get(key) for id in tiles for key in ("players", "other_face", "deck")]
    span = max((cause.span for cause in causes if cause), key=recency)
    message = (
        f'a game of {players} needs {counted(players, "home")}, and the deck "{deck.id}" has {homes[players]}'
    )
    return [Diagnostic("too-few-homes", message, span, 'add homes, or list fewer counts under "players"')]
