#include "rig/validate.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "rig_builder.hpp"

namespace riglab {
namespace {

using Codes = std::vector<std::string_view>;

Codes codesOf(const std::vector<Problem>& problems) {
  Codes codes;
  for (const Problem& problem : problems) codes.push_back(problem.code);
  return codes;
}

TEST(Validate, ListsEveryUnplayableProblem) {
  RigBuilder rig;
  for (const char* name : {"mast", "mast", "loose", "twin"}) rig.add(name, Vec3(0), Vec3(1));
  rig.parts()[2].node = kOutsideRoot;
  rig.parts()[3].node = rig.parts()[0].node;
  rig.deploy() = {slide("mats", -1, NAN, {.target = "position.w", .from = 0, .to = INFINITY})};
  rig.deploy()[0].ease = "bounce";
  const std::vector<Problem> problems = unplayableProblems(rig.snapshot.description);
  ASSERT_EQ(codesOf(problems), (Codes{"REPEATED_PART", "OUTSIDE_ROOT", "SHARED_OBJECT", "UNKNOWN_PART", "NEGATIVE_TIME",
                                      "NOT_FINITE", "UNKNOWN_EASE", "UNKNOWN_TARGET", "NOT_FINITE"}));
  EXPECT_EQ(problems[3].message, R"(clip "deploy", sequence "mats-move": unknown part "mats"; did you mean "mast"?)");
}

TEST(Validate, AddsWhatIsPlayableButBreaksTheContract) {
  RigBuilder rig;
  rig.add("mast", Vec3(0), Vec3(1));
  EXPECT_TRUE(contractProblems(rig.snapshot.description, rig.snapshot.members).empty());

  rig.parts()[0].explode.reset();
  rig.snapshot.members.methods.pop_back();
  rig.snapshot.members.durations[0] = NAN;
  rig.snapshot.description.clips[1].name = "pack";
  rig.deploy() = {appear("mast", 0)};
  rig.deploy()[0].sound = Sound{.id = "clang", .at = 1.5};
  EXPECT_TRUE(unplayableProblems(rig.snapshot.description).empty());
  EXPECT_EQ(codesOf(contractProblems(rig.snapshot.description, rig.snapshot.members)),
            (Codes{"MISSING_MEMBER", "MISSING_CLIP", "REFUSED_CLIP", "INCOMPLETE_PART", "UNKNOWN_SOUND",
                   "SOUND_OUTSIDE_SEQUENCE", "SOUND_WITHOUT_MOTION"}));
}

TEST(Validate, ReportsOnlyTheLimitForARigPastIt) {
  Description rig{.name = "huge", .parts = std::vector<Part>(kMaxParts + 1)};
  EXPECT_EQ(codesOf(unplayableProblems(rig)), Codes{"TOO_LARGE"});
}

}  // namespace
}  // namespace riglab
