// A product's files, and what their names and shapes say of them before any is placed.
#pragma once

#include <cstdint>
#include <string>

#include "teardown/holes.hpp"

namespace riglab::teardown {

inline constexpr double kThickestBoard = 4.5;

/// One board of a board file, face up with its back on y = 0.
struct BoardShape {
  std::vector<Solid> solids;  ///< the bare board, then its packages, whose heights are assumed
  std::vector<Hole> screws;
  std::vector<Hole> drills;  ///< every hole
  std::vector<Box> keys;     ///< of its key switches
  bool plate = false;        ///< nothing is soldered to it
  std::vector<Box> cutouts = {};
};

/// A CAD file has solids, and a board file has boards, in order of preference.
struct SourceFile {
  std::string name;
  std::vector<Solid> solids;
  std::vector<BoardShape> boards;
  std::vector<std::string> names = {};  ///< of the solids, if they have any
};

/// What a file's place rests on.
enum class Evidence : std::uint8_t {
  Origin,   ///< it is drawn in place
  Holes,    ///< its holes match another file's, and it rests on that file's faces
  Outline,  ///< likewise, by its outline
  Assumed,  ///< it fits in plan, but no file gives its height
  Nothing,  ///< the files do not say, so it lies beside the rest
  Copy,     ///< another file holds the same parts, assembled
  Apart,    ///< its own solids are not assembled
};

struct Placement {
  Affine transform;  ///< into the frame that `up` is in
  int board = 0;     ///< which of the file's boards
  Evidence evidence = Evidence::Origin;
};

bool namedTop(std::string_view name);
bool namedBottom(std::string_view name);
inline bool namedTop(const SourceFile& file) { return namedTop(file.name); }
inline bool namedBottom(const SourceFile& file) { return namedBottom(file.name); }

/// What a file is, in the order in which files are put together.
enum class Rank : std::uint8_t { Bottom, Contents, Board, Plate, TopPlate, Shell, TopShell };
Rank rankOf(const SourceFile& file);

/// The CAD file that the others are fitted to: the largest, unless it is a lid or a thin plate of about the same size.
/// -1 if there is none.
int anchorAmong(std::span<const SourceFile> files);

/// Whether a file only repeats some of an assembly's parts, as one exported for printing does.
bool isCopyFrom(const SourceFile& file, const SourceFile& assembly);

/// Whether a file's main solids lie well apart, as on a printer's bed, or in one another, each at its own origin.
bool liesApart(const SourceFile& file);

/// Whether two files fit each other only because they are alike: a left and a right half, or two revisions of a part.
bool areRivals(const SourceFile& a, const SourceFile& b);

}  // namespace riglab::teardown
