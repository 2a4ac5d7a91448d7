// hot
#include "control/kernels.h"

#include "core/simd.h"

namespace fogwalk::control {
namespace {

using simd::Doubles;
using simd::Longs;

[[gnu::always_inline]] inline Doubles at(const double* address) {
  return simd::load<Doubles>(address);
}

/// Adds to the two numbers at `address`, and gives the sums.
[[gnu::always_inline]] inline Doubles add(double* address, Doubles change) {
  const Doubles sum = at(address) + change;
  simd::store(address, sum);
  return sum;
}

[[gnu::always_inline]] inline Doubles squared_length(Doubles x, Doubles y) { return x * x + y * y; }

}  // namespace

void widen(const float* in, double scale, double* out, Index lanes) {
  using Pair = float __attribute__((vector_size(8)));
  for (const float* end = in + lanes; in != end; in += 4, out += 4) {
    simd::store(out, __builtin_convertvector(simd::load<Pair>(in), Doubles) * scale);
    simd::store(out + 2, __builtin_convertvector(simd::load<Pair>(in + 2), Doubles) * scale);
  }
}

void perturb(double* noise, double mean, double lower, double upper, Index lanes) {
  const Doubles high = simd::splat<Doubles>(upper);
  const Doubles low = simd::splat<Doubles>(lower);
  for (const double* end = noise + lanes; noise != end; noise += 4) {
#pragma GCC unroll 2
    for (int i = 0; i < 4; i += 2) {
      Doubles control = at(noise + i) + mean;
      control = control < low ? low : control;
      simd::store(noise + i, high < control ? high : control);
    }
  }
}

void add_scene_costs(const Scene& scene, const double* x, const double* y, double* costs,
                     Index lanes) {
  const auto goal_x = simd::splat<Doubles>(scene.goal_x);
  const auto goal_y = simd::splat<Doubles>(scene.goal_y);
  const auto pull = simd::splat<Doubles>(scene.pull);
  const auto penalty = std::bit_cast<Longs>(simd::splat<Doubles>(scene.penalty));
  const std::span<const Disc> discs = scene.discs;
  double* penalties = costs + lanes;
  for (const double* end = x + lanes; x != end; x += 4, y += 4, costs += 4, penalties += 4) {
    const Doubles xs[] = {at(x), at(x + 2)};
    const Doubles ys[] = {at(y), at(y + 2)};
    Longs inside[2] = {};
    for (const Disc& disc : discs) {
      inside[0] |= squared_length(xs[0] - disc.x, ys[0] - disc.y) < disc.squared_radius;
      inside[1] |= squared_length(xs[1] - disc.x, ys[1] - disc.y) < disc.squared_radius;
    }
#pragma GCC unroll 2
    for (int j = 0; j < 2; ++j) {
      add(costs + 2 * j, squared_length(xs[j] - goal_x, ys[j] - goal_y) * pull);
      add(penalties + 2 * j, std::bit_cast<Doubles>(inside[j] & penalty));
    }
  }
}

void step_point_mass(const Batch& batch, double dt) {
  auto [n, state, controls, costs] = batch;
  for (const double* end = state + n; state != end; state += 4, controls += 4, costs += 4) {
#pragma GCC unroll 2
    for (int i = 0; i < 4; i += 2) {
      const Doubles vx = add(state + 2 * n + i, at(controls + i) * dt);
      const Doubles vy = add(state + 3 * n + i, at(controls + n + i) * dt);
      add(state + i, vx * dt);
      add(state + n + i, vy * dt);
      add(costs + i, squared_length(vx, vy) * (kSpeedWeight * dt));
    }
  }
}

}  // namespace fogwalk::control
