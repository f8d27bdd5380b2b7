# LibreOffice 7.4 opened the exports of this pack (--changed), and saved them again as the from_* files.
extends: base
tiles:
  "007":
    name: =1+1
    deck: autumn
    roads: [1, 3, 5]
    score: ["-1", 2 per gold]
    note: "@home; =2+2, \"so\"\nsecond line"
  kiln:
    name: 1-3
    deck: summer
    roads: [1, 3]
    score: -2
    tags: [oven, hot]
    note: "'Tis Töpfer's 窯"
  statue: {name: "null", deck: autumn, roads: [2], score: 4, note: "TRUE"}
change:
  flipper: {cargo: {spring: 2 random workers}}
