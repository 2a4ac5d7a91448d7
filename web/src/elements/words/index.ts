// Figures import their words from here, so that a bundle holds them side by side, where they
// compress far better.
export * from "./bayes.js";
export * from "./figure.js";
export * from "./mppi.js";
export * from "./search.js";
export * from "./study.js";
export * from "./treasure.js";
