// Runs bundle.py in the site's own Python, with the libraries where the browser will have them.

import { pathToFileURL } from "node:url";

const parts = process.argv[2];
const { loadPyodide } = await import(pathToFileURL(`${parts}/pyodide/package/pyodide.mjs`));
const python = await loadPyodide();
python.mountNodeFS("/lib/python3.14/site-packages", `${parts}/python`);
python.mountNodeFS("/bundled", `${parts}/bundled`);
python.registerJsModule("browser", { cores: 1, fetchPackage: () => false });
await python.runPythonAsync("import website.replacements; from website.bundle import main; await main()").catch((error) => {
  console.error(error.message);
  process.exit(1);
});
