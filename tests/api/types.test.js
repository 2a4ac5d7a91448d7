import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

const program = `import { minimize, study } from "fogwalk";
const x0 = [1, 2];
const pair = ([x, y]: [number, number]) => x * y;
await minimize(pair, { x0 });
await minimize(async ([x, y]: readonly [number, number]) => x * y, { x0 });
await minimize(([x, y]) => x * y, { x0 });
await minimize((x) => x.reverse()[0], { x0 });
await study({ objective: pair, runs: [{ x0 }] });
await study({ objective: (x) => x[0], runs: [{ x0 }] });
(await minimize("a + b")).variables satisfies readonly string[] | undefined;
// @ts-expect-error: a point holds numbers.
await minimize(([x]: [string]) => x.length, { x0 });
// @ts-expect-error: the objective gets one array.
await minimize((x: number, y: number) => x * y, { x0 });
`;

test("TypeScript takes an objective that declares its point as a tuple", (context) => {
  // Inside the package, where its own name resolves.
  const folder = mkdtempSync(join("build", "types-"));
  context.after(() => rmSync(folder, { recursive: true }));
  const file = join(folder, "program.ts");
  writeFileSync(file, program);
  const flags = [
    "--ignoreConfig",
    "--noEmit",
    "--strict",
    "--skipLibCheck",
    "--module",
    "nodenext",
  ];
  const { status, stdout } = spawnSync(
    process.execPath,
    ["node_modules/typescript/bin/tsc", ...flags, file],
    { encoding: "utf8" },
  );
  assert.deepEqual([stdout, status], ["", 0]);
});
