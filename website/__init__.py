"""The studio as static files: the same Python and the same page, run by Pyodide in the visitor's browser."""
