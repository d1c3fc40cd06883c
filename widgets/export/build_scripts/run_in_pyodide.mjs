// Runs a Python script in the very Pyodide that the export carries, with a folder at /job.

import { loadPyodide } from "npm:pyodide@314.0.8";

const [script, folder] = Deno.args;
// Without the columns of each instruction, bytecode is about a fifth smaller.
const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
if (script) {
  pyodide.mountNodeFS("/job", folder);
  try {
    pyodide.runPython(Deno.readTextFileSync(script));
  } catch (error) {
    console.error(error.message);
    Deno.exit(1);
  }
}
