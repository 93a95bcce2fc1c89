#include "teardown/soldered.hpp"

#include "math/order.hpp"

namespace riglab::teardown {
namespace {

using FamilyWords = std::pair<std::string_view, std::string_view>;

// The first line that matches wins.
constexpr std::array<FamilyWords, 12> kNamedFamilies{{
    {"key", " cherry mx choc keyswitch "},
    {"usb", " usb "},
    {"header", " header pinheader "},
    {"connector", " jst molex conn connector jack terminal "},
    {"led", " led "},
    {"crystal", " crystal xtal oscillator "},
    {"module", " module wroom wrover xiao "},
    {"button", " button switch sw "},
    {"chip", " qfn dfn qfp lqfp tqfp soic sop ssop tssop msop son uson wson sot bga dip "},
    {"diode", " diode sod "},
    {"resistor", " resistor "},
    {"capacitor", " capacitor "},
}};

// A designator, or the start of a library's name for a model, as in "R12" and "R_0603".
constexpr std::array<FamilyWords, 10> kPrefixFamilies{{
    {"resistor", " R RN "},
    {"capacitor", " C CP "},
    {"ferrite", " FB "},
    {"inductor", " L "},
    {"fuse", " F "},
    {"diode", " D "},
    {"chip", " U IC Q "},
    {"crystal", " Y "},
    {"connector", " J P CN "},
    {"button", " S "},
}};

/// "R" for "R12", "R_0603" and, from a sheet of a schematic, "Power.R.12".
std::string_view prefixOf(std::string_view name) {
  const std::size_t number = name.find_last_not_of("0123456789");
  if (number != std::string_view::npos && number > 0 && number + 1 < name.size() && name[number] == '.') {
    const std::string_view path = name.substr(0, number);
    if (const std::string_view last = path.substr(path.rfind('.') + 1); last.size() <= 2) return last;
  }
  const std::size_t end = name.find_first_of("0123456789_");
  return name.substr(0, end == std::string_view::npos ? 0 : end);
}

std::string_view familyOfPrefix(std::string_view name) {
  const std::string prefix = ' ' + std::string(prefixOf(name)) + ' ';
  for (const auto& [family, prefixes] : kPrefixFamilies)
    if (prefixes.find(prefix) != std::string_view::npos) return family;
  return "";
}

std::string_view familyNamed(std::string_view name) {
  // The rest of a dotted designator names the circuit, such as "USB", and not the part.
  if (!prefixOf(name).empty() && name.find('.' + std::string(prefixOf(name)) + '.') != std::string_view::npos)
    return familyOfPrefix(name);
  if (hasWord(name, " type ") && hasWord(name, " c ")) return "usb";
  for (const auto& [family, words] : kNamedFamilies)
    if (hasWord(name, words)) return family;
  return familyOfPrefix(name);
}

/// The solids that stand on a sheet, or coat it as copper and mask do.
std::vector<int> standingOn(std::span<const Part> parts, int sheet) {
  const Box& board = parts[sheet].solid.box;
  const Vec3 size = board.size();
  int across = 0;
  while (size[across] > smallest(size)) ++across;
  const auto face = [&](Vec3 extent) {
    extent[across] = 1;
    return extent.x * extent.y * extent.z;
  };
  std::vector<int> found;
  if (size[across] < 0.3 || size[across] > 3.3 || face(size) < 30 * size[across] * size[across]) return found;
  for (int part = 0; part < countOf(parts); ++part) {
    const Box& box = parts[part].solid.box;
    if (part == sheet || parts[part].role != Role::Solid || gapBetween(box, board) > 0.25) continue;
    const bool fits = box.size()[across] < 0.2 || face(box.size()) < 0.5 * face(size);
    if (fits && face(glm::max(overlapOf(box, board), Vec3(0))) > 0.4 * face(box.size()) &&
        !hasWord(parts[part].name, " screw bolt nut washer standoff spacer insert foot feet knob keycap battery "))
      found.push_back(part);
  }
  return found;
}

}  // namespace

std::vector<Mount> findMounts(std::span<const Part> parts) {
  std::vector<Mount> mounts(parts.size());
  const auto larger = [&](int a, int b) { return diagonalOf(parts[a].solid.box) > diagonalOf(parts[b].solid.box); };
  for (const int sheet : sortedOrder(parts.size(), larger)) {
    if (parts[sheet].role != Role::Solid || mounts[sheet].host >= 0) continue;
    std::vector<int> standing = standingOn(parts, sheet);
    std::erase_if(standing, [&](int part) { return !mounts[part].family.empty(); });
    const bool named = hasWord(parts[sheet].name, " pcb pcba board mainboard motherboard ");
    const auto electronic = std::ranges::count_if(standing, [&](int part) {
      const std::string_view family = familyNamed(parts[part].name);
      // Switches and sockets are fixed to panels too.
      const bool onlyOnBoards = !family.empty() && !hasWord(family, " key button connector usb led ");
      return onlyOnBoards || ((named || parts[part].name.empty()) && diagonalOf(parts[part].solid.box) < 5);
    });
    if (electronic < (named ? 1 : 3) && !(hasWord(parts[sheet].name, " pcb pcba ") && !standing.empty())) continue;
    mounts[sheet].family = "board";
    for (const int part : standing) {
      const std::string_view family = familyNamed(parts[part].name);
      mounts[part] = {.host = sheet, .family = family.empty() ? "other" : family};
    }
  }
  return mounts;
}

bool isMinor(std::span<const Part> parts, int part) {
  const Part& own = parts[part];
  if (own.host < 0 || isKey(own)) return false;
  const double share = diagonalOf(own.solid.box) / diagonalOf(parts[own.host].solid.box);
  if (hasWord(own.family, " resistor diode ")) return true;
  if (hasWord(own.family, " capacitor ferrite inductor fuse led ")) return diagonalOf(own.solid.box) < 12;
  return smallest(own.solid.box.size()) < 0.2 || (share < 0.06 && diagonalOf(own.solid.box) < 6);
}

}  // namespace riglab::teardown
