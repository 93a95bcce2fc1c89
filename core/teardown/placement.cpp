#include "teardown/placement.hpp"

#include <cmath>
#include <glm/matrix.hpp>
#include <utility>

#include "math/order.hpp"
#include "teardown/board_fit.hpp"
#include "teardown/cad_fit.hpp"
#include "teardown/mating.hpp"
#include "teardown/measure.hpp"
#include "teardown/stance.hpp"
#include "teardown/upright.hpp"

namespace riglab::teardown {
namespace {

/// Builds the product in its upright frame, one file at a time.
class Builder {
 public:
  Builder(std::span<const SourceFile> files, int anchor, const Vec3& up)
      : files_(files), anchor_(anchor), up_(up), found_(files.size()), triedWith_(files.size(), -1) {
    if (anchor >= 0) {
      upright_ = squaredUpright(files[anchor].solids, up);
      add(anchor, {.transform = upright_});
      build_.hasBottom = namedBottom(files[anchor]);
      if (std::ranges::count_if(files, [](const SourceFile& file) { return !file.solids.empty(); }) > 1)
        build_.opens = openSide(build_.firm);
      while (keepThoseInPlace()) continue;
    }
  }

  /// The solids of the files that are drawn in place, in their own frame.
  std::vector<Part> partsInPlace() const {
    std::vector<Part> parts;
    for (int i = 0; i < countOf(files_); ++i) {
      const SourceFile& file = files_[i];
      for (int solid = 0; found_[i] && solid < countOf(file.solids); ++solid) {
        parts.emplace_back().solid = file.solids[solid];
        if (solid < countOf(file.names)) parts.back().name = file.names[solid];
        if (file.solids.size() == 1) parts.back().name += ' ' + file.name;
      }
    }
    return parts;
  }

  Builder& finish() {
    // A file may fit one that comes later in the order, so those left over are tried again.
    while (fitTheRest(false)) continue;
    while (fitTheRest(true)) continue;
    keepThoseThatHover();
    layOutTheRest();
    return *this;
  }

  /// Twice the files that hover or have no place, and one if a file was moved onto the closed side of the anchor.
  int faults() const { return 2 * loose_ + (build_.opens < 0 && moved_ && !namedTop(files_[anchor_]) ? 1 : 0); }

  Arrangement result() const {
    const Affine back{.linear = glm::transpose(uprightFor(up_).linear)};
    Arrangement arrangement{.up = up_, .files = {}};
    for (const std::optional<Placement>& found : found_) {
      arrangement.files.push_back(found.value_or(Placement{}));
      arrangement.files.back().transform = back * arrangement.files.back().transform;
    }
    return arrangement;
  }

 private:
  void add(int file, const Placement& placement) {
    build_.add(files_[file], placement);
    found_[file] = placement;
  }

  bool keepThoseInPlace() {
    const bool hasBoards = std::ranges::any_of(files_, [](const SourceFile& file) { return !file.boards.empty(); });
    bool progress = false;
    for (int file = 0; file < countOf(files_); ++file) {
      if (found_[file] || files_[file].solids.empty()) continue;
      if (const auto evidence = drawnInPlace(files_[file], placed(files_[file].solids, upright_), build_, hasBoards)) {
        add(file, {.transform = upright_, .evidence = *evidence});
        progress = true;
      }
    }
    return progress;
  }

  bool hasRival(int file) const {
    for (int other = 0; other < countOf(files_); ++other)
      if (found_[other] && areRivals(files_[file], files_[other])) return true;
    return false;
  }

  bool fitTheRest(bool lastResort) {
    bool progress = false;
    for (const int file :
         sortedOrder(files_.size(), [&](int a, int b) { return rankOf(files_[a]) < rankOf(files_[b]); })) {
      if (found_[file] || hasRival(file)) continue;
      const bool isCad = files_[file].boards.empty();
      // It would fit no better than before, unless something has been added.
      if (isCad && std::exchange(triedWith_[file], countOf(build_.patterns)) == countOf(build_.patterns)) continue;
      const auto placement = isCad ? fitCad(files_[file], build_) : fitBoard(files_[file], build_, lastResort);
      if (!placement) continue;
      add(file, *placement);
      moved_ |= isCad;
      progress = true;
    }
    return progress;
  }

  void keepThoseThatHover() {
    const auto inPlace =
        std::ranges::count_if(found_, [](const auto& one) { return one && one->evidence == Evidence::Origin; });
    for (int file = 0; file < countOf(files_); ++file)
      if (!found_[file] && !files_[file].solids.empty() && !hasRival(file) &&
          hovers(placed(files_[file].solids, upright_), build_, inPlace >= 3)) {
        add(file, {.transform = upright_, .evidence = Evidence::Assumed});
        ++loose_;
      }
  }

  std::span<const Solid> solidsOf(int file) const {
    return files_[file].boards.empty() ? files_[file].solids : files_[file].boards[0].solids;
  }

  /// Flat on the floor, in rows beside and before what was placed. The tallest are at the back, and hide nothing.
  void layOutTheRest() {
    Box built = boxOf(build_.cad);
    built.add(boxOf(build_.stacked));
    struct Loose {
      int file;
      Affine flat;
      Box box;
    };
    std::vector<Loose> loose;
    double area = planArea(built);
    for (int file = 0; file < countOf(files_); ++file) {
      if (found_[file]) continue;
      const Affine flat = lyingFlat(solidsOf(file));
      loose.push_back({.file = file, .flat = flat, .box = boxOf(placed(solidsOf(file), flat))});
      area += planArea(loose.back().box);
    }
    std::ranges::stable_sort(loose, std::greater(), [](const Loose& one) { return one.box.size().y; });
    const double margin = 0.25 * std::sqrt(area / (countOf(loose) + 1));
    Vec3 next(built.max.x + margin, built.min.y, built.min.z);
    double front = built.max.z;
    for (const auto& [file, flat, box] : loose) {
      if (next.x + box.size().x / 2 - built.min.x > 1.7 * std::sqrt(area)) next = {built.min.x, next.y, front + margin};
      found_[file] = {.transform = Affine{.origin = next - box.min} * flat, .evidence = Evidence::Nothing};
      front = std::max(front, next.z + box.size().z);
      next.x += box.size().x + margin;
    }
    loose_ += countOf(loose);
  }

  std::span<const SourceFile> files_;
  int anchor_;
  Vec3 up_;
  Affine upright_;
  std::vector<std::optional<Placement>> found_;
  std::vector<int> triedWith_;  ///< by file: how many were in place when it was last tried
  Build build_;
  bool moved_ = false;
  int loose_ = 0;
};

Arrangement putTogether(std::span<const SourceFile> files) {
  const int anchor = anchorAmong(files);
  if (anchor < 0) {
    Arrangement boards = Builder(files, anchor, {0, 0, 1}).finish().result();
    if (files.size() == 1 && !files[0].boards.empty() && fullerBelow(files[0].boards[0])) boards.up = {0, 0, -1};
    return boards;
  }
  if (const std::optional<Vec3> up = upForBoards(files[anchor].solids, files))
    return Builder(files, anchor, *up).finish().result();
  std::optional<Arrangement> best;
  int fewest = 0;
  const std::vector<Part> inPlace = Builder(files, anchor, stackAxis(files[anchor].solids)).partsInPlace();
  const std::vector<Vec3> ways = waysUp(wayToStand(inPlace));
  for (const Vec3& up : ways) {
    // So many files that fit neither way up are loose parts, and would fit no better on their sides.
    if (up == ways[2] && fewest >= 2 * 4) break;
    Builder builder(files, anchor, up);
    const int faults = builder.finish().faults();
    if (best && faults >= fewest) continue;
    best = builder.result();
    fewest = faults;
    if (faults == 0) break;
  }
  return best.value_or(Arrangement{});
}

}  // namespace

Arrangement arrange(std::span<const SourceFile> files) {
  std::vector<SourceFile> originals;
  std::vector<int> copies;
  for (int i = 0; i < countOf(files); ++i) {
    if (std::ranges::any_of(files, [&](const SourceFile& other) { return isCopyFrom(files[i], other); }))
      copies.push_back(i);
    else
      originals.push_back(files[i]);
  }
  Arrangement arrangement = putTogether(originals);
  for (int i = 0; i < countOf(originals); ++i)
    if (arrangement.files[i].evidence != Evidence::Nothing && liesApart(originals[i]))
      arrangement.files[i].evidence = Evidence::Apart;
  for (const int copy : copies)
    arrangement.files.insert(arrangement.files.begin() + copy, {.transform = {}, .evidence = Evidence::Copy});
  return arrangement;
}

}  // namespace riglab::teardown
