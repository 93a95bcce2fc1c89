#include "teardown/source_file.hpp"

#include <cmath>

#include "math/order.hpp"
#include "teardown/mating.hpp"
#include "teardown/parts.hpp"

namespace riglab::teardown {
namespace {

bool isSheet(const SourceFile& file) { return smallest(boxOf(file.solids).size()) <= kThickestBoard; }
bool within(double a, double b, double share) { return std::abs(a - b) <= share * std::max(a, b); }

const Solid& largestOf(const SourceFile& file) {
  return *std::ranges::max_element(file.solids, {}, [](const Solid& solid) { return diagonalOf(solid.box); });
}

/// -1 for a left half, 1 for a right one, and otherwise 0.
int handOf(const SourceFile& file) {
  return (hasWord(file.name, " right rh ") ? 1 : 0) - (hasWord(file.name, " left lh ") ? 1 : 0);
}

/// The words of a file's name, less those that tell its revisions apart.
std::vector<std::string> lastingWords(const SourceFile& file) {
  std::vector<std::string> words = wordsIn(file.name);
  std::erase_if(words, [](const std::string& word) {
    return word.size() <= 3 || hasWord(word, " ver rev final new old copy fixed step stp iges igs ");
  });
  return words;
}

/// Whether an assembly has a part that this file's differs from only in detail.
bool revisesPartOf(const SourceFile& file, const SourceFile& assembly) {
  if (assembly.solids.size() <= file.solids.size()) return false;
  const Solid& own = largestOf(file);
  const double area = areaOf(own);
  return std::ranges::any_of(assembly.solids, [&](const Solid& other) {
    return within(area, areaOf(other), 0.1) && largest(glm::abs(sizeOf(own) - sizeOf(other))) < 0.25;
  });
}

/// The boxes of the groups of solids that come near each other.
std::vector<Box> clustersOf(std::span<const Solid> solids, double near) {
  std::vector<Box> clusters;
  for (const Solid& solid : solids) {
    Box box = solid.box;
    const auto joins = [&](const Box& other) {
      if (gapBetween(box, other) > near) return false;
      box.add(other);
      return true;
    };
    while (std::erase_if(clusters, joins) > 0) continue;
    clusters.push_back(box);
  }
  return clusters;
}

}  // namespace

bool namedTop(std::string_view name) { return hasWord(name, " top lid cover cap upper roof topplate "); }
bool namedBottom(std::string_view name) {
  return !namedTop(name) && hasWord(name, " bottom base back lower floor backplate baseplate bottomplate ");
}

Rank rankOf(const SourceFile& file) {
  if (!file.boards.empty() && !file.boards[0].plate) return Rank::Board;
  if (namedBottom(file)) return Rank::Bottom;
  if (!file.boards.empty()) return Rank::Plate;
  if (namedTop(file)) return isSheet(file) ? Rank::TopPlate : Rank::TopShell;
  if (file.solids.size() > 1 || hasWord(file.name, " pcb pcba board ")) return Rank::Contents;
  return isSheet(file) ? Rank::Plate : Rank::Shell;
}

int anchorAmong(std::span<const SourceFile> files) {
  int anchor = -1;
  double most = 0;
  for (int i = 0; i < countOf(files); ++i) {
    const SourceFile& file = files[i];
    if (file.solids.empty()) continue;
    const double weight = diagonalOf(boxOf(file.solids)) * (namedTop(file) ? 0.7 : 1) * (namedBottom(file) ? 1.1 : 1) *
                          (isSheet(file) ? 0.8 : 1);
    if (anchor >= 0 && weight <= most) continue;
    anchor = i;
    most = weight;
  }
  return anchor;
}

bool isCopyFrom(const SourceFile& file, const SourceFile& assembly) {
  if (file.solids.empty() || assembly.solids.size() <= file.solids.size()) return false;
  std::vector<Moments> held;
  held.reserve(assembly.solids.size());
  for (const Solid& solid : assembly.solids) held.push_back(momentsOf(solid));
  // Each file is tessellated to its own size, so one shape differs a little between two.
  constexpr double kFacets = 0.005;
  return std::ranges::all_of(file.solids, [&](const Solid& solid) {
    const Moments own = momentsOf(solid);
    return std::ranges::any_of(held, [&](const Moments& other) { return congruent(own, other, kFacets); });
  });
}

bool liesApart(const SourceFile& file) {
  if (file.solids.size() < 2) return false;
  const double size = diagonalOf(largestOf(file).box);
  const auto isMain = [&](const Box& box) { return diagonalOf(box) > 0.5 * size; };
  if (std::ranges::count_if(clustersOf(file.solids, std::max(2.0, 0.03 * size)), isMain) > 1) return true;
  std::vector<const Solid*> main;
  for (const Solid& solid : file.solids)
    if (diagonalOf(solid.box) > 0.7 * size && main.size() < 6) main.push_back(&solid);
  for (const Solid* a : main)
    for (const Solid* b : main) {
      // A body that is drawn twice in one place does no harm.
      const bool twice = largest(glm::abs(a->box.min - b->box.min) + glm::abs(a->box.max - b->box.max)) < 0.25;
      if (!twice && shareInside({a, 1}, {b, 1}) > 0.3) return true;
    }
  return false;
}

bool areRivals(const SourceFile& a, const SourceFile& b) {
  if (handOf(a) * handOf(b) < 0) return true;
  if (a.solids.empty() || b.solids.empty()) return false;
  if (revisesPartOf(a, b) || revisesPartOf(b, a)) return true;
  // A case may have many like layers, but it has one top and one bottom.
  if (!(namedTop(a) && namedTop(b)) && !(namedBottom(a) && namedBottom(b))) return false;
  return lastingWords(a) == lastingWords(b) || largest(glm::abs(sizeOf(largestOf(a)) - sizeOf(largestOf(b)))) < 0.25;
}

}  // namespace riglab::teardown
