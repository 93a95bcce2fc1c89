// Prints the seconds that one workload takes. Built to wasm, it is what riglab-bench runs in Node.
#include <cstdio>

#include "workloads.hpp"

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  return std::printf("%.9f\n", riglab::measure(argv[1])) > 0 ? 0 : 2;
}
