/** A short form of any value, for an error message. */
export function show(value: unknown): string {
  if (typeof value === "string") return `"${value.slice(0, 60)}${value[60] ? "…" : ""}"`;
  if (Array.isArray(value) || ArrayBuffer.isView(value)) {
    return `a list of length ${(value as unknown[]).length}`;
  }
  if (value === null || ["undefined", "number", "boolean"].includes(typeof value))
    return `${value}`;
  return `of type ${Object(value).constructor?.name ?? "Object"}`;
}

/** An error in the core's own form: the field, its value and the rule. */
export function refusal(field: string, value: unknown, rule: string): Error {
  return new Error(`${field} is ${show(value)}; it must be ${rule}`);
}

/** Refuses what is not a list of `length` numbers. */
export function checkNumbers(field: string, list: ArrayLike<unknown>, length: number): void {
  if (typeof list !== "object" || list?.length !== length) {
    throw refusal(field, list, `a list of ${length} numbers`);
  }
  for (let i = 0; i < length; i++) {
    if (typeof list[i] !== "number") throw refusal(`${field}[${i}]`, list[i], "a number");
  }
}

/** The error for an objective's value that is no number. */
export function wrongValue(value: unknown): Error {
  return refusal("the objective's value", value, "a number");
}
