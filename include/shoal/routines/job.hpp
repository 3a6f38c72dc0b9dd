// What a routine tells the levels about itself.
//
// A routine has `returns` and `task(bind, arguments...)`, which gives a job and its operands. The
// job has a `form`, the `names` of its operands, `problem(refs...)`, which names a mismatch of
// shapes, and `operator()(executor, refs...)`, which returns the result. If it writes one of
// several operands, it has the name of its `routine` too.
#pragma once

#include <shoal/detail/loose_complex.hpp>
#include <shoal/routines/operand.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

enum class Returns { nothing, index, value };

// Where a job can run, and where a copy of its operands repays the cost. From `dense` on, each form
// adds mappings to the one before.
enum class Form {
  in_place,   // Touches little of its operands, or cannot share its work
  streaming,  // Touches each entry about once, so only a GPU's coalescing repays a copy
  dense,      // Runs on SIMD packs
  by_rows,    // Runs in a warp's registers. The operands take their rows from the first, A
  blocked     // Runs in panels and tiles
};

template <class Job, class... Ops>
struct Task {
  using Element = typename FirstOf<Ops...>::Element;

  Job job;
  Tuple<Ops...> operands;
};

template <class Op>
SHOAL_INLINE auto loosened(const Op& operand) {
  using T = typename Op::Element;
  return with_elements<std::conditional_t<Complex<T>, LooseComplex<RealOf<T>>, T>>(operand);
}

// NOLINTBEGIN(misc-redundant-expression): operands often have the same type
template <class... Ops>
inline constexpr bool mixes_complex_types =
    (is_loose<typename Ops::Element> || ...) &&
    ((Complex<typename Ops::Element> && !is_loose<typename Ops::Element>) || ...);
// NOLINTEND(misc-redundant-expression)

template <class Job, class... Ops>
SHOAL_INLINE constexpr auto make_task(const Job& job, const Ops&... operands) {
  using T = typename FirstOf<Ops...>::Element;
  static_assert(((IsPack<T> ? std::same_as<RealOf<T>, RealOf<typename Ops::Element>>
                            : !IsPack<typename Ops::Element>) &&
                 ...),
                "shoal: if one operand is packed, all must be, and for the same element type");
  if constexpr (mixes_complex_types<Ops...>) return make_task(job, loosened(operands)...);
  else return Task<Job, Ops...>{job, Tuple<Ops...>(operands...)};
}

// For an element that could take any amount of faster memory, such as a user's scalar.
template <class T>
concept StaysInPlace = ElementTraits<T>::stays_in_place;

template <class Job, class... Ops>
inline constexpr Form form_for =
    StaysInPlace<typename FirstOf<Ops...>::Element> ? Form::in_place : Job::form;

template <class Job>
concept ExchangesRows = Job::exchanges_rows;

// Whether the job is so short on the smallest matrices that a kernel for each order repays its
// compile time.
template <class Job>
concept HasExactKernels = Job::has_exact_kernels;

// The same for a call by one CPU thread.
template <class Job>
concept UnrollsByOrder = Job::unrolls_by_order;

// An elimination gives up the registers of the columns behind it. An inversion does not.
template <class Job>
concept KeepsAllColumns = Job::keeps_all_columns;

// Its operands are C and one or two factors, and it has `wants_packs`.
template <class Job>
concept IsProduct = Job::is_product;

// A product whose tiles are all that it does, so that they can be dealt out in any way.
template <class Job>
concept NeedsNoSync = Job::needs_no_sync;

// It treats every entry alike, wherever that lies.
template <class Job>
concept IgnoresShape = Job::ignores_shape;

// Its operands are the first of many blocks. A mapping that copies them hands it slots, which it
// fills and empties itself. `repeats_of(operand)` says where the others lie.
template <class Job>
concept TakesBlocks = Job::takes_blocks;

template <class Job>
concept ReturnsValue = (Job::returns == Returns::value);

// Whether a copy of the operand has to be filled.
template <class Op, class Job>
SHOAL_INLINE constexpr bool needs_loading([[maybe_unused]] const Job& job) {
  if constexpr (Op::use == Use::target) return job.reads_target();
  else return Op::is_input;
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
