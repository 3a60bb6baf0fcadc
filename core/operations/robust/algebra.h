#pragma once

#include <array>
#include <cmath>

#include "core/base/host_device.h"

// This algebra uses only + - * / and sqrt, which the CPU and the GPU round alike.
namespace ks::robust {

KS_HOST_DEVICE inline float squared(float value) {
  return value * value;
}

KS_HOST_DEVICE inline float lesser(float a, float b) {
  return a < b ? a : b;
}

KS_HOST_DEVICE inline float clamped(float value, float low, float high) {
  return lesser(value > low ? value : low, high);
}

struct Vector {
  float x = 0;
  float y = 0;

  KS_HOST_DEVICE Vector operator+(Vector other) const { return {x + other.x, y + other.y}; }
  KS_HOST_DEVICE Vector operator-(Vector other) const { return {x - other.x, y - other.y}; }
  KS_HOST_DEVICE Vector operator*(float factor) const { return {x * factor, y * factor}; }
  KS_HOST_DEVICE float dot(Vector other) const { return x * other.x + y * other.y; }
  KS_HOST_DEVICE float length_squared() const { return dot(*this); }
};

// A linear map, as the images of the two axes.
struct Matrix {
  Vector across{1, 0};
  Vector down{0, 1};

  KS_HOST_DEVICE Vector operator*(Vector v) const { return across * v.x + down * v.y; }
  KS_HOST_DEVICE Matrix operator*(const Matrix& other) const {
    return {*this * other.across, *this * other.down};
  }
  KS_HOST_DEVICE Matrix operator*(float factor) const { return {across * factor, down * factor}; }
  KS_HOST_DEVICE Matrix operator+(const Matrix& other) const {
    return {across + other.across, down + other.down};
  }
  KS_HOST_DEVICE float trace() const { return across.x + down.y; }
  KS_HOST_DEVICE float determinant() const { return across.x * down.y - across.y * down.x; }
  KS_HOST_DEVICE Matrix inverse() const {
    return Matrix{{down.y, -across.y}, {-down.x, across.x}} * (1 / determinant());
  }
};

KS_HOST_DEVICE inline Matrix blend(const Matrix& from, const Matrix& to, float share) {
  return from * (1 - share) + to * share;
}

// The covariance of an error that is as likely in any direction.
KS_HOST_DEVICE inline Matrix isotropic(float variance) {
  return Matrix{} * variance;
}

// The normal equations of a least-squares fit. Only the lower triangle is used.
template <int size>
struct NormalEquations {
  using Column = std::array<float, size>;
  std::array<Column, size> rows{};

  // Replaces the matrix by L and 1/D of L D L'. Returns false if the unknowns are not determined.
  KS_HOST_DEVICE bool factorise() {
    bool determined = true;
    for (int i = 0; i < size; ++i) {
      Column scaled = rows[i];
      for (int j = 0; j < i; ++j) {
        for (int k = 0; k < j; ++k) scaled[j] -= scaled[k] * rows[j][k];
        rows[i][j] = scaled[j] * rows[j][j];
        scaled[i] -= scaled[j] * rows[i][j];
      }
      determined = determined && scaled[i] > 1e-6F * rows[i][i];
      rows[i][i] = determined ? 1 / scaled[i] : 0;
    }
    return determined;
  }

  KS_HOST_DEVICE Column solve(Column right) const {
    for (int i = 0; i < size; ++i) {
      for (int j = 0; j < i; ++j) right[i] -= rows[i][j] * right[j];
    }
    for (int i = size - 1; i >= 0; --i) {
      right[i] *= rows[i][i];
      for (int j = i + 1; j < size; ++j) right[i] -= rows[j][i] * right[j];
    }
    return right;
  }

  // The covariance of the first two unknowns, for residuals of variance 1.
  KS_HOST_DEVICE Matrix covariance() const {
    const Column first = solve({1, 0});
    const Column second = solve({0, 1});
    return {{first[0], first[1]}, {first[1], second[1]}};
  }
};

}  // namespace ks::robust
