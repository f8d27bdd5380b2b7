"""Late moments of a game of all three expansions, and what would be wrong with their looks."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from kfdsl.records.save_file import SaveFile
from kfdsl.runner.recording import RecordingRunner, new_record
from tests.games import combined

PACKS = ("farmers", "merchants", "promos")
MOVES = Path(__file__).with_name("late_game.txt")  # of two greedy bots, kept so that the bots may change
COVERED = """() => {
    const box = (element) => element.getBoundingClientRect();
    const name = (element) => element.ariaLabel ?? element.className;
    const overlap = (a, b) =>
        Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
        Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    const chips = [...document.querySelectorAll(".lying :is(.heap, .gate, .attached, .stake)")];
    const faults = chips.flatMap((one, index) =>
        chips.slice(0, index).filter((other) => overlap(box(one), box(other)))
            .map((other) => `${name(one)} lies on ${name(other)}`));
    for (const group of document.querySelectorAll(".lying > :is(.holds, .workers, .attached, .herd)"))
        if (!overlap(box(group), box(group.parentElement))) faults.push(`${name(group)} has left its tile`);
    for (const target of document.querySelectorAll(".gate, .movable, .lit .face, .gap.fits")) {
        target.scrollIntoView({ block: "nearest", inline: "nearest" });
        const { x, y, width, height } = box(target);
        if (!target.contains(document.elementFromPoint(x + width / 2, y + height / 2)))
            faults.push(`${name(target)} cannot be pressed`);
    }
    return faults;
}"""


@cache
def whole_game():
    runner = RecordingRunner(new_record(combined(*PACKS), ["Ann", "Bob"], ["human"] * 2, 3, []))
    for move in MOVES.read_text().splitlines():
        runner.play(move)
    return runner


def save_before_last(folder, number, is_wanted):
    """Save the game as it was before the last move that is wanted, with a person in its maker's seat."""
    runner = whole_game()
    step = max(step for step, scene in enumerate(runner.scenes) if scene.move and is_wanted(scene.move.text))
    seats = tuple("human" if seat == runner.scenes[step].seat else "random" for seat in range(2))
    (folder / "all.saves").mkdir(exist_ok=True)
    (folder / "all.yaml").write_text(f"extends: [{', '.join(PACKS)}]\n")
    SaveFile(folder / "all.saves" / f"game-{number}.json").write(
        replace(runner.record_after(step - 1), seats=seats)
    )
    return folder / "all.yaml"


def is_field_choice(move):
    return move.startswith("choose") and "/" in move
