// The two limits of the hardware: a copy of the batch, and multiply-adds with no memory access.
#include <shoal/packed.hpp>

#include "problem.hpp"

namespace bench {
namespace {

// Enough independent chains to fill the pipelines, in the widest registers.
struct MultiplyAdds {
  using Numbers = shoal::PackedVectors<Real>;
  static constexpr int chains = 12;
  static constexpr int steps = on_host ? 100'000 : 1000;

  Numbers numbers;

  KOKKOS_FUNCTION void operator()(int group) const {
    const auto stored = numbers.group(group);
    Numbers::value_type x[chains];
    const auto factor = stored(chains);
    for (int c = 0; c < chains; ++c) x[c] = stored(c);
    for (int step = 0; step < steps; ++step) {
      shoal::detail::repeat<chains>([&](int c) { x[c] = x[c] * factor + factor; });
    }
    for (int c = 0; c < chains; ++c) stored(c) = x[c];
  }
};

double nanoseconds_per_multiply_add() {
  const int count = MultiplyAdds::Numbers::width * Exec{}.concurrency() * (on_host ? 1 : 8);
  const MultiplyAdds kernel{{"numbers", count, MultiplyAdds::chains + 1}};
  double best = INFINITY;
  for (int run = 0; run < 10; ++run) {
    const Kokkos::Timer timer;
    Kokkos::parallel_for(
        Kokkos::RangePolicy<Exec>(0, kernel.numbers.groups(), Kokkos::ChunkSize(1)), kernel);
    Kokkos::fence();
    best = std::min(best, timer.seconds());
  }
  return best * 1e9 / count / MultiplyAdds::chains / MultiplyAdds::steps;
}

// As many bytes as the routine has to move, from a source that was just written, as its input is.
Measurement time_copy(const Case& the_case, Layout) {
  const auto size = static_cast<std::size_t>(double(the_case.count) *
                                             routine_named(the_case.routine).copied(the_case.n));
  const Kokkos::View<Element*> original("original", size);
  const Kokkos::View<Element*> source("source", size);
  const Kokkos::View<Element*> target("target", size);
  const double seconds = median_seconds([&](std::size_t) { Kokkos::deep_copy(source, original); },
                                        [&] { Kokkos::deep_copy(Exec{}, target, source); });
  return {seconds * 1e9 / double(the_case.count), 0};
}

const bool entered = [] {
  contenders().push_back(
      {copy_name, "copy", "batch", SHOAL_NAME_OF(SHOAL_ELEMENT), {Layout::right}, time_copy});
  const auto peak = [](const Case&, Layout) {
    static const double nanoseconds = nanoseconds_per_multiply_add();
    return Measurement{nanoseconds, 0};
  };
  contenders().push_back(
      {peak_name, "peak", "batch", SHOAL_NAME_OF(SHOAL_ELEMENT), {Layout::right}, peak});
  return true;
}();

}  // namespace
}  // namespace bench
