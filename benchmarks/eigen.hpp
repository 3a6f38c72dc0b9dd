// What the files of Eigen's contenders share.
#pragma once

#include <Eigen/Core>

#include "problem.hpp"

namespace bench {
namespace {

using Scalar = std::conditional_t<std::is_arithmetic_v<Element>, Element, std::complex<Real>>;

template <int N>
void enter_eigen(const std::string& routine, void (*call)(const Batch&)) {
  if (N == Eigen::Dynamic) {
    enter("Eigen", routine, "batch", {Layout::column}, call);
  } else {
    enter("Eigen-fixed", routine, "batch", {Layout::column}, call, {N});
    enter("Eigen-fixed", routine, "serial_static", {Layout::column}, call, {N});
  }
}

}  // namespace
}  // namespace bench
