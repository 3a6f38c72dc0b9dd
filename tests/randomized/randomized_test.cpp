// Draws a routine, a shape, a level, a team, strides and special values, and compares with LAPACK.
// With --gtest_shuffle, each repeat has another seed.
#include <algorithm>
#include <numeric>

#include "lapack.hpp"

// LAPACK's own handler would end the program as if all had passed.
extern "C" void xerbla_(const char* routine, const int* argument, std::size_t length) {
  ADD_FAILURE() << std::string_view(routine, length) << " refused argument " << *argument;
}

namespace harness {
namespace {

enum class Special { none, tiny, huge, zeros, singular, nan, infinity };

class Randomized : public EveryType {
 protected:
  Randomized() {
    const bool varies = testing::GTEST_FLAG(shuffle);
    if (varies) generate = {precision, unsigned(testing::UnitTest::GetInstance()->random_seed())};
    LAPACKE_set_nancheck(0);
  }

  void try_each(const std::vector<Subject>& subjects) {
    for (int round = 0; round < 12; ++round) {
      for (const Subject& subject : subjects) {
        if (!HasFailure()) try_once(subject);
      }
    }
  }

 private:
  int draw(int least, int most) { return generate.integer(least, most); }

  // Mostly small, and now and then past every size at which a routine changes its method.
  int size() {
    const int chance = draw(1, 100);
    return draw(0, chance <= 50 ? 9 : chance <= 85 ? 36 : chance <= 97 ? 72 : 136);
  }

  Launch launch_for(const std::string& call, int size) {
    const auto level = Level(draw(0, 7));
    if (level == Level::serial) return {level};
    if (level >= Level::batch || !call_named(call, precision).has_teams) return {Level::batch};
    const int lanes = 1 << draw(0, 5);
    return {level, draw(1, team_size_up_to(std::min(40, 256 / lanes))), lanes,
            level != Level::team_of_lanes && size <= 40 && draw(0, 1) == 1};
  }

  std::vector<int> permutation(int n) {
    std::vector<int> order(n);
    std::iota(order.begin(), order.end(), 0);
    for (int i = 1; i < n; ++i) std::swap(order[i], order[draw(0, i)]);
    return order;
  }

  // Where each of the large entries lies.
  std::vector<std::pair<int, int>> large_entries(Kind kind, const Shape& s) {
    const std::vector<int> rows = permutation(s.m);
    const std::vector<int> cols = permutation(s.n);
    std::vector<std::pair<int, int>> places;
    for (int k = 0; k < std::min(s.m, s.n); ++k) {
      const bool pairs = k + 1 < s.n && draw(0, 1) == 1;
      if (kind == Kind::indefinite && pairs) {
        places.insert(places.end(), {{cols[k], cols[k + 1]}, {cols[k + 1], cols[k]}});
        ++k;
      } else if (kind == Kind::banded && pairs && s.below > 0 && s.above > 0) {
        places.insert(places.end(), {{k, k + 1}, {k + 1, k}});
        ++k;
      } else if (kind == Kind::indefinite) {
        places.emplace_back(cols[k], cols[k]);
      } else {
        places.emplace_back(kind == Kind::rows_shuffled ? rows[k] : k,
                            kind == Kind::columns_shuffled ? cols[k] : k);
      }
    }
    return places;
  }

  Dense matrix_for(Kind kind, const Shape& s, Special special) {
    Dense A = generate.uniform(s.m, s.n);
    for (Value& x : A.entries) {
      if (special == Special::zeros && draw(0, 2) > 0) x = draw(0, 1) == 0 ? 0.0 : -0.0;
    }
    const auto places = large_entries(kind, s);
    if (kind == Kind::positive) {
      A = A + Dense(s.m, s.n, 3);
    } else if (kind != Kind::uniform && kind != Kind::hermitian) {
      A = Real{1} / (8 * std::max({s.m, s.n, 1})) * A;
      Real large = 1;
      for (const auto& [i, j] : places) {
        const bool is_negative = kind != Kind::positive_definite && i == j && draw(0, 1) == 1;
        A(i, j) = is_negative ? -large : large;
        large -= Real{1} / Real(2 * places.size());
      }
    }
    if (kind >= Kind::positive_definite) A = Real{0.5} * (A + adjoint(A));
    if (!places.empty()) spoil(A, places[draw(0, int(places.size()) - 1)], kind, special);
    return A;
  }

  // A large entry is one that every routine reads.
  void spoil(Dense& A, std::pair<int, int> large, Kind kind, Special special) const {
    const auto [row, col] = large;
    const Real small = precision.safe_minimum() / precision.ulp() * 0x1p10L;
    if (special == Special::tiny) A = small * A;
    if (special == Special::huge) A = 1 / small * A;
    if (special == Special::singular) {
      for (int i = 0; i < A.rows; ++i) A(i, col) = 0;
    }
    if (special >= Special::nan) A(row, col) = special == Special::nan ? NAN : INFINITY;
    for (int i = 0; kind >= Kind::positive_definite && i < A.rows; ++i) A(col, i) = conj(A(i, col));
  }

  Special special_for(const Subject& subject) {
    const auto special = Special(std::max(0, draw(-8, int(Special::infinity))));
    const bool is_scale = special == Special::tiny || special == Special::huge;
    return is_scale && !subject.takes_any_scale ? Special::none : special;
  }

  Problems in_shoal(const Subject& subject, Problems problems, const Numbers& numbers, int size) {
    Problems outcome;
    for (const std::string& call : subject.calls) {
      const std::size_t taken = call_named(call, precision).operands.size();
      outcome = problems;
      for (Problem& problem : outcome) problem.resize(taken);
      // Operands that lie alike take paths of their own.
      const auto placement = [&] { return Placement(draw(0, draw(0, 1) == 0 ? 2 : 9999)); };
      const Placement first = placement();
      outcome = run(call, precision, launch_for(call, size), outcome, numbers,
                    draw(0, 1) == 0 ? std::array{first, first, first}
                                    : std::array{first, placement(), placement()});
      for (std::size_t b = 0; b < problems.size(); ++b)
        std::copy_n(outcome[b].begin(), taken, problems[b].begin());
    }
    return outcome;
  }

  void judge(const Subject& subject, const Shape& shape, Special special, Problem expected,
             const Problem& outcome) const {
    const int status = subject.reports == Reports::nothing ? 0 : integer(outcome[expected.size()]);
    if (special >= Special::nan && std::min(shape.m, shape.n) > 0) {
      if (subject.reports != Reports::nothing) {
        EXPECT_GT(status, 0);
      }
      return;
    }
    const int info = subject.lapack(expected, shape);
    ASSERT_GE(info, 0);
    if (subject.reports != Reports::nothing) {
      EXPECT_EQ(status, info);
    }
    if (special == Special::singular) return;
    const Problem theirs = subject.essence(expected);
    const Problem ours = subject.essence(outcome);
    const int longest = std::max({shape.m, shape.n, 1});
    for (std::size_t i = 0; i < theirs.size(); ++i) {
      EXPECT_LE(norm(ours[i] - theirs[i]), threshold * longest * precision.eps() * norm(theirs[i]))
          << "result " << i;
    }
  }

  void try_once(const Subject& subject) {
    Shape shape{size(), size(), draw(0, 3) == 0 ? size() : draw(1, 4), size() / 3, size() / 3};
    Numbers numbers;
    subject.adjust(shape, numbers);
    const int largest = std::max({shape.m, shape.n, shape.k, 1});
    std::vector<Special> specials(draw(1, std::clamp(9000 / (largest * largest), 3, 140)));
    Problems problems;
    for (Special& special : specials) {
      special = special_for(subject);
      const Dense A = rounded(precision, matrix_for(subject.kind, shape, special));
      for (Dense& operand : problems.emplace_back(subject.operands(A, shape, generate)))
        operand = rounded(precision, operand);
    }

    numbers.may_trap = std::ranges::max(specials) >= Special::singular;
    const Problems outcome = in_shoal(subject, problems, numbers, largest);
    for (std::size_t b = 0; b < problems.size() && !HasFailure(); ++b) {
      SCOPED_TRACE(last_run() + ", matrix " + std::to_string(b) + " with special value " +
                   std::to_string(int(specials[b])));
      judge(subject, shape, specials[b], problems[b], outcome[b]);
    }
  }
};

FOR_EVERY_TYPE(Randomized);

TEST_P(Randomized, Solves) { try_each(solve_subjects()); }
TEST_P(Randomized, Products) { try_each(product_subjects()); }
TEST_P(Randomized, Inverses) { try_each(inverse_subjects()); }
TEST_P(Randomized, Orthogonal) { try_each(orthogonal_subjects()); }
TEST_P(Randomized, Structured) { try_each(structured_subjects()); }

}  // namespace
}  // namespace harness
