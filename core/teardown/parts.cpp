#include "teardown/parts.hpp"

#include <cmath>

#include "math/order.hpp"

namespace riglab::teardown {
namespace {

struct Clue {
  std::string_view words;  ///< each between spaces
  Material material;
};

constexpr Material clue(std::string_view finish, std::string_view colour) {
  return {.finish = finish, .colour = colour};
}

// The first line that matches wins, so a stated material goes before a kind of part.
constexpr std::array<Clue, 12> kNameClues{{
    {.words = " brass copper bronze ", .material = clue("metal", "#c9a25a")},
    {.words = " aluminium aluminum alu steel stainless titanium metal ", .material = clue("metal", "#c4c7cc")},
    {.words = " rubber silicone tpu epdm foam ", .material = clue("rubber", "#333436")},
    {.words = " glass acrylic pmma ", .material = clue("glass", "#dfe8ec")},
    {.words = " abs pla petg nylon plastic ", .material = clue("plastic", "#d9d6cf")},
    {.words = " standoff spacer insert ", .material = clue("metal", "#c9a25a")},
    {.words = " screw bolt nut washer rivet spring shaft bearing magnet heatsink shield battery cell pin ",
     .material = clue("metal", "#c4c7cc")},
    {.words = " motor stepper servo microswitch ", .material = clue("plastic", "#45474c")},
    {.words = " gasket seal oring foot feet bumper tyre tire ", .material = clue("rubber", "#333436")},
    {.words = " lens window lightpipe ", .material = clue("glass", "#dfe8ec")},
    {.words = " led lamp ", .material = clue("emitter", "#fff2dc")},
    {.words = " pcb pcba arduino ", .material = clue("board", "#1d5c3a")},
}};

constexpr std::array<Clue, 5> kFamilyClues{{
    {.words = " usb can crystal ", .material = clue("metal", "#c4c7cc")},
    {.words = " led ", .material = clue("emitter", "#fff2dc")},
    {.words = " capacitor ", .material = clue("plastic", "#a8845c")},
    {.words = " connector ", .material = clue("plastic", "#e6dfcc")},
    {.words = " inductor fuse ", .material = clue("plastic", "#55585c")},
}};

std::optional<Material> firstMatch(std::span<const Clue> clues, std::string_view name) {
  for (const Clue& entry : clues)
    if (hasWord(name, entry.words)) return entry.material;
  return std::nullopt;
}

/// Without the number that tells one use of a part from the next: "R" for "R12", and "Screw" for "Screw <2>".
std::string_view withoutInstance(std::string_view name) {
  return name.substr(0, name.find_last_not_of("0123456789 _-.:#()<>[]") + 1);
}

double boxVolume(const Vec3& size) { return size.x * size.y * size.z; }
double beyond(double value, double tolerance) { return value > tolerance ? value : 0; }

}  // namespace

Box boxOf(std::span<const Part> parts) {
  Box box;
  for (const Part& part : parts) box.add(part.solid.box);
  return box;
}

std::vector<std::string> wordsIn(std::string_view name) {
  std::vector<std::string> words{" "};
  bool afterSmall = false;
  for (const char letter : name) {
    const bool small = letter >= 'a' && letter <= 'z';
    const bool capital = letter >= 'A' && letter <= 'Z';
    if (!small && (!capital || afterSmall)) words.emplace_back(" ");
    if (small || capital) words.back() += small ? letter : static_cast<char>(letter - 'A' + 'a');
    afterSmall = small;
  }
  for (std::string& word : words) word += ' ';
  return words;
}

bool hasWord(std::string_view name, std::string_view words) {
  return std::ranges::any_of(wordsIn(name), [&](const std::string& word) {
    const std::string singular = word.ends_with("s ") ? word.substr(0, word.size() - 2) + ' ' : word;
    return words.find(word) != std::string_view::npos || words.find(singular) != std::string_view::npos;
  });
}

std::vector<int> kindsOf(std::span<const Part> parts) {
  std::vector<Moments> shapes;
  std::vector<int> kinds;
  for (const Part& part : parts) {
    shapes.push_back(part.role == Role::Component ? Moments{} : momentsOf(part.solid));
    const auto alike = [&](int other) {
      if (parts[other].role != part.role) return false;
      if (part.role == Role::Component) return parts[other].stock == part.stock;
      return congruent(shapes[other], shapes.back()) &&
             withoutInstance(parts[other].name) == withoutInstance(part.name);
    };
    int kind = 0;
    while (kind < countOf(kinds) && (kinds[kind] != kind || !alike(kind))) ++kind;
    kinds.push_back(kind);
  }
  return kinds;
}

Material guessMaterial(std::string_view name, Role role, std::string_view family) {
  if (role == Role::Board) return clue("board", "");
  if (family == "board") return clue("board", "#1d5c3a");
  if (role == Role::Component || !family.empty())
    return firstMatch(kFamilyClues, family).value_or(clue("plastic", "#2e2f33"));
  return firstMatch(kNameClues, name).value_or(clue("plastic", "#d9d6cf"));
}

int twinOf(const Box& board, std::span<const Box> solids) {
  int twin = -1;
  double best = 0.4;
  for (int i = 0; i < countOf(solids); ++i) {
    const double shared = boxVolume(glm::max(overlapOf(board, solids[i]), Vec3(0)));
    const double likeness = shared / (boxVolume(board.size()) + boxVolume(solids[i].size()) - shared);
    if (likeness > best) {
      best = likeness;
      twin = i;
    }
  }
  return twin;
}

std::vector<int> packagesModelled(std::span<const Box> solids, std::span<const Box> packages, const Box& board) {
  const auto onTop = [&](const Box& box) { return box.centre().y > board.centre().y; };
  std::vector<int> modelled;
  for (const Box& solid : solids) {
    int found = -1;
    double best = 0;
    for (int i = 0; i < countOf(packages); ++i) {
      const Box& package = packages[i];
      const double shared = planOverlap(solid, package);
      const bool plausible = onTop(solid) == onTop(package) && gapBetween(solid, board) < 1 &&
                             shared > 0.5 * std::min(planArea(solid), planArea(package)) &&
                             planArea(solid) < 6 * planArea(package);
      const double likeness = shared / (planArea(solid) + planArea(package) - shared);
      if (plausible && likeness > best) {
        best = likeness;
        found = i;
      }
    }
    modelled.push_back(found);
  }
  return modelled;
}

std::vector<int> straysOn(const Box& board, std::span<const Hole> holes, std::span<const Box> solids) {
  std::vector<int> strays;
  for (int i = 0; i < countOf(solids); ++i) {
    const Box& solid = solids[i];
    const std::array<Hole, 1> middle{{{.centre = solid.centre()}}};
    if (gapBetween(solid, board) < 0.1 && planArea(solid) < 0.25 * planArea(board) &&
        planOverlap(solid, board) > 0.9 * planArea(solid) && compareHoles(middle, holes).matched == 0)
      strays.push_back(i);
  }
  return strays;
}

Misfit misfitWithTwin(const Box& board, const Box& twin) {
  const Vec3 difference = glm::abs(board.size() - twin.size());
  // Exports often leave the copper and the mask out of a board's thickness.
  return {.plan = beyond(std::max(difference.x, difference.z), 0.15), .thickness = beyond(difference.y, 0.15)};
}

Misfit misfitWithCase(const Box& board, const Box& enclosure) {
  // Something smaller than the board is a part on it, not its case.
  if (planArea(enclosure) < 0.8 * planArea(board)) return {};
  const Vec3 out = glm::max(enclosure.min - board.min, board.max - enclosure.max);
  return {.plan = beyond(std::max(out.x, out.z), 0.15)};
}

}  // namespace riglab::teardown
