// LM-MA-ES (Loshchilov, Glasmachers and Beyer, 2019; arXiv 1705.06693). In place of a matrix it
// keeps about 3 ln n evolution paths of ever longer memory, and stretches each sample along them.
#include "optimizers/limited_memory.h"

#include <algorithm>
#include <cmath>

#include "core/algebra.h"
#include "core/error.h"
#include "optimizers/cmaes_parameters.h"
#include "sampling/weights.h"

namespace fogwalk {
namespace {

class LimitedMemory final : public Method {
 public:
  explicit LimitedMemory(const Setup& setup)
      : random_(setup.random),
        n_(setup.dimension()),
        size_(setup.population_size),
        horizon_(std::max(n_, 4 * size_)),
        cloud_(setup.start, setup.scale, Cloud::Form::diagonal),
        mean_normal_(setup.start) {
    require_population(setup, 2);
    for (const Option* option :
         {&kActive, &kC1, &kCMu, &kCC, &kCSigma, &kDSigma, &kDecomposition}) {
      if (setup.options.has(*option)) {
        fail({option->name, " has no effect with covariance: \"limited\"; leave it out"});
      }
    }
    weights_ = parent_weights(size_);
    mu_eff_ = 1 / dot(weights_.data(), weights_.data(), weights_.size());
    reshape(normals_, n_, size_);
    steps_ = normals_;
    reshape(path_sigma_, n_, 1);
    reshape(paths_, n_, default_population_size(n_));
  }

  void ask(Matrix& points) override {
    random_.fill_normal(normals_);
    copy(steps_.data(), normals_.data(), n_ * size_);
    for (Index j = 0; j < size_; ++j) stretch(&steps_(0, j));
    cloud_.place(steps_, points);
  }

  void tell(const Batch& batch) override {
    for (const Index j : batch.foreign) adopt(&batch.points(0, j), &normals_(0, j));
    rank(batch.values, ranking_, weights_.size());
    double* mean = mean_normal_.data();
    std::fill_n(mean, n_, 0);
    for (Index place = 0; place < weights_.size(); ++place) {
      add_scaled(mean, weights_[place], &normals_(0, ranking_[place]), n_);
    }
    mean_step_ = mean_normal_;
    stretch(mean_step_.data());
    cloud_.move(mean_step_);

    double rate = size_ / horizon_;
    const double c_sigma = 2 * rate;
    for (Index k = 0; k < paths_.cols(); ++k, rate /= 4) follow(&paths_(0, k), rate);
    in_use_ = std::min(in_use_ + 1, paths_.cols());
    follow(path_sigma_.data(), c_sigma);
    const double change = c_sigma / 2 * (dot(path_sigma_.data(), path_sigma_.data(), n_) / n_ - 1);
    // On an endless slope the stretch grows along with σ, and their product must stay finite.
    const double reach = cloud_.sigma() * std::sqrt(dot(mean_step_.data(), mean_step_.data(), n_));
    cloud_.scale_sigma(std::min(std::exp(std::min(change, 2.0)), kLargestSpread / reach));
  }

  void scale_sigma(double factor) override { cloud_.scale_sigma(factor); }

  /// From the last samples, since the variances themselves would cost n² to work out.
  void measure(Vector& spread) const override {
    cloud_.measure(spread);
    const double* steps = steps_.data();
    for (Index i = 0; i < n_; ++i) {
      double sum = 0;
      for (Index k = i; k < n_ * size_; k += n_) sum += steps[k] * steps[k];
      spread[i] *= std::sqrt(sum / size_);
    }
  }

  void describe(Picture& picture, bool full) const override {
    describe_cloud(cloud_, picture, false);
    if (!full) return;
    spread_weights(weights_, ranking_, picture.weights);
    if (n_ > kLargestSpelledOut) return;
    Matrix factor;
    reshape(factor, n_, n_);
    Vector column = mean_normal_;
    for (Index j = 0; j < n_; ++j) {
      for (Index i = 0; i < n_; ++i) column[i] = i == j ? 1 : 0;
      stretch(column.data());
      cloud_.colour(column, column);
      copy(&factor(0, j), column.data(), n_);
    }
    multiply(picture.covariance, factor, factor, {.transpose_right = true});
  }

  void fields(Archive& archive) override {
    constexpr Range kPathRange{.min = -1e6, .max = 1e6};
    archive.part("cloud", cloud_);
    archive.field("pathSigma", path_sigma_, kPathRange);
    archive.field("paths", paths_, kPathRange);
    archive.count("inUse", in_use_, paths_.cols());
    archive.field("normals", normals_, kPathRange);
    archive.field("steps", steps_, kModerate);
    archive.order("ranking", ranking_, size_);
  }

 private:
  /// d ← (1 − c) d + c m (mᵀd) for each path m in turn, with the scalings gathered into one.
  void stretch(double* step) const {
    double rate = 1 / horizon_;
    double scale = 1;
    for (Index k = 0; k < in_use_; ++k, rate /= 1.5) {
      const double* path = paths_.data() + k * n_;
      add_scaled(step, rate / (1 - rate) * dot(path, step, n_), path, n_);
      scale *= 1 - rate;
    }
    scale_by(step, scale, n_);
  }

  /// Undoes the stretches, for a point that was not asked.
  void adopt(const double* point, double* normal) const {
    cloud_.locate(point, normal);
    for (Index k = in_use_; k-- > 0;) {
      const double rate = std::pow(1.5, -k) / horizon_;
      const double* path = &paths_(0, k);
      const double along = rate * dot(path, normal, n_) / (1 - rate + rate * dot(path, path, n_));
      combine(normal, 1 / (1 - rate), normal, -along / (1 - rate), path, n_);
    }
    shorten_implausible(normal, n_);
  }

  void follow(double* path, double rate) const {
    combine(path, 1 - rate, path, std::sqrt(mu_eff_ * rate * (2 - rate)), mean_normal_.data(), n_);
  }

  Random& random_;
  const Index n_;
  const Index size_;
  /// The n of the paper's learning rates, which would pass 1 in few variables.
  const double horizon_;
  Vector weights_;
  double mu_eff_ = 0;
  /// The mean, σ and the variables' scales. Its shape never changes.
  Cloud cloud_;
  Matrix path_sigma_;
  Matrix paths_;
  Index in_use_ = 0;
  Matrix normals_, steps_;
  Ranking ranking_;
  Vector mean_normal_, mean_step_;
};

}  // namespace

std::unique_ptr<Method> create_limited_memory(const Setup& setup) {
  return std::make_unique<LimitedMemory>(setup);
}

}  // namespace fogwalk
