"""After any run of edits, a text has the new values, and each comment is still with what it was written for.

A random tree is written in random styles. Each key and scalar in it is a word of its own, and a comment
names the word that it is about, so the check needs nothing from the editor.
"""

import copy
import re
from itertools import count

from hypothesis import given, settings
from hypothesis import strategies as st
from ruamel.yaml import YAML

from kfdsl.yamlio.editing.values import with_key, with_value, without

WORD = re.compile(r"\b[kv]\d+\b")
COMMENT = re.compile(r"# [a-z]+:\w+")


class Author:
    """Makes up trees, and writes them as people do."""

    def __init__(self, random):
        self.random = random
        self.numbers = count()
        self.anchors = []
        self.comments = []

    def key(self):
        return f"k{next(self.numbers)}"

    def scalar(self):
        """No two are alike enough to be taken for an edit of one another."""
        number = next(self.numbers)
        letters = chr(0x4E00 + number) * 6
        return f"v{number}" + self.random.choice(["-", " ", "\n", " # "]) + letters

    def tree(self, depth):
        kind, size = self.random.randrange(3) if depth else 0, self.random.randint(1, 3)
        if kind == 1:
            return [self.scalar() for _ in range(size)]
        return {self.key(): self.tree(depth - 1) for _ in range(size)} if kind else self.scalar()

    def comment(self, where, about, before):
        if self.random.random() < 0.5:
            return ""
        self.comments.append((where, WORD.search(about)[0]))
        return f"{before}# {where}:{WORD.search(about)[0].upper()}"

    def quoted(self, text):
        if re.search("[\n#]", text) or self.random.random() < 0.2:
            return '"{}"'.format(text.replace("\n", "\\n"))
        return text

    def block(self, tree, column):
        """The lines of a map or a list. A map's value may give way to an alias, in the tree too."""
        margin, text = "\n" + " " * column, ""
        for key, value in tree.items() if isinstance(tree, dict) else zip(tree, tree, strict=True):
            text += "\n" * (self.random.random() < 0.2) + self.comment("above", key, margin)
            text += margin + (f"{key}:" if isinstance(tree, dict) else "-")
            beside = self.comment("beside", key, "  ")
            if isinstance(tree, dict) and self.anchors and self.random.random() < 0.2:
                anchor, shared = self.random.choice(self.anchors)
                tree[key] = copy.deepcopy(shared)
                text += f" *{anchor}{beside}"
            elif self.random.random() < 0.2:
                anchor = f"a{next(self.numbers)}"
                text += f" &{anchor}{self.value(value, column, beside)}"
                self.anchors.append((anchor, value))
            else:
                text += self.value(value, column, beside)
        return text

    def value(self, value, column, beside):
        style = self.random.randrange(3)
        margin = "\n" + " " * (column + 2)
        if isinstance(value, str):
            if style:
                return f" {self.quoted(value)}{beside}"
            if "\n" in value or self.random.random() < 0.5:
                return f" |{beside}{margin}" + value.replace("\n", margin)
            return f" >-{beside}{margin}" + value.replace(" ", margin, 1)
        if style:
            return beside + self.block(
                value, column + self.random.choice([2, 4, 0 if type(value) is list else 2])
            )
        return f" {self.brackets(value, column + 2, beside)}"

    def brackets(self, tree, column, beside=""):
        if isinstance(tree, str):
            return self.quoted(tree)
        opening, closing = "{}" if isinstance(tree, dict) else "[]"
        pairs = tree.items() if isinstance(tree, dict) else zip(tree, tree, strict=True)
        rows = {
            key: f"{key}: " * isinstance(tree, dict) + self.brackets(value, column + 2)
            for key, value in pairs
        }
        if self.random.random() < 0.5 and "\n" not in "".join(rows.values()):
            return f"{opening}{', '.join(rows.values())}{closing}{beside}"
        margin = "\n" + " " * column
        lines = (
            f"{self.comment('above', key, margin)}{margin}{row},"
            + ("" if "\n" in row else self.comment("beside", key, " "))
            for key, row in rows.items()
        )
        return f"{opening}{beside}{''.join(lines)}{margin}{closing}"

    def edited(self, value):
        """A value as a designer might change it."""
        random, kind = self.random, self.random.randrange(4)
        if isinstance(value, str) and kind:
            return value + "!" if kind == 1 else random.sample([value, f"{self.scalar()} x"], 2)
        if isinstance(value, list) and value and kind == 1:
            return random.choice(value)
        if isinstance(value, list) and kind:
            items = random.sample(value, random.randint(0, len(value)))
            items = [item + "!" * random.randrange(2) for item in items]
            if len(items) == len(value):  # an item that took the place of another would count as its edit
                items.insert(random.randint(0, len(items)), self.scalar())
            return items
        if isinstance(value, dict) and kind:
            kept = {key: self.edited(inner) for key, inner in value.items() if random.random() < 0.7}
            return kept | {self.key(): self.tree(1)}
        return self.tree(2)


def paths_in(tree, path=()):
    for key, value in tree.items():
        yield (*path, key)
        if isinstance(value, dict):
            yield from paths_in(value, (*path, key))


def stripped(tree):
    if isinstance(tree, dict):
        return {key: stripped(value) for key, value in tree.items()}
    return [stripped(item) for item in tree] if isinstance(tree, list) else tree.strip()


def words_by_place(tree, path=()):
    """Each word with the keys above it, which tell it from its copies under aliases."""
    if isinstance(tree, str):
        return {(*path, WORD.search(tree)[0])}
    if isinstance(tree, list):
        return {place for item in tree for place in words_by_place(item, path)}
    return {place for key in tree for place in {(*path, key), *words_by_place(tree[key], (*path, key))}}


def words_at(text, where, word):
    """The words on the line that a comment is about."""
    lines = text.splitlines()
    (number,) = [at for at, line in enumerate(lines) if line.endswith(f"# {where}:{word.upper()}")]
    if where == "above":
        return next(filter(None, map(WORD.findall, lines[number + 1 :])))
    is_a_block_header = re.search("[|>]-? +#", lines[number])
    return WORD.findall(" ".join(lines[number : number + 1 + bool(is_a_block_header)]))


@settings(max_examples=90, derandomize=True, deadline=None)
@given(st.randoms(use_true_random=True), st.sampled_from(["\n", "\r\n"]))
def test_edits_give_the_new_values_and_keep_each_comment_with_its_owner(random, line_end):
    author = Author(random)
    tree = {author.key(): author.tree(2) for _ in range(3)}
    text = f"top:{author.block(tree, 2)}\n".replace("\n", line_end)
    places = words_by_place(tree)
    # An alias repeats words, and the comment is at the first place, which has the lowest keys.
    first_place = {place[-1]: place for place in sorted(places, key=lambda p: [-int(k[1:]) for k in p])}
    owners = {comment: first_place[comment[1]] for comment in author.comments}
    for _ in range(4):
        if not tree:
            break
        *parents, key = path = random.choice(list(paths_in(tree)))
        holder, before = tree, text
        for parent in parents:
            holder = holder[parent]
        kind = random.random()
        if kind < 0.2:
            del holder[key]
            text = without(text, ("top", *path))
        elif kind < 0.4:
            text = with_key(text, ("top", *path), f"{key}-renamed")
            holder[f"{key}-renamed"] = holder.pop(key)
            assert stripped(YAML(typ="safe", pure=True).load(text)) == {"top": tree}, text
            assert COMMENT.findall(text) == COMMENT.findall(before)
            text = with_key(text, ("top", *parents, f"{key}-renamed"), key)
            holder[key] = holder.pop(f"{key}-renamed")
            assert text == before or "*" in before
        elif kind < 0.6 and isinstance(holder[key], list):
            random.shuffle(holder[key])
            text = with_value(text, ("top", *path), holder[key])
            assert sorted(COMMENT.findall(text)) == sorted(COMMENT.findall(before))
        else:
            holder[key] = author.edited(holder[key])
            order = random.sample(range(300), 300)  # a new key may go anywhere in its map
            keys = [f"k{number}" for number in order]
            text = with_value(text, ("top", *path), holder[key], order=lambda _, keys=keys: keys)
        places = words_by_place(tree)

        assert stripped(YAML(typ="safe", pure=True).load(text)) == {"top": tree}, text
        assert set(re.findall(r"\r?\n", text)) == {line_end}
        owners = {comment: owner for comment, owner in owners.items() if owner in places}
        for comment, owner in owners.items():
            words = words_at(text, *comment)
            if owner[-1] not in words:
                # A comment after `key: scalar` follows the scalar when that becomes an item of a list.
                assert comment[0] == "beside" and words[0] in words_at(before, *comment), (comment, text)
                owners[comment] = (*owner, words[0])
