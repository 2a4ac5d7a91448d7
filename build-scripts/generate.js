// Turns the compiled core into the modules under web/src/generated.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { optionReference } from "./option-reference.js";
import { optionTypes } from "./option-types.js";
import { toolchain } from "./setup.js";
import { root } from "./shell.js";

const folder = join(root, "web", "src", "generated");

/**
 * Leaves an unchanged file alone, so that watchers stay quiet.
 * @param {string} name
 * @param {string} text
 */
function write(name, text) {
  const file = join(folder, name);
  if (!existsSync(file) || readFileSync(file, "utf8") !== text) writeFileSync(file, text);
}

/** The columns that the elements read. The manual and the tests have the rest in tables.json. */
const bundled = [
  "name",
  "title",
  "type",
  "help",
  "choices",
  "default",
  "options",
  "anyDimension",
  "keepsBounds",
];

/** @param {unknown} table */
function literal(table) {
  const replace = (/** @type {string} */ key, /** @type {unknown} */ value) => {
    if (/^[a-z]/.test(key) && !bundled.includes(key)) return undefined;
    return value === Infinity || value === -Infinity ? `#${value}#` : value;
  };
  return JSON.stringify(table, replace, 1).replace(/"#(-?Infinity)#"/g, "$1");
}

/**
 * The LZMA stream that web/src/wasm/unpack.ts reads, from the toolchain's liblzma.
 * @param {Buffer} bytes
 * @returns {string} base64
 */
function pack(bytes) {
  const script = `import lzma, sys
settings = dict(id=lzma.FILTER_LZMA1, preset=9 | lzma.PRESET_EXTREME, dict_size=1 << 20, lc=3, lp=0, pb=0)
sys.stdout.buffer.write(lzma.compress(sys.stdin.buffer.read(), lzma.FORMAT_RAW, filters=[settings]))`;
  const python = join(toolchain().prefix, "bin", "python");
  return execFileSync(python, ["-c", script], { input: bytes }).toString("base64");
}

/** @param {string} build the WebAssembly build folder */
export async function generate(build) {
  mkdirSync(folder, { recursive: true });
  const wasm = readFileSync(join(build, "core.wasm"));
  write(
    "bytes.ts",
    `export const coreSize = ${wasm.length};\nexport const packedCore: string = "${pack(wasm)}";\n`,
  );
  write("core.js", readFileSync(join(build, "core.mjs"), "utf8"));
  write("core.d.ts", readFileSync(join(build, "core.d.ts"), "utf8"));

  // Elements need the tables before the core has loaded, so they are exported as data.
  const { default: createModule } = await import(pathToFileURL(join(build, "tables.mjs")).href);
  const module = await createModule({ wasm: readFileSync(join(build, "tables.wasm")) });
  const tables = module.tables();
  const entries = Object.entries(tables);
  write(
    "tables.ts",
    entries.map(([name, rows]) => `export const ${name} = ${literal(rows)} as const;\n`).join(""),
  );
  write(
    "options.ts",
    optionTypes(entries.filter(([name]) => /(?<!^minimize)OptionTable$/.test(name))),
  );
  write("tables.json", JSON.stringify(tables));
  write("options.md", optionReference(tables));
}
