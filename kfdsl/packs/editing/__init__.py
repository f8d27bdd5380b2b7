"""The one editor of packs. Forms, renaming and the import of sheets all change the text of a pack's files."""
