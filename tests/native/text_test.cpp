#include <gtest/gtest.h>

#include <cmath>

#include "rig/vocabulary.hpp"
#include "text/encoding.hpp"
#include "text/format.hpp"

namespace riglab {
namespace {

using namespace std::string_view_literals;

TEST(Text, PrintsDecimalsWithoutNoise) {
  EXPECT_EQ(decimal(0.1 + 0.2), "0.3");
  EXPECT_EQ(decimal(-100.05), "-100.05");
  EXPECT_EQ(decimal(20'000), "20000");
  EXPECT_EQ(decimal(-1e-9), "0");
  EXPECT_EQ(decimal(NAN), "NaN");
  EXPECT_EQ(decimal(1e300), "over 1e12");
}

TEST(Text, KeepsUsersTextAsText) {
  EXPECT_EQ(fill("{} and {}", {"{}", "b"}), "{} and b");
  EXPECT_EQ(quote("a\nb\x1b"), R"("a\x0ab\x1b")");
}

TEST(Text, SuggestsTheNearestName) {
  EXPECT_EQ(suggestion("easeinout", kEases), R"(; did you mean "easeInOut"?)");
  EXPECT_EQ(suggestion("postion.z", kTargets), R"(; did you mean "position.z"?)");
  EXPECT_EQ(suggestion("x", {}), "");
}

TEST(Text, ConvertsUtf16OfEitherOrder) {
  EXPECT_EQ(utf8From("a\0\xe9\0\x3d\xd8\x29\xdd"sv), "aé🔩");
  EXPECT_EQ(utf8From("\xfe\xff\0a\x20\xac"sv),
            "\xef\xbb\xbf"
            "a€");
  EXPECT_EQ(utf8From("aé"), "aé");
}

}  // namespace
}  // namespace riglab
