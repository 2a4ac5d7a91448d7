#include "analysis/race.h"

#include <gtest/gtest.h>

#include <cmath>
#include <string>

#include "core/error.h"
#include "support.h"

namespace fogwalk {
namespace {

using testing::difference;
using testing::json;

/// `runs` are lists of options without their braces.
Value setup(const std::string& objective, std::initializer_list<std::string> runs) {
  Value list = Value::list();
  for (const std::string& run : runs) {
    list.push(
        json(join({R"({"objective": )", objective, R"(, "options": {"seed": 1, )", run, "}}"})));
  }
  Value result =
      json(R"({"scoresBest": false, "curvature": true, "keepsPoints": false, "dissects": false})");
  return result.set("zooms", true).set("objective", json(objective)).set("runs", list);
}

Value run_of(Race& race, size_t index = 0) { return race.view()["runs"].items()[index]; }

TEST(Race, KeepsRunnersOfUnlikeSizesOnOneClock) {
  Race race(setup(R"("rosenbrock")", {R"("populationSize": 4)", R"("populationSize": 10)"}));
  for (const int clock : {4, 8, 10, 12, 16, 20, 24}) {
    race.step();
    EXPECT_EQ(race.view()["clock"].number(), clock);
    EXPECT_EQ(run_of(race, 0)["evaluations"].number(), clock - clock % 4);
    EXPECT_EQ(run_of(race, 1)["evaluations"].number(), clock - clock % 10);
  }
}

TEST(Race, ReplaysANoisyRunFromACheckpointExactly) {
  Race race(setup(R"({"name": "sphere", "noise": 1})", {R"("sigma": 1)", R"("method": "cem")"}));
  const auto advance = [&] {
    for (int step = 0; step < 30; ++step) race.step();
  };
  advance();
  const Value checkpoint = race.save();
  advance();
  const Value first = race.view();
  race.restore(checkpoint);
  advance();
  for (size_t index = 0; index < 2; ++index) {
    for (const char* list : {"mean", "values"}) {
      EXPECT_EQ(run_of(race, index)[list].numbers(), first["runs"].items()[index][list].numbers());
    }
  }
}

TEST(Shape, MeasuresACloudThatFitsAValley) {
  // The inverse of the Hessian [[101, 99], [99, 101]].
  Picture picture;
  picture.mean = Vector::Zero(2);
  picture.sigma = 2;
  picture.covariance = json("[[101, -99], [-99, 101]]").matrix() / 400;
  const Shape shape(picture);
  EXPECT_NEAR(shape.axis_ratio(), 10, 1e-12);
  EXPECT_NEAR(shape.angle(), 135, 1e-12);
  EXPECT_LT(difference(shape.root() * shape.root(), 4 * picture.covariance), 1e-12);

  const auto valley = make_objective("learning-rate-valley");
  EXPECT_NEAR(condition_as_seen(*valley, picture.mean, shape), 1, 1e-4);
  picture.covariance.setIdentity();
  EXPECT_NEAR(condition_as_seen(*valley, picture.mean, Shape(picture)), 100, 1e-2);
}

}  // namespace
}  // namespace fogwalk
