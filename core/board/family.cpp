// What kind of thing a footprint holds, from its name, and failing that from its designator.
#include "board/design.hpp"
#include "board/words.hpp"

namespace riglab::board {
namespace {

/// The letters from the first capital to the number: "LED" for "Led3", and "R" for the "rR3" of a mirrored half.
std::string prefixOf(std::string_view designator) {
  std::string prefix;
  for (const char c : designator) {
    if (!isLetter(c)) break;
    if (c <= 'Z')
      prefix += c;
    else if (!prefix.empty())
      prefix += static_cast<char>(c - 'a' + 'A');
  }
  return prefix;
}

bool isLogo(const Footprint& footprint) {
  const std::string names = lower(footprint.name + " " + footprint.value);
  for (std::size_t at = names.find("logo"); at != std::string::npos; at = names.find("logo", at + 1))
    if (!std::string_view(names).substr(0, at).ends_with("ana")) return true;
  return footprint.designator == "G***" && footprint.pads.empty();
}

Family byName(const std::string& name, bool surfaceMounted) {
  using enum Family;
  if (mentions(name, {"testpoint", "testpad", "test_point", "solderjumper", "solderpad", "solderwire", "fiducial",
                      "nettie", "net-tie", "breakaway", "mousebite", "mouse-bite", "tag-connect", "pinout", ":tp-",
                      ":tp_", "test-point", "test_pad", "test-pad"}))
    return kNone;
  if (mentions(name, {"hotswap", "hot_swap", "hot-swap"}) && surfaceMounted) return kSocket;
  if (mentions(name, {"rotaryencoder", "rotary_encoder", "rotary-encoder", ":encoder", ":ec11", "_ec11", ":ec12",
                      "_ec12", "pec11", "evqwgd"}))
    return kEncoder;
  if (mentions(name, {"potentiometer", "trimpot"})) return kPotentiometer;
  if (mentions(name, {"cherry", "keyswitch", "_mx", ":mx", "choc"})) return kKey;
  if (mentions(name, {"pinheader", "pin_header", "pinsocket", "pin_socket"})) return kHeader;
  if (mentions(name, {"crystal", "oscillator", "resonator"})) return kCrystal;
  if (mentions(name, {"cp_elec", "cp_radial", "c_elec"})) return kCan;
  if (mentions(name, {":led_", "_led_", "sk68", "ws28"})) return kLed;
  if (mentions(name, {"sod-", "sod_", ":d_"})) return kDiode;
  if (mentions(name, {"qfn", "dfn", "qfp", "soic", "sop-", "son-", "sot-", "sot23", "bga", "dip-", "to-252", "to-263"}))
    return kChip;
  if (mentions(name, {"wroom", "wrover", "module"})) return kModule;
  return kOther;
}

/// For a designator that says nothing, such as "RCAN1": how KiCad's libraries start their names.
Family byLibraryPrefix(const std::string& name) {
  using enum Family;
  if (mentions(name, {":r_"})) return kResistor;
  if (mentions(name, {":c_"})) return kCapacitor;
  if (mentions(name, {":l_"})) return kInductor;
  if (mentions(name, {":fuse_"})) return kFuse;
  if (mentions(name, {":terminalblock", ":jst_", ":molex_"})) return kConnector;
  return mentions(name, {":sw_"}) ? kButton : kOther;
}

/// Test pads and edge fingers, to which nothing is soldered.
bool isBareCopper(const std::vector<Pad>& pads) {
  if (pads.size() == 1 && pads[0].drill <= 0 && !pads[0].pasted) return true;
  return std::ranges::all_of(pads, [](const Pad& pad) { return pad.contact || !pad.soldered; });
}

Family byPrefix(const std::string& prefix) {
  using enum Family;
  if (prefix == "R") return kResistor;
  if (prefix == "C") return kCapacitor;
  if (isOneOf(prefix, {"L", "FB"})) return kInductor;
  if (prefix == "F") return kFuse;
  if (prefix.ends_with("LED")) return kLed;
  if (isOneOf(prefix, {"D", "ZD", "TVS"})) return kDiode;
  if (isOneOf(prefix, {"U", "IC", "Q"})) return kChip;
  if (isOneOf(prefix, {"Y", "XTAL"})) return kCrystal;
  if (isOneOf(prefix, {"J", "P", "CN", "CON"})) return kConnector;
  if (prefix == "S" || prefix.ends_with("SW")) return kButton;
  if (isOneOf(prefix, {"ENC", "ROT"})) return kEncoder;
  return isOneOf(prefix, {"TP", "FID"}) ? kNone : kOther;
}

}  // namespace

Family familyOf(const Footprint& footprint) {
  if (isLogo(footprint)) return Family::kLogo;
  const std::vector<Pad>& pads = footprint.pads;
  if (pads.empty()) return Family::kNone;
  const std::string name = ":" + lower(withoutLibrary(footprint.name));
  const std::string prefix = prefixOf(footprint.designator);
  const bool soldered = std::ranges::any_of(pads, &Pad::soldered);
  const bool drilled = std::ranges::any_of(pads, [](const Pad& pad) { return pad.drill > 0; });
  if (drilled && (mentions(squeezed(name), {"mountinghole", "mounthole"}) || isOneOf(prefix, {"H", "MH"}) ||
                  (pads.size() == 1 && (!soldered || mentions(name, {"hole"})))))
    return Family::kHole;
  if (!soldered) return Family::kNone;
  const auto onSurface = [](const Pad& pad) { return pad.soldered && pad.drill <= 0; };
  const Family named = byName(name, std::ranges::any_of(pads, onSurface));
  if (named != Family::kOther) return named;
  if (isBareCopper(pads)) return Family::kNone;
  const Family family = byPrefix(prefix) != Family::kOther ? byPrefix(prefix) : byLibraryPrefix(name);
  if (family == Family::kButton) {
    const std::string words = name + " " + lower(footprint.value);
    if (mentions(words, {"encoder"})) return Family::kEncoder;
    if (mentions(words, {"slide", "toggle", "rocker", "sw_dip", "spdt", "dpdt", "sp3t"}) && !mentions(words, {"push"}))
      return Family::kSwitch;
  }
  return family != Family::kChip && mentions(name, {"usb", "type-c", "type_c"}) ? Family::kUsb : family;
}

std::string_view nameOf(Family family) {
  constexpr std::array<std::string_view, 23> kNames{
      "none",   "logo",    "hole",          "resistor", "capacitor", "inductor",  "fuse",   "diode",
      "led",    "chip",    "crystal",       "can",      "usb",       "connector", "header", "button",
      "switch", "encoder", "potentiometer", "key",      "socket",    "module",    "other"};
  return kNames[static_cast<int>(family)];
}

}  // namespace riglab::board
