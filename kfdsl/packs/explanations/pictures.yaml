unreadable-art:
  summary: a tile's picture is missing, or is not a picture
  why: >-
    `art` is the path of a PNG, JPEG, WebP or GIF file, starting from the folder of the file that names it.
  command: kfdsl print --pack example.yaml well
  wrong: |
    extends: base
    change:
      well: {art: no_such_picture.png}
  right: |
    extends: base
    change:
      well: {score: 4}
