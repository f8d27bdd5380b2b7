"""Reads a designer's own words, and gives the sentences of the language that they may mean."""
