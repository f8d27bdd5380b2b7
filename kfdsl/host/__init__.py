"""Tables for people who are somewhere else.

The studio's table page is served over HTTP, which gives out nothing secret. All else goes through one
WebSocket for each open page, whose first message is the key from a link.
"""
