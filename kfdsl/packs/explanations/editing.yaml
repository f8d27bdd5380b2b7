# Changes that kfdsl makes to a file.
uneditable:
  summary: a file is written in a way that kfdsl cannot change for you
  why: >
    Before a change is saved, the new text is read back. If it would say anything other than what was asked for,
    the file is left as it was. Rare forms of YAML cause this, such as a key after a question mark. Make the
    change in a text editor, or write the key in the usual way.
  command: kfdsl new kiln --pack example.yaml
  wrong: |
    extends: base
    tiles:
      ? statue
      : {deck: autumn, roads: [1], score: 4}
  right: |
    extends: base
    tiles:
      statue: {deck: autumn, roads: [1], score: 4}
