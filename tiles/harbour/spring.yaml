# Spring: ways to catch fish. A quay has a waterfront, which must face water or stay open.
tiles:
  fishing_hut:
    deck: spring
    tags: [quay]
    copies: 2
    roads: [1, 2, 6]
    water: [4]
    use: produce catch fish
    upgraded:
      cost: 1 saw
      use: produce (catch + 1) fish
      score: 3

  fish_weir:
    deck: spring
    tags: [quay]
    roads: [1, 3, 5]
    water: [4]
    note: It fills by itself. Cart the fish away before a rival comes for them.
    ability: on season start do produce 2 fish here
    use: take all fish from here
    rules: {use.times: 1}
    upgraded:
      cost: 1 stone and 1 wood
      ability: on season start do produce 3 fish here
      score: 3

  herring_fleet:
    deck: spring
    tags: [quay]
    roads: [1, 2, 5, 6]
    water: [4]
    note: The shoals come in autumn.
    use: produce 4 fish if season is autumn else produce 1 fish
    upgraded:
      cost: 1 anvil
      use: produce 5 fish if season is autumn else produce 2 fish
      score: 3

  beachcomber:
    deck: spring
    roads: [1, 3, 4, 6]
    use: produce 2 random resources except gold
    upgraded:
      cost: 1 pick
      use: produce 2 any resources except gold
      score: 3

  ferry:
    deck: spring
    tags: [quay]
    roads: [1, 2, 3, 5]
    water: [4]
    use: transport 2 then upgrade 1
    rules: {transport.over: any}
    upgraded:
      cost: 1 fish and 1 wood
      use: transport 3 then upgrade 2
      ability: on rival use do gain 1 point
      score: 3

  sailors_rest:
    name: Sailors' rest
    deck: spring
    roads: [1, 2, 4, 5]
    use: produce 1 random worker then may (pay 1 fish then produce 1 random worker)
    upgraded:
      cost: 1 stone and 1 wood
      use: produce 1 random worker then may (pay 1 fish then produce 1 green)
      score: 3
