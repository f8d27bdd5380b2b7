uneditable:
  summary: A file is written in a way that kfdsl cannot change for you.
  why: >
    Before a change is saved, the new text is read back. If it would say anything other than what was asked for,
    the file is left as it was. Rare forms of YAML cause this, such as keys that start with a question mark.
    Make the change in a text editor.
  command: none
