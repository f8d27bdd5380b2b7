"""The studio as static files: the same Python and the same page, run by Pyodide in the visitor's browser.

The page's requests go to a service worker, which passes them to `server.py` in a worker of one open tab.
`build.py` runs on the builder's computer, `bundle.py` in Pyodide under Node.js, and the rest in the browser.
"""
