// cuSolverDx, by one thread and by a block. NVIDIA's libmathdx generates the device function for
// each size, and it is linked with the kernel around it at run time, outside the timed region.
#include <libcusolverdx.h>
#include <nvJitLink.h>
#include <nvrtc.h>

#include <sstream>

#include "problem.hpp"

namespace bench {
namespace {

// A thread copies its matrix from a batch-fastest array. A block copies its matrices, which are
// contiguous, to shared memory.
constexpr const char* kernel_source = R"(
struct alignas(SIZE) T { REAL parts[SIZE / sizeof(REAL)]; };
extern "C" __device__ void routine(T*, PIVOTS(int*) SOLUTION(T*) int*);

template <int Length, class U>
__device__ void move(U* far, U* near, long count, bool stores) {
  const long first = long(blockIdx.x) * (BY_THREAD ? THREADS : BATCHES) + (BY_THREAD ? threadIdx.x : 0);
  const int length = BY_THREAD ? Length : Length * min(long(BATCHES), count - first);
#pragma unroll
  for (int turn = 0; turn < (BY_THREAD ? Length : (Length * BATCHES - 1) / THREADS + 1); ++turn) {
    const int e = BY_THREAD ? turn : turn * THREADS + threadIdx.x;
    if (e >= length) continue;
    U& entry = far[BY_THREAD ? first + e * count : first * Length + e];
    if (stores) entry = near[e];
    else near[e] = entry;
  }
}

extern "C" __global__ __launch_bounds__(THREADS) void kernel(T* A, int* piv, T* x, int* info, long count) {
  if (BY_THREAD && long(blockIdx.x) * THREADS + threadIdx.x >= count) return;
  MEMORY __align__(16) T a[BATCHES * N * N], b[BATCHES * N];
  MEMORY int p[BATCHES * N], status[BATCHES];
  move<N * N>(A, a, count, false);
  if (SOLVES) move<N>(x, b, count, false);
  if (!BY_THREAD) __syncthreads();
  routine(a, PIVOTS(p) SOLUTION(b) status);
  if (!BY_THREAD) __syncthreads();
  if (SOLVES) move<N>(x, b, count, true);
  else move<N * N>(A, a, count, true);
  if (!SOLVES && EXCHANGES) move<N>(piv, p, count, true);
  move<1>(info, status, count, true);
})";

template <class Status>
void check(Status status, int line = __builtin_LINE()) {
  if (status == Status{}) return;
  throw std::runtime_error("cuSolverDx: error " + std::to_string(status) + " in line " +
                           std::to_string(line));
}

template <class GetSize, class Get, class Handle>
std::string fetched(GetSize get_size, Get get, Handle handle) {
  std::size_t size = 0;
  check(get_size(handle, &size));
  std::string bytes(size, '\0');
  if constexpr (std::is_invocable_v<Get, Handle, char*>) check(get(handle, bytes.data()));
  else check(get(handle, size, bytes.data()));
  return bytes;
}

struct Kernel {
  int threads;
  int matrices;
  std::string code = {};
};

// Zero matrices or threads leave that choice open.
cusolverdxDescriptor describe(cusolverdxFunction function, int n, bool by_thread, int architecture,
                              long long matrices = 0, long long threads = 0) {
  cusolverdxDescriptor solver = 0;
  check(cusolverdxCreateDescriptor(&solver));
  const auto set = [&](cusolverdxOperatorType name, const std::vector<long long>& values) {
    check(values.size() == 1
              ? cusolverdxSetOperatorInt64(solver, name, values[0])
              : cusolverdxSetOperatorInt64s(solver, name, values.size(), values.data()));
  };
  const auto arrangement =
      by_thread ? CUSOLVERDX_ARRANGEMENT_COL_MAJOR : CUSOLVERDX_ARRANGEMENT_ROW_MAJOR;
  set(CUSOLVERDX_OPERATOR_FUNCTION, {function});
  set(CUSOLVERDX_OPERATOR_SIZE, {n, n, 1});
  set(CUSOLVERDX_OPERATOR_TYPE,
      {std::is_same_v<Element, Real> ? CUSOLVERDX_TYPE_REAL : CUSOLVERDX_TYPE_COMPLEX});
  set(CUSOLVERDX_OPERATOR_PRECISION,
      {sizeof(Real) == 4 ? COMMONDX_PRECISION_F32 : COMMONDX_PRECISION_F64});
  set(CUSOLVERDX_OPERATOR_SM, {10 * architecture});
  set(CUSOLVERDX_OPERATOR_API, {CUSOLVERDX_API_SMEM});
  set(CUSOLVERDX_OPERATOR_EXECUTION,
      {by_thread ? COMMONDX_EXECUTION_THREAD : COMMONDX_EXECUTION_BLOCK});
  set(CUSOLVERDX_OPERATOR_ARRANGEMENT, {arrangement, arrangement});
  if (function == CUSOLVERDX_FUNCTION_POTRF)
    set(CUSOLVERDX_OPERATOR_FILL_MODE, {CUSOLVERDX_FILL_MODE_LOWER});
  if (matrices > 0) set(CUSOLVERDX_OPERATOR_BATCHES_PER_BLOCK, {matrices});
  if (threads > 0) set(CUSOLVERDX_OPERATOR_BLOCK_DIM, {threads, 1, 1});
  check(cusolverdxSetOptionStr(solver, COMMONDX_OPTION_SYMBOL_NAME, "routine"));
  return solver;
}

Kernel compile(cusolverdxFunction function, int n, bool by_thread, int architecture) {
  // A block gets the shape that the library suggests. A descriptor is fixed once it is asked.
  long long matrices = 0;
  long long block[3] = {};
  const auto described = [&] {
    return describe(function, n, by_thread, architecture, matrices, block[0]);
  };
  if (!by_thread) {
    check(cusolverdxGetTraitInt64(described(), CUSOLVERDX_TRAIT_SUGGESTED_BATCHES_PER_BLOCK,
                                  &matrices));
    check(cusolverdxGetTraitInt64s(described(), CUSOLVERDX_TRAIT_SUGGESTED_BLOCK_DIM, 3, block));
  }
  const cusolverdxDescriptor solver = described();
  Kernel kernel = by_thread ? Kernel{128, 128} : Kernel{int(block[0]), int(matrices)};

  const bool solves = function == CUSOLVERDX_FUNCTION_GESV_PARTIAL_PIVOT;
  const bool exchanges = solves || function == CUSOLVERDX_FUNCTION_GETRF_PARTIAL_PIVOT;
  std::string source;
  const auto define = [&](const std::string& name, const auto& value) {
    source += (std::ostringstream() << "#define " << name << " " << value << "\n").str();
  };
  define("REAL", sizeof(Real) == 4 ? "float" : "double");
  define("SIZE", sizeof(Element));
  define("N", n);
  define("BY_THREAD", by_thread);
  define("MEMORY", by_thread ? "" : "__shared__");
  define("THREADS", kernel.threads);
  define("BATCHES", by_thread ? 1 : kernel.matrices);
  define("SOLVES", solves);
  define("EXCHANGES", exchanges);
  define("SOLUTION(x)", solves ? "x," : "");
  define("PIVOTS(x)", exchanges ? "x," : "");
  source += kernel_source;

  const std::string target = "-arch=sm_" + std::to_string(architecture);
  nvrtcProgram program = nullptr;
  const char* compiling[] = {target.c_str(), "-dlto", "-rdc=true"};
  check(nvrtcCreateProgram(&program, source.c_str(), "kernel", 0, nullptr, nullptr));
  check(nvrtcCompileProgram(program, 3, compiling));

  nvJitLinkHandle linker = nullptr;
  const char* linking[] = {target.c_str(), "-lto"};
  check(nvJitLinkCreate(&linker, 2, linking));
  for (const std::string& part :
       {fetched(nvrtcGetLTOIRSize, nvrtcGetLTOIR, program),
        fetched(cusolverdxGetLTOIRSize, cusolverdxGetLTOIR, solver),
        fetched(cusolverdxGetUniversalFATBINSize, cusolverdxGetUniversalFATBIN, solver)}) {
    check(nvJitLinkAddData(linker, NVJITLINK_INPUT_ANY, part.data(), part.size(), "part"));
  }
  check(nvJitLinkComplete(linker));
  kernel.code = fetched(nvJitLinkGetLinkedCubinSize, nvJitLinkGetLinkedCubin, linker);
  check(nvJitLinkDestroy(&linker));
  check(nvrtcDestroyProgram(&program));
  check(cusolverdxDestroyDescriptor(solver));
  return kernel;
}

void enter_mode(const std::string& routine, cusolverdxFunction function, bool by_thread) {
  const auto prepare = [=](Batch& p) {
    const cudaDeviceProp& device = Exec{}.cuda_device_prop();
    const Kernel kernel = compile(function, p.n, by_thread, 10 * device.major + device.minor);
    cudaLibrary_t library = nullptr;
    cudaKernel_t entry = nullptr;
    check(cudaLibraryLoadData(&library, kernel.code.data(), {}, {}, 0, {}, {}, 0));
    check(cudaLibraryGetKernel(&entry, library, "kernel"));
    p.pivot_base = 1;
    return Timed{[&p, kernel, entry] {
      void* data[] = {p.matrices.data(), p.pivots.data(), p.vectors.data(), p.info.data()};
      void* arguments[] = {&data[0], &data[1], &data[2], &data[3], &p.count};
      const auto blocks = static_cast<unsigned>((p.count - 1) / kernel.matrices + 1);
      check(cudaLaunchKernel(entry, blocks, kernel.threads, arguments, 0, Exec{}.cuda_stream()));
    }};
  };
  if (by_thread) {
    enter_prepared("cuSolverDx-thread", routine, "serial_static", {Layout::left}, prepare,
                   {SHOAL_SERIAL_ORDERS});
  } else {
    enter_prepared("cuSolverDx-block", routine, "vector_static", {Layout::right}, prepare,
                   {SHOAL_VECTOR_ORDERS});
  }
}

const bool entered = [] {
  for (const bool by_thread : {true, false}) {
    enter_mode("lu", CUSOLVERDX_FUNCTION_GETRF_PARTIAL_PIVOT, by_thread);
    enter_mode("lu_no_pivot", CUSOLVERDX_FUNCTION_GETRF_NO_PIVOT, by_thread);
    enter_mode("cholesky", CUSOLVERDX_FUNCTION_POTRF, by_thread);
    enter_mode("solve", CUSOLVERDX_FUNCTION_GESV_PARTIAL_PIVOT, by_thread);
  }
  return true;
}();

}  // namespace
}  // namespace bench
