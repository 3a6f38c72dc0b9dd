#include "harness.hpp"

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <map>
#include <sstream>

namespace harness {
namespace {

constexpr std::ptrdiff_t margin = 16;

// Exact in every element type, pivots and statuses included.
constexpr reference::Real filler = -1000000;

Image image_of(const std::vector<Dense>& matrices, Placement placement) {
  const int count = static_cast<int>(matrices.size());
  Image image;
  image.extents = {count, count > 0 ? matrices[0].rows : 0, count > 0 ? matrices[0].cols : 0};
  const std::ptrdiff_t m = std::max(image.extents[1], 1);
  const std::ptrdiff_t n = std::max(image.extents[2], 1);
  const std::array<std::array<std::ptrdiff_t, 3>, placements> strides = {
      {{m * n, n, 1},
       {1, count, count * m},
       {m * n, 1, m},
       {2 * n * (m + 1), 2 * n, 1},
       {2 * m + 1, 2, (2 * m + 1) * count + 3}}};
  image.strides = strides[static_cast<int>(placement)];
  image.start = margin + 1;
  const std::ptrdiff_t last = std::max(count - 1, 0) * image.strides[0] +
                              (m - 1) * image.strides[1] + (n - 1) * image.strides[2];
  image.memory.assign(last + 2 * image.start, filler);
  for (int b = 0; b < count; ++b) {
    for (int i = 0; i < matrices[b].rows; ++i) {
      for (int j = 0; j < matrices[b].cols; ++j) image.at(b, i, j) = matrices[b](i, j);
    }
  }
  return image;
}

void read_back(Image image, std::vector<Dense>& matrices, bool is_input, const char* name) {
  for (int b = 0; b < image.extents[0]; ++b) {
    Dense result = matrices[b];
    for (int i = 0; i < result.rows; ++i) {
      for (int j = 0; j < result.cols; ++j) result(i, j) = std::exchange(image.at(b, i, j), filler);
    }
    EXPECT_TRUE(!is_input || same(result, matrices[b])) << name << " is an input, and changed";
    matrices[b] = result;
  }
  EXPECT_EQ(std::ranges::count(image.memory, reference::Value(filler)), std::ssize(image.memory))
      << "a write outside " << name;
}

std::string describe(const Variant& v, const Launch& launch, const Batch& batch,
                     std::array<Placement, 3> placement) {
  const auto text = [](auto value) { return std::to_string(static_cast<int>(value)); };
  const std::array levels = {"serial", "vector", "team", "team of lanes", "team vector", "batch"};
  return std::string(levels[static_cast<int>(launch.level)]) + " " + text(launch.team_size) + "x" +
         text(launch.lanes) + (launch.in_scratch ? " in scratch" : "") + ", routine " +
         text(v.routine) + (v.vector ? " vector" : "") + " op " + text(v.op) + " triangle " +
         text(v.triangle) + (v.rows > 0 ? " static" : "") + ", A " + text(batch.A[0].rows) + "x" +
         text(batch.A[0].cols) + ", placements " + text(placement[0]) + text(placement[1]) +
         text(placement[2]);
}

}  // namespace

Runner& runner(const Variant& v, Precision precision) {
  static std::map<std::vector<int>, Runner> runners;
  const auto key = [](auto... field) { return std::vector{static_cast<int>(field)...}; };
  return runners[key(v.routine, v.vector, v.op, v.triangle, v.diagonal, v.on_right, v.pivots,
                     v.rows, v.cols, precision.is_single, precision.is_complex)];
}

std::vector<std::string> element_types() {
  std::vector<std::string> types;
  std::istringstream list(SHOAL_TYPES);
  for (std::string type; std::getline(list, type, '/');) types.push_back(type);
  return types;
}

int team_size_up_to(int wanted) {
  return std::min(wanted, Kokkos::DefaultExecutionSpace{}.concurrency());
}

std::vector<Variant> variants_of(Routine routine, int rows, int cols) {
  std::vector<Variant> found;
  for (const Variant& v : variants) {
    if (v.routine == routine && (v.rows == 0 || (v.rows == rows && v.cols == cols))) {
      found.push_back(v);
    }
  }
  return found;
}

Batch run(const Variant& variant, Precision precision, const Launch& launch, Batch batch,
          std::array<Placement, 3> placement) {
  SCOPED_TRACE(describe(variant, launch, batch, placement));
  const std::size_t count = std::max(batch.A.size(), batch.B.size());
  const Dense& first = batch.A[0];
  if (variant.routine == Routine::lu) {
    batch.piv.assign(count, Dense(std::min(first.rows, first.cols), 1, -1));
  }

  // Every lane of a team has to make the call.
  const std::size_t multiple = launch.level == Level::team_of_lanes ? launch.lanes : 1;
  const std::size_t padded = (count + multiple - 1) / multiple * multiple;
  const auto resize = [&](std::size_t size) {
    for (auto* operand : {&batch.A, &batch.piv, &batch.B}) {
      if (operand->empty() || (batch.shared_factors && operand != &batch.B)) continue;
      operand->resize(size, Dense(operand->back()));
    }
  };
  resize(padded);

  std::vector<Dense> info(padded, Dense(1, 1, -1));
  Images images{image_of(batch.A, placement[0]),
                image_of(batch.piv, placement[1]),
                image_of(batch.B, placement[2]),
                image_of(info, placement[1]),
                batch.shared_factors,
                batch.tiny_per_matrix,
                batch.tiny};
  const Runner call = runner(variant, precision);
  if (call == nullptr) throw std::logic_error("this variant is not in variants.hpp");
  call(launch, images);

  read_back(images.A, batch.A, takes_factors(variant.routine), "A");
  read_back(images.piv, batch.piv, takes_factors(variant.routine), "piv");
  read_back(images.B, batch.B, false, "B");
  read_back(images.info, info, false, "info");
  EXPECT_EQ(images.disagreements.memory[0].real(), 0);

  resize(count);
  batch.status.clear();
  for (std::size_t b = 0; b < count; ++b)
    batch.status.push_back(static_cast<int>(info[b](0).real()));
  return batch;
}

void at_every_level(const Variant& variant, Precision precision, const Batch& batch,
                    const std::function<void(const Batch&)>& check) {
  const int threads = team_size_up_to(3);
  const int many = team_size_up_to(40);
  ASSERT_GT(threads, 1) << "a team of one hides every missing barrier: set OMP_NUM_THREADS";
  const std::vector<Launch> launches = {{Level::serial},
                                        {Level::vector, threads, 4},
                                        {Level::vector, team_size_up_to(8), 8},
                                        {Level::vector, threads, 32, true},
                                        {Level::team, many, 1, true},
                                        {Level::team, threads, 4, true},
                                        {Level::team_of_lanes, threads, 4},
                                        {Level::team_vector, threads, 16, true},
                                        {Level::batch},
                                        {Level::batch}};

  // The turn differs with the shape, so that each level meets each placement.
  int turn = batch.A[0].rows + 2 * batch.A[0].cols + (batch.B.empty() ? 0 : batch.B[0].cols);
  for (const Launch& launch : launches) {
    ++turn;
    const auto pick = [](int index) { return static_cast<Placement>(index % placements); };
    const std::array placement = {pick(turn), pick(turn + turn / 3), pick(turn + turn / 2)};
    const Batch result = run(variant, precision, launch, batch, placement);
    SCOPED_TRACE(describe(variant, launch, batch, placement));
    check(result);
    if (testing::Test::HasFailure()) return;
  }
}

}  // namespace harness
