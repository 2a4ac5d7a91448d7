import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { importSource } from "./source.js";

const { formatAttribute, parseAttribute } = await importSource("elements/figure/attributes.ts");
const { brief, fixed, significant } = await importSource("scene/format.ts");

const option = (type) => ({ name: "someName", type, choices: ["a", "b"] });
const parse = (type, text) => parseAttribute(option(type), text);
const seeded = { seed: 1, numRuns: 500 };

const number = fc.double({ noNaN: true }).map((value) => value + 0);
const list = fc.array(number, { minLength: 1 });
const values = {
  flag: fc.boolean(),
  integer: fc.maxSafeInteger(),
  number,
  choice: fc.constantFrom("a", "b"),
  text: fc.string(),
  numbers: fc.oneof(number, list),
  vector: list,
  matrix: fc.array(list),
  data: fc.array(fc.record({ x: fc.integer(), name: fc.string() }, { noNullPrototype: true })),
};

for (const [type, arbitrary] of Object.entries(values)) {
  test(`an attribute of type ${type} reads back as it was written`, () => {
    const property = fc.property(arbitrary, (value) =>
      assert.deepEqual(parse(type, formatAttribute(option(type), value)), value),
    );
    fc.assert(property, seeded);
  });
}

test("any text gives numbers or an error that names the attribute", () => {
  const text = fc.string({ unit: fc.constantFrom(..."0123.e-−+,; ()[]x") });
  const types = fc.constantFrom("integer", "number", "numbers", "vector", "matrix");
  const property = fc.property(types, text, (type, typed) => {
    let value;
    try {
      value = parse(type, typed);
    } catch ({ message }) {
      return /^some-name is ".*"; it must be /.test(message);
    }
    return [value].flat(2).every((entry) => typeof entry === "number" && !Number.isNaN(entry));
  });
  fc.assert(property, { ...seeded, numRuns: 5000 });
});

test("lists read as people type them", () => {
  for (const text of ["-1.2, 1", "−1.2,1", " -1.2  1 ", "(-1.2, 1)", "[ -12e-1 ,\n+1. ]"]) {
    assert.deepEqual(parse("vector", text), [-1.2, 1]);
  }
  for (const text of ["2, 1; 4, 3", "2 1;4 3;", "(2, 1), (4, 3)", "[[2,1],\n [4,3]]"]) {
    assert.deepEqual(parse("matrix", text), [
      [2, 1],
      [4, 3],
    ]);
  }
});

test("what only resembles a number is refused, and never read as another", () => {
  for (const text of ["", "0,5", "1 000", "0x10", "1e", "5px", "1/2", "NaN", "--1"]) {
    assert.throws(() => parse("number", text), /must be a number/);
  }
  for (const text of ["1,,2", "1 - 2", "(1, 2]"])
    assert.throws(() => parse("vector", text), /must be a list/);
  assert.throws(() => parse("integer", "2.5"), /whole number/);
  assert.throws(() => parse("data", "{x 1}"), /valid JSON$/);
  assert.throws(() => parse("data", "{'x': 1}"), /valid JSON, with double quotes/);
});

test("a record may be written as in JavaScript, and its texts stay as they are", () => {
  assert.deepEqual(parse("data", '[{ x: 2, "y": "a: \\", }", },]'), [{ x: 2, y: 'a: ", }' }]);
});

test("a choice is read whatever its case and hyphens", () => {
  const method = { name: "method", type: "choice", choices: ["cmaes", "nelder-mead"] };
  assert.deepEqual(
    ["CMA-ES", "Nelder–Mead", "nelder_mead"].map((text) => parseAttribute(method, text)),
    ["cmaes", "nelder-mead", "nelder-mead"],
  );
});

test("numbers are set as in a book", () => {
  assert.deepEqual(
    [-0.0123, 0.99996, 27000, -1.234e-5, 0, Infinity, null].map((value) => significant(value)),
    ["−0.0123", "1.00", "27,000", "−1.23×10⁻⁵", "0", "∞", "–"],
  );
  assert.deepEqual(
    [0.1 + 0.2, 100, 2000, 1e-6, -5e12, 1234.5].map((value) => brief(value)),
    ["0.3", "100", "2,000", "10⁻⁶", "−5×10¹²", "1234.5"],
  );
  assert.equal(fixed(-0.001), "0.00");
});
