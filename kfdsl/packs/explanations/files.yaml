# Files that cannot be found, read or laid out as YAML.
unknown-pack:
  summary: the command names a pack that does not exist
  why: >
    A pack is a YAML file, a folder of them, or one of the packs that come with kfdsl. A path starts from the
    folder that you are in, and its .yaml may be left out.
  command: kfdsl check bsae
  right_command: kfdsl check base

unreadable-file:
  summary: a file cannot be opened
  why: It is missing, it is a link that leads nowhere, or you may not read it. The message says which.
  command: none
  wrong: my_pack/kiln.yaml is a link to a file that was moved.
  right: Make the link again, or delete it.

bad-pack-file:
  summary: a .kfpack file is damaged, or holds what a pack may not
  why: >
    It is a zip of YAML, pictures and fonts under plain paths, and extends only shipped packs and those inside it.
    So opening it runs no code, and reads and replaces nothing of yours.
  command: none
  wrong: harbour.kfpack holds ../notes.yaml or bot.py.
  right: Ask for one made by "kfdsl export pack".

unread-file:
  summary: a file in a folder pack looks like a part of it, but is not read
  severity: warning
  why: >
    A folder pack is the .yaml and .yml files directly in its folder. Subfolders and other files are not read, and
    some editors add .txt to a name unasked. A file or folder whose name starts with "__" gets no warning.
  command: none
  wrong: my_pack/summer/kiln.yaml, my_pack/oast.json or my_pack/byre.yaml.txt holds a tile.
  right: They are my_pack/kiln.yaml, my_pack/oast.yaml and my_pack/byre.yaml.

unwritable-file:
  summary: a file cannot be saved
  why: The file or its folder is read-only, or the disk is full. The file on the disk is as it was.
  command: none
  wrong: example.yaml is marked read-only, and you run kfdsl check --fix example.yaml.
  right: Allow writing to it, or work on a copy.

encoding:
  summary: a file is not plain Unicode text
  why: >
    kfdsl reads UTF-8 and UTF-16. In an old code page such as Windows-1250, one byte can mean several letters,
    and kfdsl does not guess. Save the file again as UTF-8. An invisible control character, which pasting can
    bring along, gets this code too, and so does a file of another kind, such as a zip archive or rich text.
  wrong: "extends: base\nname: Har\abour"
  right: "extends: base\nname: Harbour"

tab:
  summary: a line is indented with a tab
  why: Indentation says what belongs to what, and editors disagree on how wide a tab is. Use spaces.
  wrong: "extends: base\nchange:\n\twell: {score: 4}"
  right: "extends: base\nchange:\n  well: {score: 4}"

indentation:
  summary: a line does not line up with those around it
  why: Lines that belong together start in the same column, further in than the line that they belong to.
  wrong: |
    extends: base
    change:
      well:
        score: 4
       roads: [1, 4]
  right: |
    extends: base
    change:
      well:
        score: 4
        roads: [1, 4]

missing-space:
  summary: a colon has no space after it
  why: Without the space, the name and the value are read as one word. "kfdsl check --fix" adds it.
  wrong: |
    extends: base
    change:
      well: {score:4}
  right: |
    extends: base
    change:
      well: {score: 4}

needs-quotes:
  summary: a value has a sign that YAML reads as layout
  why: >
    A sentence never needs quotes on a line of its own. Other text does if it holds a colon and a space, or
    starts with a sign such as #, ! or @.
  wrong: |
    extends: base
    name: Keyflower: the harbour
  right: |
    extends: base
    name: "Keyflower: the harbour"

unclosed:
  summary: a bracket or a quote is never closed
  why: Each [, { and opening quote needs its partner. Until it comes, the lines below are read as part of the value.
  wrong: |
    extends: base
    remove: [well, inn
  right: |
    extends: base
    remove: [well, inn]

layout:
  summary: a line is not laid out as YAML
  why: 'A line is "name: value", or "- value" in a list. One file holds one pack.'
  wrong: |
    extends: base
    name My variant
    remove: [well]
  right: |
    extends: base
    name: My variant
    remove: [well]

comma-splits:
  summary: a comma inside [] or {} cuts a value in pieces
  why: Inside brackets a comma always starts the next value. Put the sentence in quotes, or on a line of its own.
  wrong: |
    extends: base
    change:
      well: {score: min(5, count(tiles))}
  right: |
    extends: base
    change:
      well:
        score: min(5, count(tiles))

duplicate-key:
  summary: one thing is written twice
  why: >
    Only one of the two could count. The files of a folder are read as one, so this holds across them too.
    Letter case and spaces do not make a name different.
  wrong: |
    extends: base
    change:
      well:
        score: 4
        score: 1 per stone
  right: |
    extends: base
    change:
      well:
        score:
          - 4
          - 1 per stone

empty-value:
  summary: a name has no value
  why: A value that was forgotten must not drop something by accident. To drop it on purpose, write null.
  wrong: |
    extends: base
    seasons:
      summer:
  right: |
    extends: base
    seasons:
      summer: null

unknown-anchor:
  summary: a * repeats a value that no & has marked
  why: '"&name" marks a value, and "*name" repeats it further down the same file.'
  wrong: |
    extends: base
    change:
      well: {roads: *straight}
      inn: {roads: &straight [1, 4]}
  right: |
    extends: base
    change:
      well: {roads: &straight [1, 4]}
      inn: {roads: *straight}

too-large:
  summary: something is past one of the limits
  why: >
    Sizes and depths have limits far above real use, so that a damaged file cannot hold up the computer.
    The message gives the limit.
  wrong: |
    extends: base
    note: [[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[ deep ]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]
  right: |
    extends: base
    note: deep

too-many-mistakes:
  summary: checking stopped early
  why: A file with hundreds of mistakes usually has one cause, or is no pack at all. Mend the first few, and check again.
  command: none
  wrong: Each of 300 tiles says "rods" for "roads".
  right: Replace the word throughout the file.
