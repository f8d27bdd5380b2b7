"""Plays the games of a study, here or on a cluster."""
