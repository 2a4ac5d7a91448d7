// The classic script: it defines the elements, and its exports become `globalThis.Fogwalk`.
// The packed core comes first: amid the code it would spoil gzip's statistics, and cost 2 kB.
import "./generated/bytes.js";
import "./elements/index.js";

export * from "./api/index.js";
