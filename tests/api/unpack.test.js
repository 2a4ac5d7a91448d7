import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { importSource } from "./source.js";
import { tables } from "./support.js";

test("the packed core unpacks to what the linker wrote, less the options' help", async () => {
  const { coreSize, packedCore } = await importSource("generated/bytes.ts");
  const { unpack } = await importSource("wasm/unpack.ts");
  const linked = readFileSync("build/wasm/core.wasm");
  const unpacked = await unpack(atob(packedCore), coreSize);
  assert.equal(unpacked.length, linked.length);

  const differences = linked.map((byte, i) => (byte === unpacked[i] ? 0 : byte));
  const removed = differences.toString().match(/[^\0]+/g);
  const help = Object.values(tables).flatMap((rows) => rows.map((row) => row?.help));
  assert.ok(removed.length > 50);
  for (const text of removed) assert.ok(help.includes(text), text);
  assert.ok(unpacked.every((byte, i) => byte === 0 || byte === linked[i]));
});
