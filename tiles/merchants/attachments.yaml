# Cabins come as cargo. An upgrade can buy an extension, and those of one colour differ only in their cost.
tiles:
  cabin:
    deck: cabin
    copies: 6
    fits: home
    ability: rule upgrade.extra += 1 here

  blue_extension_1: &blue
    deck: extension
    cost: 1 blue
    fits: upgraded and not has(extension)
    ability:
      - rule score.factor *= 2 here
      - rule use.colour = blue here
  blue_extension_2: {<<: *blue, cost: 1 iron}
  blue_extension_3: {<<: *blue, cost: 1 iron and 1 resource}
  blue_extension_4: {<<: *blue, cost: 1 worker}
  blue_extension_5: {<<: *blue, cost: 1 anvil}

  red_extension_1: &red
    deck: extension
    cost: 1 red
    fits: upgraded and not has(extension)
    ability:
      - rule score.factor *= 2 here
      - rule use.colour = red here
  red_extension_2: {<<: *red, cost: 1 wood}
  red_extension_3: {<<: *red, cost: 1 wood and 1 resource}
  red_extension_4: {<<: *red, cost: 1 worker}
  red_extension_5: {<<: *red, cost: 1 saw}

  yellow_extension_1: &yellow
    deck: extension
    cost: 1 yellow
    fits: upgraded and not has(extension)
    ability:
      - rule score.factor *= 2 here
      - rule use.colour = yellow here
  yellow_extension_2: {<<: *yellow, cost: 1 stone}
  yellow_extension_3: {<<: *yellow, cost: 1 stone and 1 resource}
  yellow_extension_4: {<<: *yellow, cost: 1 worker}
  yellow_extension_5: {<<: *yellow, cost: 1 pick}

  green_extension_1: &green
    deck: extension
    cost: 1 green
    fits: upgraded and not has(extension)
    ability:
      - rule score.factor *= 2 here
      - rule use.colour = green here
  green_extension_2: {<<: *green, cost: 1 gold}
  green_extension_3: {<<: *green, cost: 1 gold and 1 resource}
