# Reading a spreadsheet of tiles.
unreadable-sheet:
  summary: a file cannot be read as a table of tiles
  why: >
    kfdsl imports CSV and .xlsx files. They need a row of headers, such as Name, Season and Action, and one
    of them must be for the tiles' names or ids. In a CSV file, a cell with a comma in it needs quotes, or the cells after it would stand
    in the wrong columns.
  beside:
    - {name: wrong.csv, text: "id,roads,deck\nstatue,1,3,autumn"}
    - {name: right.csv, text: "id,roads,deck\nstatue,1 3,autumn"}
  command: kfdsl import wrong.csv --pack mine
  right_command: kfdsl import right.csv --pack mine

unreadable-cell:
  summary: a cell holds something else than what was typed, or could mean two things
  why: >
    A spreadsheet makes a date of 1-3 or 1/3/5, and in many countries a fraction of 1,3. What you typed is then
    lost, and kfdsl does not guess at it. Format the column as Text, and type the cell again. A formula is read
    by the value that was saved with it, so one that has no value, or an error, is refused too.
  beside:
    - {name: wrong.csv, text: "id,deck,roads,score\nstatue,autumn,01/03/2005,4"}
    - {name: right.csv, text: "id,deck,roads,score\nstatue,autumn,1 3 5,4"}
  command: kfdsl import wrong.csv --pack mine
  right_command: kfdsl import right.csv --pack mine

unread-cells:
  summary: a part of a spreadsheet has no effect on the pack
  severity: warning
  why: >
    A column that is not about the game is skipped, and so is a sheet that is no list of tiles, a hidden row
    and whatever is struck through. An empty cell leaves its value as it is. You are told, in case you
    meant them to count. A column or a sheet whose name starts with x- is skipped without a word.
  beside:
    - {name: wrong.csv, text: "id,deck,roads,score,designer\nstatue,autumn,1,4,Ann"}
    - {name: right.csv, text: "id,deck,roads,score,x-designer\nstatue,autumn,1,4,Ann"}
  command: kfdsl import wrong.csv --pack mine
  right_command: kfdsl import right.csv --pack mine

unclear-column:
  summary: a column seems to be about the game, but it is not certain what it means
  why: >
    Its header is unknown or missing, or could mean several keys, or the column is hidden. Skipping it might lose
    a part of your tiles, and kfdsl does not guess. Reword the header, or say what it means: in the studio, or with
    --column HEADER=KEY. With --column HEADER=ignore it is left out.
  beside:
    - {name: wrong.csv, text: "Tile,Season,Roads,Bonus\nStatue,Autumn,1,4"}
  command: kfdsl import wrong.csv --pack mine
  right_command: kfdsl import wrong.csv --pack mine --column Bonus=score

sheet-conflict:
  summary: the sheet and the pack have both changed the same field
  why: >
    Only the cells that you changed since the sheet was exported, or last imported, count. Where the pack has
    changed the same field in another way, or has deleted the tile, one of the two edits would be lost.
  command: none
  wrong: You export a score of 4, make it 5 in the sheet and 6 in the pack, and import the sheet.
  right: Write the same in both, or import with --prefer sheet or --prefer pack.

inherited-tile:
  summary: a row looks like a new tile, but has the name of a tile in a parent
  why: >
    A row with the name of an existing tile changes that tile. If it also names a deck, you may have meant a new
    one. A column "id" says which: another id makes a new tile, whatever its name.
  beside:
    - {name: wrong.csv, text: "name,deck,roads,score\nWell,winter,1,4"}
    - {name: right.csv, text: "id,name,deck,roads,score\ndeep_well,Well,winter,1,4"}
  command: kfdsl import wrong.csv --pack mine
  right_command: kfdsl import right.csv --pack mine
