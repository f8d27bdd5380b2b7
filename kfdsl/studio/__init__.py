"""The studio: a workshop and a table in the browser.

Every rule stays here on the server. The page in `static` draws the data that it is sent, and sends back
edits, and moves in the game's notation. Its routes are private to it.
"""
