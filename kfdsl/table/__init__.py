"""One game for people: seats, views, undo, remarks and the bots' turn.

It is plain calls, and knows nothing of sockets or threads. The studio and the host are its two doors.
"""
