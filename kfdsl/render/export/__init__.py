"""Folders of pictures for other programs. Each format gives its files by their paths within the folder."""
