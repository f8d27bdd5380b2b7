"""The workshop and the table in a browser."""
