# Reading a spreadsheet of tiles.
unreadable-sheet:
  summary: a file cannot be read as a table of tiles
  why: >
    kfdsl imports CSV and .xlsx files. They need a row of headers, which are the keys of a tile, and one of them
    must be id or name. In a CSV file, a cell with a comma in it needs quotes, or the cells after it would stand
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
    A column whose header is no key of a tile is skipped, and so is a sheet that is hidden or has no headers. An
    empty cell leaves its value as it is. You are told, in case you meant them to count. A column whose header
    starts with x- is skipped without a word.
  beside:
    - {name: wrong.csv, text: "id,deck,roads,points\nstatue,autumn,1,4"}
    - {name: right.csv, text: "id,deck,roads,score\nstatue,autumn,1,4"}
  command: kfdsl import wrong.csv --pack mine
  right_command: kfdsl import right.csv --pack mine
