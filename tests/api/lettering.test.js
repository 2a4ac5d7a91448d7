import assert from "node:assert/strict";
import { test } from "node:test";
import { importSource } from "./source.js";

const { Lettering } = await importSource("scene/lettering.ts");

const room = { left: 0, top: 0, width: 400, height: 200 };
const place = (lettering, dodge = true) =>
  lettering.place([200, 100], 60, 14, room, { offset: [7, 0], dodge });

test("a label moves clear of the one before it, if it may", () => {
  const lettering = new Lettering();
  const first = place(lettering);
  assert.ok(Math.abs(place(lettering).top - first.top) >= first.height);
  assert.deepEqual(place(lettering, false), first);
});

test("a label crosses to the side of its point where there is no line", () => {
  const lettering = new Lettering();
  lettering.avoid([
    [230, 0],
    [230, 200],
  ]);
  assert.equal(place(lettering).left, 200 - 7 - 60);
});
