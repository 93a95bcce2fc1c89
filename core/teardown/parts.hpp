// A product's parts: which are alike, what they are made of, and which CAD solid stands for what on a board.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "teardown/holes.hpp"
#include "teardown/measure.hpp"

namespace riglab::teardown {

enum class Role : std::uint8_t { Solid, Board, Component };

struct Part {
  Solid solid;
  Role role = Role::Solid;
  std::string name;    ///< empty if the file gives none that can be read
  std::string family;  ///< a soldered part's, such as "chip"; "board" for a board that is drawn in CAD
  std::string stock;   ///< components with the same text here are alike
  int host = -1;       ///< the board that it is soldered to
};

Box boxOf(std::span<const Part> parts);

/// For each part, the first that is like it. Solids are alike when their shapes are, and their names but for a number
/// at the end.
std::vector<int> kindsOf(std::span<const Part> parts);

/// In lower case and between spaces, split at anything but a letter and where a capital follows a small letter.
std::vector<std::string> wordsIn(std::string_view name);

/// Whether a name has one of the words, or its plural. They are in lower case, each between spaces.
bool hasWord(std::string_view name, std::string_view words);

struct Material {
  std::string_view finish;
  std::string_view colour;  ///< for a part whose file gives none
};

/// A guess from the words in its name, or from a component's family.
Material guessMaterial(std::string_view name, Role role, std::string_view family);

/// The CAD solid that is this board drawn again, or -1.
int twinOf(const Box& board, std::span<const Box> solids);

/// For each CAD solid, the package on the board that it is a model of, or -1.
std::vector<int> packagesModelled(std::span<const Box> solids, std::span<const Box> packages, const Box& board);

/// The small solids that stand on a board, other than those in its holes, such as screws.
std::vector<int> straysOn(const Box& board, std::span<const Hole> holes, std::span<const Box> solids);

/// How a board differs from its twin in CAD, or sticks out of its case, in the plan and in thickness; 0 if it is fine.
struct Misfit {
  double plan = 0;
  double thickness = 0;
};
Misfit misfitWithTwin(const Box& board, const Box& twin);
Misfit misfitWithCase(const Box& board, const Box& enclosure);

}  // namespace riglab::teardown
