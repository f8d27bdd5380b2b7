# Winter: tiles that only score. They are dealt at set-up, and offered from the hand.
tiles:
  apothecary:
    deck: winter
    roads: [5]
    score: 3 per 5 workers

  craftsmans_guild:
    name: Craftsman's guild
    deck: winter
    roads: [5]
    score: 3 per blue and red and yellow

  jeweller:
    deck: winter
    roads: [3]
    score: 2 per gold

  key_guild:
    deck: winter
    roads: [2]
    score: 10 per 5 skills

  key_market:
    deck: winter
    roads: [6]
    score: 2 per green

  keythedral:
    deck: winter
    roads: [3]
    score: 12

  mercers_guild:
    name: Mercer's guild
    deck: winter
    roads: [4]
    score: 5 per iron and stone and wood

  scholar:
    deck: winter
    roads: [1]
    score: 3 per same skill

  scribes:
    deck: winter
    roads: [6]
    score: 10 per anvil and pick and saw

  village_hall:
    deck: winter
    roads: [1]
    score: 1 per same worker

  watermill:
    deck: winter
    roads: [2]
    score: 1 per same resource

  windmill:
    deck: winter
    roads: [4]
    score: 5 per 5 resources
