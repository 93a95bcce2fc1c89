#include <cinttypes>
#include <cstdio>

#include "cases.hpp"

int main() {
  using riglab::parity::Case;
  for (const Case* one = Case::first; one != nullptr; one = one->next) {
    riglab::parity::Digest digest;
    one->run(digest);
    std::printf("%s %d %016" PRIx64 "\n", one->name, digest.count(), digest.hash());
  }
}
