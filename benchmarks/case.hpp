// What is timed, and who takes part.
#pragma once

#include <compare>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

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
inline const std::string floor_name = "copy";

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
