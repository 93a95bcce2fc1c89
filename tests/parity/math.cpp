#include "cases.hpp"
#include "math/trig.hpp"

namespace riglab::parity {
namespace {

const Case kSine("math/sine", [](Digest& digest) {
  for (int i = -5000; i <= 5000; ++i) {
    const SinCos turn = sinCos(i * 0.0137);
    digest.add(turn.sin);
    digest.add(turn.cos);
  }
});

}  // namespace
}  // namespace riglab::parity
