// How much stack a call takes on a CPU, and what happens if there is less.
#include <sys/mman.h>
#include <ucontext.h>

#include <Kokkos_Core.hpp>
#include <csignal>
#include <shoal/least_squares.hpp>

#include "../harness/variants.hpp"
#include "common.hpp"

namespace harness {
namespace {

constexpr std::size_t kib = 1024;

// A stack, with a guard page and then someone else's memory below it.
class GuardedStack {
 public:
  explicit GuardedStack(std::size_t bytes) : bytes_(bytes) {
    memory = static_cast<char*>(
        mmap(nullptr, below + bytes_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
    std::fill_n(memory, below + bytes_, paint);
    mprotect(memory + others, below - others, PROT_NONE);
  }
  GuardedStack(const GuardedStack&) = delete;
  GuardedStack& operator=(const GuardedStack&) = delete;
  ~GuardedStack() { munmap(memory, below + bytes_); }

  // Returns how much of the stack that took.
  std::size_t run(std::function<void()> work) const {
    static std::function<void()> given;
    given = std::move(work);
    ucontext_t caller;
    ucontext_t callee;
    getcontext(&callee);
    callee.uc_stack = {.ss_sp = memory + below, .ss_flags = 0, .ss_size = bytes_};
    callee.uc_link = &caller;
    makecontext(&callee, [] { given(); }, 0);
    swapcontext(&caller, &callee);
    char* top = memory + below + bytes_;
    return top - std::find_if(memory + below, top, [](char c) { return c != paint; });
  }

  // Ends the program when the work ends or faults, with 0 if the other memory is as it was.
  void run_and_exit(const std::function<void()>& work) const {
    const auto judge = [](int) {
      _exit(std::count(memory, memory + others, paint) == others ? 0 : 1);
    };
    static char spare[64 * kib];
    const stack_t other{.ss_sp = spare, .ss_flags = 0, .ss_size = sizeof spare};
    sigaltstack(&other, nullptr);
    struct sigaction action{};
    action.sa_handler = judge;
    action.sa_flags = SA_ONSTACK;
    sigaction(SIGSEGV, &action, nullptr);
    run(work);
    judge(0);
  }

 private:
  static constexpr std::ptrdiff_t others = 512 * kib;
  static constexpr std::size_t below = others + 4 * kib;
  static constexpr char paint = 0x5a;

  static inline char* memory = nullptr;
  std::size_t bytes_;
};

class Stack : public EveryType {
 protected:
  void SetUp() override {
    if (!std::is_same_v<Kokkos::DefaultExecutionSpace, Kokkos::DefaultHostExecutionSpace>)
      GTEST_SKIP() << "the calls run on a GPU";
#if defined(__SANITIZE_ADDRESS__)
    GTEST_SKIP() << "the sanitizer pads every frame";
#endif
  }

  std::vector<std::pair<std::string, Problem>> calls(int n) {
    const Dense A = generate.diagonally_dominant(n, n);
    const Dense B = generate.uniform(n, 20);
    const Dense beside(n - 1, 1, 1);
    Dense piv(n, 1);
    for (int k = 0; k < n; ++k) piv(k) = k;
    return {{"solve_tridiagonal", {beside, Dense(n, 1, 4), beside, B}},
            {"inverse", {A}},
            {"inverse_lu", {A, piv}},
            {"determinant", {A}},
            {"condition_triangular", {A, unset(n)}},
            {"gemm_adjoint_transposed", {A, A, A}},
            {"ldlh", {A, piv}},
            {"pivoted_qr", {A, unset(n), piv}},
            {"least_squares", {A, B, unset(int(shoal::least_squares_work_size(n, n)))}},
            {"svd", {A, A, unset(n), A}},
            {name_of({Routine::lu}), {A, piv, B}},
            {name_of({Routine::solve}), {A, piv, B}},
            {name_of({Routine::solve_lu}), {A, piv, B}}};
  }

  // The calling thread takes the only matrix.
  std::function<void()> running(const std::string& call, const Problem& problem, Level level,
                                Placement place) const {
    return [=, this] { run(call, precision, {level}, {problem}, {}, {place, place, place}); };
  }
};

FOR_EVERY_TYPE(Stack);

// Besides the documented bound, there are the frames of Kokkos and of this test.
TEST_P(Stack, ACallTakesWhatItsSizeNeeds) {
  constexpr std::size_t others = 12 * kib;
  for (const int n : {4, 8, 35, 51, 73, 145}) {
    for (const auto& [call, problem] : calls(n)) {
      if (n > 100 && (call == "svd" || call == "ldlh")) continue;
      for (const Level level : {Level::serial, Level::batch}) {
        const std::size_t bound = (n <= 8 ? 64 : level == Level::serial ? 100 : 384) * kib;
        for (const Placement place : {Placement::right, Placement::column}) {
          EXPECT_LT(GuardedStack(1024 * kib).run(running(call, problem, level, place)),
                    bound + others)
              << last_run();
        }
      }
    }
  }
}

using StackDeathTest = Stack;
FOR_EVERY_TYPE(StackDeathTest);

TEST_P(StackDeathTest, TooLittleNeverLeadsPastTheGuardPage) {
  for (const auto& [n, index] :
       {std::pair{8, 11}, {35, 9}, {40, 1}, {40, 5}, {40, 10}, {40, 12}, {100, 10}}) {
    const auto sample = calls(n)[index];
    for (const Level level : {Level::serial, Level::batch}) {
      for (const std::size_t bytes : {16 * kib, level == Level::serial ? 24 * kib : 128 * kib}) {
        EXPECT_EXIT(GuardedStack(bytes).run_and_exit(
                        running(sample.first, sample.second, level, Placement::column)),
                    testing::ExitedWithCode(0), "")
            << sample.first << " at order " << n << " in " << bytes;
      }
    }
  }
}

}  // namespace
}  // namespace harness
