#pragma once

#include "core/types.h"

/// Dense products and factors on one small SIMD kernel. In WebAssembly it is about twice as fast
/// as Eigen's products at these sizes, it knows which halves are zero, and it is a tenth of their
/// code. Eigen holds the numbers, and finishes the eigendecomposition.
namespace fogwalk {

/// What a product may skip, and how it joins what is there: out = keep out + scale left right.
struct Product {
  double keep = 0;
  double scale = 1;
  bool transpose_right = false;
  bool lower_left = false;   ///< `left` is zero above its diagonal.
  bool lower_right = false;  ///< `right` is zero above its diagonal.
  /// Only the lower triangle is wanted. Entries just above the diagonal may be written too.
  bool lower_out = false;
};

/// `out` is resized when `keep` is 0, and must not be one of the operands.
void multiply(Matrix& out, const Matrix& left, const Matrix& right, const Product& how = {});
void multiply(Vector& out, const Matrix& left, const Vector& right, const Product& how = {});
/// out ← Σ weights[j] × column j, over the first `count` columns.
void sum_columns(Vector& out, const Matrix& columns, const double* weights, Index count);

/// Replaces a symmetric matrix, of which only the lower triangle is read, by its Cholesky factor.
/// Returns false, leaving rubbish, if it is not positive definite.
[[nodiscard]] bool cholesky(Matrix& matrix);

/// x ← L⁻¹ x and x ← L⁻ᵀ x, for the `size` numbers at `x` and the leading corner of L.
void solve_lower(const Matrix& lower, double* x, Index size);
void solve_lower_transposed(const Matrix& lower, double* x, Index size);

/// Copies the lower triangle onto the upper one.
void symmetrize(Matrix& matrix);

/// Resizes a matrix and keeps the entries that still fit. New ones are zero.
void resize_keeping(Matrix& matrix, Index rows, Index columns);

double dot(const double* a, const double* b, Index size);
double squared_distance(const double* a, const double* b, Index size);
/// Quicker than `memcpy` and `memcmp` for a few numbers, which in WebAssembly leave the module.
void copy(double* out, const double* x, Index size);
bool equal(const double* x, const double* y, Index size);
/// y ← y + scale x.
void add_scaled(double* y, double scale, const double* x, Index size);
/// x ← scale x.
void scale_by(double* x, double scale, Index size);
/// out ← a x + b y. `out` may be `x` or `y`.
void combine(double* out, double a, const double* x, double b, const double* y, Index size);
/// out ← x y, element by element. `out` may be `x` or `y`.
void multiply_each(double* out, const double* x, const double* y, Index size);

/// Gives a matrix this shape, filled with zeros, unless it has the shape already.
void reshape(Matrix& matrix, Index rows, Index columns);

/// A symmetric matrix as axes diag(values) axesᵀ, with the largest value first.
struct Spectrum {
  Vector values;
  Matrix axes;
};

/// Reads only the lower triangle.
Spectrum spectrum(const Matrix& symmetric);

}  // namespace fogwalk
