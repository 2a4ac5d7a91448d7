#include <gtest/gtest.h>

#include <cmath>

#include "control/drive.h"
#include "control/options.h"
#include "control/temperature.h"
#include "sampling/weights.h"
#include "support.h"

namespace fogwalk::control {
namespace {

using testing::difference;
using testing::json;
using testing::reference;

/// A controller whose noise is a reference case's.
class Replay final : public Controller {
 public:
  Replay(const Value& options, const Value& noise) : Controller(options), noise_(noise) {}

 private:
  void draw_noise(Matrix& block) override {
    const Index lanes = std::ssize(noise_.items());
    for (Index k = 0; k < lanes; ++k) {
      const Matrix sequence = noise_.items()[k].matrix();
      for (Index j = 0; j < sequence.rows(); ++j) block.row(j * lanes + k) = sequence.row(j);
    }
  }

  Value noise_;
};

Value point_mass_formulas(double constant_cost) {
  Value model = json(R"j({"state": ["x", "y", "vx", "vy"], "controls": ["ax", "ay"],
                         "dynamics": ["vx", "vy", "ax", "ay"]})j");
  Value costs = json(R"j({"speed": "0.1 (vx^2 + vy^2)"})j");
  return model.set("costs", costs.set("offset", Value(std::to_string(constant_cost))));
}

/// `offset` is the part of each reference cost that the model leaves out.
void expect_replay(const Value& given, const Value& model, double offset) {
  SCOPED_TRACE(given["name"].text());
  Value options = json(R"({"obstacles": []})");
  options.set("model", model).set("goal", given["goal"]).set("dt", given["dt"]);
  options.set("samples", given["K"]).set("horizon", given["T"]);
  options.set("temperature", given["lambda"]).set("noiseCovariance", given["Sigma"]);
  options.set("limit", given["u_max"].is(Value::Kind::null) ? Value(kInfinity) : given["u_max"]);
  Replay controller(options, given["noise"]);
  const auto expect = [&](const Matrix& actual, const char* name) {
    const Value& expected = given[name];
    const Matrix numbers = expected.items().empty() ? Matrix(expected.vector()) : expected.matrix();
    EXPECT_LT(difference(actual, numbers), 1e-9) << name;
  };

  controller.nominal() = given["U"].matrix();
  controller.decide(given["x0"].vector());
  expect(controller.rollouts().costs().array() + offset, "state_costs");

  controller.update(Value::record().set("gamma", given["lambda"]));
  controller.nominal() = given["U"].matrix();
  const Decision& decision = controller.decide(given["x0"].vector());
  expect(controller.rollouts().costs().array() + offset, "total_costs");
  expect(controller.weights(), "weights");
  expect(controller.solution(), "U_new");
  expect(decision.action, "action");
  expect(controller.nominal(), "U_shifted");
  EXPECT_NEAR(decision.effective_samples, given["effective_sample_size"].number(), 1e-9);
}

TEST(Control, ReplaysPytorchMppi) {
  const Value data = reference("mppi.json");
  ASSERT_EQ(data["cases"].items().size(), 4);
  for (const Value& given : data["cases"].items()) {
    const double offset = given["cost_offset"].number();
    expect_replay(given, "point-mass", offset * given["T"].number());
    expect_replay(given, point_mass_formulas(offset / given["dt"].number()), 0);
  }
}

/// Sums over 16 closed-loop runs, and means for `cost` and `effective_samples`.
struct Runs {
  double cost = 0;
  double effective_samples = 0;
  int collided = 0;
  int reached = 0;
  int inside_at_end = 0;
};

Runs drive(Value options) {
  constexpr int kRuns = 16;
  Runs runs;
  for (int seed = 1; seed <= kRuns; ++seed) {
    Drive run(options.set("seed", seed));
    while (!run.finished()) run.step();
    const bool clean = run.totals().collisions == 0;
    runs.cost += run.totals().cost / kRuns;
    runs.effective_samples += run.totals().effective_samples / kRuns;
    runs.collided += !clean;
    runs.reached += clean && run.totals().arrived;
    runs.inside_at_end += clean && run.at_goal();
  }
  return runs;
}

void expect_within(double actual, const Value& band, const char* what) {
  EXPECT_GE(actual, band.numbers()[0]) << what;
  EXPECT_LE(actual, band.numbers()[1]) << what;
}

TEST(Control, PointMassMeetsTheTutorialsBands) {
  const Value data = reference("tutorial-figures.json");
  int rows = 0;
  int collided = 0;
  for (const Value& figure : data["figures"].items()) {
    if (figure["id"].text() != "mppi-point-mass") continue;
    for (const Value& row : figure["reproduced"].items()) {
      SCOPED_TRACE(rows++);
      Value options = Value::record().set("samples", row["K"]).set("gamma", row["gamma"]);
      if (const Value* lambda = row.find("lambda")) {
        options.set("temperature", *lambda);
      } else {
        options.set("weighting", row["weighting"].text() == "elite mean" ? "cem" : "best");
      }
      const Runs runs = drive(options);
      expect_within(runs.cost, row["J"]["accept_mean_of_16"], "J");
      expect_within(runs.effective_samples, row["K_eff"]["accept_mean_of_16"], "K_eff");
      expect_within(runs.reached, row["reached_at_any_step"]["accept_count_of"]["16"], "reached");
      expect_within(runs.inside_at_end, row["inside_at_last_step"]["accept_count_of"]["16"], "end");
      if (row["K"].number() >= 64) collided += runs.collided;
    }
  }
  EXPECT_EQ(rows, 19);
  EXPECT_LE(collided, 1);
}

TEST(Control, DefaultTemperatureReachesTheGoalCheaplyWithoutCollision) {
  const Runs runs = drive(Value::record());
  EXPECT_LE(runs.cost, 18);
  EXPECT_EQ(runs.reached, 16);
  EXPECT_NEAR(runs.effective_samples, 8, 0.16);
}

TEST(Control, CarArrivesAndPendulumStaysUp) {
  for (const char* model : {"car", "pendulum"}) {
    EXPECT_EQ(drive(Value::record().set("model", model)).inside_at_end, 16) << model;
  }
}

TEST(Control, IcemReachesTheCostOfCemWithHalfTheSamples) {
  for (const char* model : {"point-mass", "car", "pendulum"}) {
    for (const int samples : {128, 256}) {
      Value options = Value::record().set("model", model);
      const Runs cem = drive(options.set("weighting", "cem").set("samples", samples));
      const Runs icem = drive(options.set("weighting", "icem").set("samples", samples / 2));
      EXPECT_LT(icem.cost, cem.cost) << model << samples;
      EXPECT_EQ(icem.collided, 0);
    }
  }
}

/// The second moments of many noise sequences, each flattened with the controls first.
Matrix noise_moments(const std::string& given, Index horizon) {
  constexpr int kBlocks = 400;
  const Options options(json(given), kControllerOptions);
  Noise noise(options, Task(options), horizon, 0);
  Random random(1);
  Matrix block(2 * kBlockLanes, horizon);
  Matrix moments = Matrix::Zero(2 * horizon, 2 * horizon);
  for (int i = 0; i < kBlocks; ++i) {
    noise.draw(random, block);
    const Matrix samples = block.reshaped(kBlockLanes, 2 * horizon);
    moments += samples.transpose().lazyProduct(samples) / (kBlocks * kBlockLanes);
  }
  return moments;
}

TEST(Control, NoiseHasTheCovarianceAskedFor) {
  const Matrix expected{{1.5, 0.6, 0, 0}, {0.6, 0.8, 0, 0}, {0, 0, 1.5, 0.6}, {0, 0, 0.6, 0.8}};
  const Matrix moments = noise_moments(R"({"noiseCovariance": [[1.5, 0.6], [0.6, 0.8]]})", 2);
  EXPECT_LT(difference(moments, expected), 0.03);
}

TEST(Control, ColouredNoiseKeepsSigmaAndFollowsThePowerLaw) {
  for (const Index horizon : {8, 9}) {
    const Matrix moments = noise_moments(R"({"sigma": 1, "noiseExponent": 2})", horizon);
    const auto power = [&](int frequency) {
      double sum = 0;
      for (Index t = 0; t < horizon; ++t) {
        sum += moments(0, 2 * t) * std::cos(2 * M_PI * frequency * t / horizon);
      }
      return sum;
    };
    EXPECT_LT(difference(moments.diagonal(), Vector::Ones(2 * horizon)), 0.03);
    EXPECT_NEAR(power(1) / power(2), 4, 0.3);
    EXPECT_NEAR(power(1) / power(3), 9, 1);
  }
}

TEST(Control, TemperatureIsFoundFromAnyGuessAndPastOutliers) {
  Vector costs(1000);
  Random(1).fill_normal(costs);
  costs.head(3) << 1e200, kInfinity, 1e30;
  Vector weights;
  for (const double guess : {0.0, 1e-290, 1e-3, 1.0, 1e290}) {
    for (const double target : {4, 31, 250}) {
      solve_temperature(costs, target, guess, weights);
      EXPECT_NEAR(1 / weights.squaredNorm(), target, 0.021 * target) << guess;
    }
  }
}

TEST(Control, ExponentialWeightsMatchTheMathsLibrary) {
  const Vector costs = Vector::LinSpaced(1001, 0, 290);
  Vector weights;
  exponential_weights(costs, 1, weights);
  for (Index i = 0; i < costs.size(); ++i) {
    ASSERT_NEAR(weights[i] / weights[0] / std::exp(-costs[i]), 1, 1e-13) << costs[i];
  }
}

TEST(Control, RestoredDriveContinuesBitForBit) {
  const Value tuned = json(R"({"goal": [4.6, 0]})").set("model", point_mass_formulas(0));
  for (Value options : {Value::record(), json(R"({"weighting": "icem"})"), tuned}) {
    options.set("samples", 50);
    Drive original(options);
    for (int i = 0; i < 10; ++i) original.step();
    Drive restored(options);
    restored.restore(original.save());
    for (int i = 0; i < 10; ++i) {
      original.step();
      restored.step();
    }
    EXPECT_EQ(restored.summary()["state"].numbers(), original.summary()["state"].numbers());
    EXPECT_EQ(restored.totals().cost, original.totals().cost);
  }
}

}  // namespace
}  // namespace fogwalk::control
