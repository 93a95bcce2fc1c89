#pragma once

namespace riglab {

struct SinCos {
  double sin;
  double cos;
};

/// Uses only IEEE basic operations, so every build gives the same bits; the C libraries' sines differ.
SinCos sinCos(double radians);

}  // namespace riglab
