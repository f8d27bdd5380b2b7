# Winners of these pick their boats first, in this order. The last one in play carries the marker.
tiles:
  turn_order_1:
    deck: turn_order
    roads: [1]
    score: count(tiles where adjacent)

  turn_order_2:
    deck: turn_order
    players: [3, 4, 5, 6]
    roads: [1, 4]
    score: count(tiles where adjacent)

  turn_order_3:
    deck: turn_order
    players: [4, 5, 6]
    roads: [1, 3, 5]
    score: count(tiles where adjacent)

  turn_order_4:
    deck: turn_order
    players: [5, 6]
    roads: [2, 3, 5, 6]
    score: count(tiles where adjacent)
