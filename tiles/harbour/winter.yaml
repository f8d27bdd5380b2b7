# Winter: what a harbour town is proud of.
tiles:
  fishmongers_guild:
    name: Fishmongers' guild
    deck: winter
    roads: [2]
    score: 6 per 2 fish and 1 skill at most 3 times

  admiralty:
    deck: winter
    roads: [4]
    score: table(count(tiles where quay or boat), 4, 7, 10, 14, 18)

  seamens_chapel:
    name: Seamen's chapel
    deck: winter
    roads: [1]
    score: 15 if count(workers) > best_rival(count(workers)) else 8

  promenade:
    deck: winter
    roads: [3, 6]
    score:
      - 2 * count(tiles where adjacent and not upgraded)
      - max(longest_loop(road), 4)

  merchants_hall:
    name: Merchants' hall
    deck: winter
    roads: [5]
    score:
      - 2 * count(tiles where produces(resources) and linked(road, here))
      - 2 * total(upgrade)

  almshouse:
    deck: winter
    roads: [6]
    note: It feeds the poor, and frowns on hoarded gold.
    score:
      - 10
      - -1 * count(gold)
      - 1 per fish if count(gold) = 0
