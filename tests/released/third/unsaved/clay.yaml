extends: base
tiles:
  kiln: {deck: summer, use: produce 2 wood}
