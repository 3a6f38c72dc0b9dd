// What is timed, and who takes part.
#pragma once

#include <Kokkos_Core.hpp>
#include <compare>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "timing.hpp"

namespace bench {

// right: row-major matrices, one after another. column: the same, column-major, as vendor
// libraries take them. left: the batch index runs fastest.
enum class Layout { right, column, left };
inline const std::vector<std::string> layout_names = {"right", "column", "left"};

struct Case {
  std::string routine;
  std::string level;
  std::string type;
  int n;
  std::int64_t count;

  auto operator<=>(const Case&) const = default;
};

// Whether a peer must take Shoal's layout: in a kernel both sides get the same Views. Eigen's
// fixed-size matrices are not Views.
inline bool shares_views(const std::string& level) {
  return !level.starts_with("batch") && level != "packed" && !(on_host && level == "serial_static");
}

struct Measurement {
  double nanoseconds;  // For one matrix
  double residual;
};

struct Contender {
  std::string name;
  std::string routine;
  std::string level;
  std::string type;
  std::vector<Layout> layouts;
  std::function<Measurement(const Case&, Layout)> measure;
  std::vector<int> orders = {};  // Those it was compiled for, if it needs a static size
};

inline const std::string shoal_name = "shoal";
inline const std::string copy_name = "copy";
inline const std::string peak_name = "peak";  // Its time is for one real multiply-add

// The orders that the levels with static extents are compiled for.
#define SHOAL_SERIAL_ORDERS 3, 4, 7, 8
#define SHOAL_VECTOR_ORDERS 4, 7, 11, 18

inline std::vector<Contender>& contenders() {
  static std::vector<Contender> all;
  return all;
}

struct Result {
  Case problem;
  std::string contender;
  Layout layout;
  Measurement measurement;
};

void print_report(const std::vector<Result>& results, bool worst_first);

}  // namespace bench
