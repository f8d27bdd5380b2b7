unreadable-art:
  summary: a tile's picture is missing, or is not a picture
  severity: warning
  why: >-
    `art` is the path of a PNG, JPEG, WebP or GIF file, starting from the folder of the file that names it.
    The game plays without it, but `print` and `show --svg` refuse that tile.
  wrong: |
    extends: base
    change:
      well: {art: no_such_picture.png}
  right: |
    extends: base
    change:
      well: {score: 4}

unreadable-font:
  summary: the pack's font is missing, or is not a font
  severity: warning
  why: >-
    `font` is the path of a .ttf, .otf or .ttc file, starting from the folder of the file that names it. It is
    not the name of a font on your computer. The game plays without it, but no picture is printed or exported.
  wrong: |
    extends: base
    font: Arial
  right: |
    extends: base

unknown-icon:
  summary: no icon has this name
  severity: warning
  why: >-
    The piece, family or deck is drawn as a plain shape instead. With no close name to suggest, the warning lists
    every icon.
  wrong: |
    extends: base
    pieces:
      clay: {family: resource, count: 24, icon: brik}
  right: |
    extends: base
    pieces:
      clay: {family: resource, count: 24, icon: brick}

unprintable-letters:
  summary: a name or a note has letters that cannot be printed
  severity: warning
  why: >-
    The built-in typeface has Latin, Greek and Cyrillic letters. For any other, name a font of your own with
    `font`. A letter that neither has is a question mark in a PDF or a PNG. On the screen it is shown in the fonts
    of your own computer.
  wrong: |
    extends: base
    change:
      well: {name: 井戸}
  right: |
    extends: base
    change:
      well: {name: Ido}
