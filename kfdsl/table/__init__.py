"""One game for people: seats, views, undo, remarks and the bots' turn, as plain calls."""
