"""The studio: a workshop and a table in the browser.

Every rule stays here on the server. The page in `static` draws the data that it is sent, and sends back
edits, and moves in the game's notation.

The routes are private to that page. A POST to a noun adds one, and a POST to a verb does it. A refusal is
`{message}`. What the commands' JSON also has goes by the same key here.
"""
