// Times mixed sizes, block systems and sparse operations: shoal_structured [part[=number]]...
#include <map>

#include "suite.hpp"

int main(int argc, char** argv) try {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  const std::map<std::string, void (*)(long)> parts = {{"arrowhead", bench::time_arrowhead},
                                                       {"lines", bench::time_lines},
                                                       {"mixed", bench::time_mixed},
                                                       {"sparse", bench::time_sparse}};
  for (const std::string& word : std::vector<std::string>(argv + 1, argv + argc)) {
    const std::size_t sign = word.find('=');
    const auto part = parts.find(word.substr(0, sign));
    if (part == parts.end()) throw std::invalid_argument("name arrowhead, lines, mixed or sparse");
    part->second(sign == std::string::npos ? 0 : long(std::stod(word.substr(sign + 1))));
  }
  if (argc == 1) {
    for (const auto& [name, time] : parts) time(0);
  }
  return bench::all_are_right ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
