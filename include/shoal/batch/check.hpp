// The run-time checks of a batch call.
#pragma once

#include <shoal/routines/operand.hpp>
#include <sstream>
#include <stdexcept>
#include <string>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

template <class Op>
std::string extents_of(const Op& operand) {
  std::string extents = operand.count == shared_by_batch ? "one" : std::to_string(operand.count);
  extents += " of " + std::to_string(operand.ref.row_extent);
  if (Op::kind == Kind::matrix || !Op::is_vector) {
    extents += " x " + std::to_string(operand.ref.col_extent);
  }
  return extents;
}

template <class Job, class Info, class... Ops>
void check_batch(const char* label, const Job& job, Size count, const Info& info,
                 const Ops&... operands) {
  const auto fits = [&](Size other) { return other == count || other == shared_by_batch; };
  std::string problem;
  if (((operands.count == invalid_count || operands.ref.row_extent < 0 ||
        operands.ref.col_extent < 0) ||
       ...) ||
      count == invalid_count) {
    problem = "an extent is negative, or a rank or a leading dimension is wrong";
  } else if (const char* message = job.problem(operands.ref...)) {
    problem = message;
    problem.erase(0, problem.find(": ") + 2);
  } else if (!(fits(operands.count) && ...) || !info.all_have(count)) {
    problem = "all operands must have the same batch count";
  } else if (((operands.ref.row_extent > INT_MAX ||
               (!has_many_columns<Ops> && operands.ref.col_extent > INT_MAX)) ||
              ...)) {
    problem = "an extent must fit an int";
  } else {
    return;
  }
  std::istringstream names(Job::names);
  std::string name;
  ((names >> name, problem += "; " + name + " is " + extents_of(operands)), ...);
  throw std::invalid_argument(label + (": " + problem + info.describe()));
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
