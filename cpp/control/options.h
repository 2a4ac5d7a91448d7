#pragma once

#include "core/options.h"

namespace fogwalk::control {

inline constexpr Option kModel{
    .name = "model",
    .type = Option::data,
    .shape =
        R"("point-mass" | "car" | "pendulum" | { state: readonly string[]; )"
        R"(controls: readonly string[]; dynamics: readonly string[] | Record<string, string>; )"
        R"(costs?: Record<string, string> })",
    .automatic = "point-mass",
    .help = "A built-in, or dynamics and costs as formulas."};
inline constexpr Option kGoal{.name = "goal",
                              .type = Option::vector,
                              .range = kModerate,
                              .automatic = "the demo's",
                              .help = "Where to go, as [x, y]."};
inline constexpr Option kObstacles{.name = "obstacles",
                                   .type = Option::data,
                                   .shape = "readonly { x: number; y: number; radius: number }[]",
                                   .automatic = "the demo's",
                                   .help = "Discs to keep out of."};
inline constexpr Option kSamples{.name = "samples",
                                 .type = Option::integer,
                                 .range = {.min = 1, .max = 1e6},
                                 .fallback = 256,
                                 .help = "K, the number of rollouts in each step."};
inline constexpr Option kHorizon{.name = "horizon",
                                 .type = Option::integer,
                                 .range = {.min = 1, .max = 2000},
                                 .fallback = 25,
                                 .help = "T, the number of steps in a rollout."};
inline constexpr Option kTimeStep{.name = "dt",
                                  .type = Option::number,
                                  .range = kPositive,
                                  .automatic = "the model's",
                                  .help = "The length of a step, in seconds."};
inline constexpr Option kSigma{.name = "sigma",
                               .type = Option::numbers,
                               .range = kNonNegative,
                               .automatic = "a built-in's, else found while running",
                               .help = "The standard deviation of the noise on each control."};
inline constexpr Option kNoiseCovariance{.name = "noiseCovariance",
                                         .type = Option::matrix,
                                         .range = kModerate,
                                         .help = "The noise's covariance, in place of sigma."};
inline constexpr Option kNoiseExponent{.name = "noiseExponent",
                                       .type = Option::number,
                                       .range = {.min = 0, .max = 8},
                                       .automatic = "0, or 2 for icem",
                                       .help = "β: the noise's power falls as frequency^−β."};
inline constexpr Option kLimit{.name = "limit",
                               .type = Option::numbers,
                               .range = {.min = 0, .infinite = true},
                               .automatic = "the model's",
                               .help = "Each control stays between −limit and limit."};
inline constexpr Option kLower{.name = "lower",
                               .type = Option::numbers,
                               .range = kAnyNumber,
                               .automatic = "−limit",
                               .help = "The least value of each control."};
inline constexpr Option kUpper{.name = "upper",
                               .type = Option::numbers,
                               .range = kAnyNumber,
                               .automatic = "limit",
                               .help = "The greatest value of each control."};
inline constexpr Option kWeighting{.name = "weighting",
                                   .type = Option::choice,
                                   .shape = "mppi|cem|best|icem",
                                   .help = "How the rollouts' costs become weights."};
inline constexpr Option kEliteCount{.name = "eliteCount",
                                    .type = Option::integer,
                                    .range = {.min = 1, .max = 1e6},
                                    .automatic = "an eighth of the samples",
                                    .help = "How many rollouts cem and icem average."};
inline constexpr Option kTemperature{.name = "temperature",
                                     .type = Option::number,
                                     .range = kPositive,
                                     .automatic = "solved for K/32 effective samples",
                                     .help = "λ in mppi's weights exp(−cost / λ)."};
inline constexpr Option kGamma{.name = "gamma",
                               .type = Option::number,
                               .range = kNonNegative,
                               .fallback = 0,
                               .help = "γ, the weight of the control cost Σ uᵀ Σ⁻¹ ε."};

inline constexpr Option kStart{.name = "start",
                               .type = Option::vector,
                               .range = kModerate,
                               .automatic = "all zeros",
                               .help = "The state that the run starts from."};
inline constexpr Option kSteps{.name = "steps",
                               .type = Option::integer,
                               .range = {.min = 1, .max = 1e5},
                               .fallback = 80,
                               .help = "The length of the run."};

inline constexpr const Option* kAllOptions[] = {
    &kModel,    &kGoal,  &kObstacles,       &kSamples,       &kHorizon,
    &kTimeStep, &kSigma, &kNoiseCovariance, &kNoiseExponent, &kLimit,
    &kLower,    &kUpper, &kWeighting,       &kEliteCount,    &kTemperature,
    &kGamma,    &kSeed,  &kStart,           &kSteps};

/// A closed-loop run takes a controller's options, and also `start` and `steps`.
inline constexpr OptionTable kDriveOptions = kAllOptions;
inline constexpr OptionTable kControllerOptions = kDriveOptions.first(kDriveOptions.size() - 2);

}  // namespace fogwalk::control
