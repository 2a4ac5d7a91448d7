import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { importSource } from "./source.js";

test("the packed core unpacks to the bytes that the linker wrote", async () => {
  const { coreSize, packedCore } = await importSource("generated/bytes.ts");
  const { unpack } = await importSource("wasm/unpack.ts");
  assert.ok(readFileSync("build/wasm/core.wasm").equals(await unpack(atob(packedCore), coreSize)));
});
