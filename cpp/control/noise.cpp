#include "control/noise.h"

#include <cmath>
#include <numbers>

#include "control/options.h"
#include "core/algebra.h"
#include "core/error.h"

namespace fogwalk::control {
namespace {

/// One row for each term of a real Fourier series, with power ∝ frequency^−exponent and a total
/// variance of 1 at each time. The constant term counts as half a wave of the lowest frequency.
Matrix power_law_waves(Index horizon, double exponent) {
  Matrix waves(horizon, horizon);
  const auto power = [&](Index row) {
    const Index frequency = (row + 1) / 2;
    const bool unpaired = row == 0 || 2 * frequency == horizon;
    return std::pow(std::max<Index>(frequency, 1), -exponent) / (unpaired ? 2 : 1);
  };
  double variance = power(0);
  for (Index row = 1; row < horizon; row += 2) variance += power(row);
  for (Index row = 0; row < horizon; ++row) {
    const Index frequency = (row + 1) / 2;
    const double amplitude = std::sqrt(power(row) / variance);
    const double lag = row > 0 && row % 2 == 0 ? 0.25 : 0;
    for (Index t = 0; t < horizon; ++t) {
      const double turns = static_cast<double>(frequency * t) / horizon - lag;
      waves(row, t) = amplitude * std::cos(2 * std::numbers::pi * turns);
    }
  }
  return waves;
}

}  // namespace

Noise::Noise(const Options& options, const Task& task, Index horizon, double default_exponent)
    : sigma_(options.numbers(kSigma, task.control_size(), 1, "controls")) {
  if (const Value* covariance = options.find(kNoiseCovariance)) {
    if (options.has(kSigma)) fail({"sigma and noiseCovariance are both given; give only one"});
    read_covariance(*covariance, sigma_.size());
  } else if (!options.has(kSigma)) {
    for (Index j = 0; j < sigma_.size(); ++j) {
      const double limit = task.half_range(j);
      if (task.model().sigma != nullptr) {
        // Noise far beyond a tighter limit would leave only its two ends to choose from.
        sigma_[j] = std::min(task.model().sigma[j], limit);
      } else if (limit <= kMaxMagnitude) {
        sigma_[j] = limit / 2;
      }
    }
  }
  const double exponent = options.number(kNoiseExponent, default_exponent);
  if (exponent > 0) waves_ = power_law_waves(horizon, exponent);
}

void Noise::read_covariance(const Value& given, Index size) {
  constexpr double kAsymmetry = 1e-9;
  const Matrix covariance = given.matrix();
  bool valid = covariance.rows() == size && covariance.cols() == size;
  correlation_.setZero(size, size);
  for (Index i = 0; valid && i < size; ++i) {
    sigma_[i] = std::sqrt(covariance(i, i));
    valid = covariance(i, i) >= 0;
    correlation_(i, i) = 1;
    for (Index j = 0; j < i; ++j) {
      const double scale = sigma_[i] * sigma_[j];
      valid = valid && std::abs(covariance(i, j) - covariance(j, i)) <= kAsymmetry * scale;
      if (covariance(i, j) != 0) correlation_(i, j) = covariance(i, j) / scale;
    }
  }
  if (!valid || !cholesky(correlation_)) {
    fail({"noiseCovariance is ", given.show(), "; it must be ", size, " by ", size,
          ", symmetric, and positive definite apart from rows of zeros"});
  }
}

void Noise::draw(Random& random, Matrix& block) {
  const Index size = sigma_.size();
  const Index lanes = block.rows() / size;
  const bool coloured = waves_.size() > 0;
  if (coloured) white_.resize(block.rows(), block.cols());
  Matrix& white = coloured ? white_ : block;

  float normals[kBlockLanes];
  for (Index t = 0; t < block.cols(); ++t) {
    double* rows = &white(0, t);
    for (Index j = 0; j < size; ++j) {
      random.fill_normal({normals, static_cast<size_t>(lanes)});
      widen(normals, sigma_[j], rows + j * lanes, lanes);
    }
    // From the last control up, so that each still finds the independent noise above it.
    for (Index j = correlation_.rows() - 1; j > 0; --j) {
      double* row = rows + j * lanes;
      scale_by(row, correlation_(j, j), lanes);
      for (Index k = 0; k < j; ++k) {
        if (correlation_(j, k) == 0) continue;
        add_scaled(row, correlation_(j, k) * sigma_[j] / sigma_[k], rows + k * lanes, lanes);
      }
    }
  }
  if (coloured) multiply(block, white_, waves_);
}

void Noise::apply_precision(double* controls) const {
  const auto divide_by_sigma = [&] {
    for (Index j = 0; j < sigma_.size(); ++j) {
      controls[j] = sigma_[j] > 1 / kMaxMagnitude ? controls[j] / sigma_[j] : 0;
    }
  };
  divide_by_sigma();
  solve_lower(correlation_, controls, correlation_.rows());
  solve_lower_transposed(correlation_, controls, correlation_.rows());
  divide_by_sigma();
}

}  // namespace fogwalk::control
