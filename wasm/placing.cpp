// What `extentOf` in riglab/game.js loads.
#include "bind.hpp"
#include "placing/extent.hpp"
#include "snapshot.hpp"

namespace riglab::wasm {

void fields(Writer& field, placing::Extent& e) {
  field("bounds", e.bounds)("footprint", e.footprint)("radius", e.radius);
}

EMSCRIPTEN_BINDINGS(placing) { expose<placing::extentOf>("extentOf"); }

}  // namespace riglab::wasm
