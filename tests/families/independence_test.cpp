// What a result must not depend on: the size of the team, the layout, the neighbours in a batch,
// and whether the operands fit a fast memory.
#include <algorithm>
#include <shoal/least_squares.hpp>

#include "common.hpp"

namespace harness {
namespace {

class Independence : public EveryType {
 protected:
  struct Sample {
    std::string call;
    Problem problem;
    std::vector<int> work_space = {};  // The operands that are unspecified afterwards
  };

  // The first operand of each is the given matrix.
  std::vector<Sample> samples(const Dense& A) {
    const int n = A.rows;
    const Dense work = unset(int(shoal::least_squares_work_size(n, n)));
    return {{"gemm", {A, A, A}},
            {"two_norm", {A}},
            {"inverse", {A}},
            {"determinant", {A}, {0}},
            {"condition_triangular", {A, unset(n)}, {1}},
            {"ldlh", {A, unset_indices(n)}},
            {"qr", {A, unset(n)}},
            {"pivoted_qr", {A, unset(n), unset_indices(n)}},
            {"least_squares", {A, Dense(n, 2, 1), work}, {0, 2}},
            {"symmetric_eigen", {A, unset(n), unset(n, n)}, {0}},
            {"svd", {A, unset(n, n), unset(n), unset(n, n)}, {0}}};
  }

  Problem first_result(const Sample& sample, const Launch& launch, const Problems& problems,
                       Placement place = Placement::right) const {
    const auto has_nan = [](const Problem& p) { return std::isnan(norm(p[0])); };
    Problem result = run(sample.call, precision, launch, problems,
                         {.beta = {1, 0}, .may_trap = std::ranges::any_of(problems, has_nan)},
                         {place, place, place})[0];
    for (const int operand : sample.work_space) result[operand] = {};
    return result;
  }
};

FOR_EVERY_TYPE(Independence);

TEST_P(Independence, TeamSize) {
  auto all = samples(generate.uniform(6, 6));
  for (const Sample& sample : samples(generate.uniform(18, 18))) {
    if (sample.call == "qr" || sample.call == "inverse") all.push_back(sample);
  }
  all.push_back({"gemv", {generate.uniform(11, 11), generate.uniform(11, 1), Dense(11, 1)}});
  for (const Sample& sample : all) {
    for (const Level level : {Level::team, Level::team_vector}) {
      const Placement place = level == Level::team ? Placement::right : Placement(2);
      const Problem alone = first_result(sample, {level, 1, 1}, {sample.problem}, place);
      for (const int threads : {3, 33}) {
        const Launch launch{level, team_size_up_to(threads), 2};
        EXPECT_TRUE(same(first_result(sample, launch, {sample.problem}, place), alone))
            << sample.call << ", " << threads << " threads";
      }
    }
  }
}

// A CPU has other kernels for the smallest matrices if they are dense and row-major.
TEST_P(Independence, Layout) {
  for (const int n : {2, 3, 4}) {
    for (const Sample& sample : samples(generate.diagonally_dominant(n, n))) {
      const Problems problems(19, sample.problem);
      const Problem dense = first_result(sample, {Level::batch}, problems);
      const Problem scattered =
          first_result(sample, {Level::batch}, problems, Placement::scattered);
      for (std::size_t i = 0; i < dense.size(); ++i)
        EXPECT_LT(product_ratio(precision, dense[i], scattered[i]), threshold) << sample.call;
    }
  }
}

TEST_P(Independence, Neighbours) {
  for (const int n : {3, 7, 13}) {
    const auto good = samples(generate.uniform(n, n));
    const std::vector<std::vector<Sample>> others = {samples(unset(n, n)),
                                                     samples(Dense(n, n)),
                                                     samples(generate.general(7, n, n).A),
                                                     samples(generate.general(10, n, n).A),
                                                     samples(generate.general(11, n, n).A),
                                                     samples(generate.uniform(n, n))};
    for (std::size_t s = 0; s < good.size(); ++s) {
      Problems crowd = {good[s].problem};
      for (const auto& other : others) crowd.push_back(other[s].problem);
      EXPECT_TRUE(same(first_result(good[s], {Level::batch}, crowd),
                       first_result(good[s], {Level::batch}, {good[s].problem})))
          << good[s].call << ", order " << n;
    }
  }
}

// In double precision these exceed a GPU's shared memory, and they always exceed a CPU's packs.
TEST_P(Independence, LargeMatrices) {
  for (const Sample& sample : samples(generate.diagonally_dominant(175, 175))) {
    if (sample.call == "determinant") continue;
    const Problem serial = first_result(sample, {Level::serial}, {sample.problem});
    const Problem batch = first_result(sample, {Level::batch}, {sample.problem, sample.problem});
    for (std::size_t i = 0; i < serial.size(); ++i) {
      // Vectors of close values are ill-conditioned, and the other tests have their residuals.
      const bool holds_vectors =
          (sample.call == "svd" || sample.call == "symmetric_eigen") && serial[i].cols > 1;
      if (holds_vectors)
        EXPECT_LT(orthogonality_ratio(precision, batch[i]), threshold) << sample.call;
      else
        EXPECT_LT(product_ratio(precision, serial[i], batch[i]), threshold)
            << sample.call << ", operand " << i;
    }
  }
}

}  // namespace
}  // namespace harness
