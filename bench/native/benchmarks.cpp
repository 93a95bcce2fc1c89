// Google Benchmark over both builds. Its library is packaged only for the host, so the wasm rows come from the same
// timing loop run in Node, as manual times. RIGLAB_NODE and RIGLAB_WORKLOADS name the two programs.
#include <benchmark/benchmark.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "workloads.hpp"

namespace {

double measureInNode(std::string_view workload) {
  const std::string command = R"("$RIGLAB_NODE" "$RIGLAB_WORKLOADS" )" + std::string(workload);
  // NOLINTNEXTLINE(bugprone-command-processor): the paths reach the shell as quoted variables
  FILE* output = popen(command.c_str(), "r");
  if (output == nullptr) return 0;
  std::array<char, 64> line{};
  const bool read = std::fgets(line.data(), line.size(), output) != nullptr;
  return pclose(output) == 0 && read ? std::strtod(line.data(), nullptr) : 0;
}

void add(const std::string& build, std::string_view workload, double (*measure)(std::string_view)) {
  const auto run = [=](benchmark::State& state) {
    while (state.KeepRunning()) {
      const double seconds = measure(workload);
      if (seconds <= 0) state.SkipWithError("the workload did not run");
      state.SetIterationTime(seconds);
    }
  };
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library's registry owns it
  benchmark::RegisterBenchmark(std::string(workload) + "/" + build, run)->UseManualTime()->Iterations(1);
}

}  // namespace

int main(int argc, char** argv) {
  for (const std::string_view workload : riglab::kWorkloads) {
    add("native", workload, riglab::measure);
    add("wasm", workload, measureInNode);
  }
  benchmark::Initialize(&argc, argv);
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
