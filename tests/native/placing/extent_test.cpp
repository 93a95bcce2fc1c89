#include "placing/extent.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "rig_builder.hpp"

namespace riglab::placing {
namespace {

Extent deploying(const RigBuilder& rig) { return extentOf(rig.snapshot.description, rig.snapshot.scene, 0); }

TEST(Extent, TheFootprintIsWhatMeetsTheGround) {
  RigBuilder rig;
  rig.add("post", {1, 1, 0}, {1, 2, 1});
  rig.add("roof", {1, 2.5, 0}, {8, 1, 8});
  const Extent extent = deploying(rig);
  EXPECT_EQ(extent.bounds.min, Vec3(-3, 0, -4));
  EXPECT_EQ(extent.bounds.max, Vec3(5, 3, 4));
  ASSERT_EQ(extent.footprint.size(), 4U);
  EXPECT_GT(glm::cross(extent.footprint[1] - extent.footprint[0], extent.footprint[2] - extent.footprint[1]).y, 0);
  EXPECT_DOUBLE_EQ(extent.radius, std::hypot(1.5, 0.5));
}

TEST(Extent, ATurnCountsBetweenItsEnds) {
  RigBuilder rig;
  rig.add("beam", {0, 0, 0}, {6, 1, 0.2});
  rig.deploy() = {slide("beam", 0, 1, {.target = "rotation.y", .from = std::numbers::pi, .to = 0})};
  EXPECT_NEAR(deploying(rig).bounds.max.z, std::hypot(3, 0.1), 0.002);
}

TEST(Extent, APartCountsOnlyWhileItShows) {
  RigBuilder rig;
  rig.add("crate", {0, 0.5, 0}, Vec3(1));
  rig.deploy() = {slide("crate", 0, 2, {.target = "position.y", .from = -7.5, .to = 0.5}), appear("crate", 1)};
  EXPECT_NEAR(deploying(rig).bounds.min.y, -4, 1e-9);
}

}  // namespace
}  // namespace riglab::placing
