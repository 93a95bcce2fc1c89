#include "behavior/spec.hpp"

#include "rig/vocabulary.hpp"
#include "text/format.hpp"

namespace riglab::behavior {
namespace {

constexpr std::array<std::string_view, 7> kKeys = {"type",     "clip",  "closeClip", "trigger",
                                                   "autoplay", "sound", "collider"};

struct Reader {
  const std::vector<Field>& fields;
  std::vector<std::string>& problems;

  const Field* find(std::string_view key) const {
    const auto found = std::ranges::find(fields, key, &Field::key);
    return found == fields.end() ? nullptr : &*found;
  }

  /// The place of the member's word among `words`; -1 if it is absent or wrong.
  int choice(std::string_view key, std::span<const std::string_view> words, bool required = false) const {
    const Field* field = find(key);
    const std::string known = words.empty() ? "there are none" : fill("one of {}", {join(words)});
    if (field == nullptr) {
      if (required) problems.push_back(fill("{} is missing ({})", {key, known}));
      return -1;
    }
    if (field->kind != "string") {
      problems.push_back(fill("{} must be a string ({}), not {}", {key, known, field->kind}));
      return -1;
    }
    const int index = indexIn(words, field->text);
    if (index < 0) problems.push_back(fill("unknown {} {} ({})", {key, quote(field->text), known}));
    return index;
  }

  double clipSeconds(std::string_view key, const std::vector<ClipLength>& clips) const {
    std::vector<std::string_view> names;
    names.reserve(clips.size());
    for (const ClipLength& clip : clips) names.emplace_back(clip.name);
    const int index = choice(key, names, true);
    if (index < 0) return 0;
    const auto& [name, seconds] = clips[index];
    if (!isDuration(seconds)) problems.push_back(fill("{} {} lasts {} s", {key, quote(name), decimal(seconds)}));
    return seconds;
  }
};

}  // namespace

SpecReading readSpec(const std::vector<Field>& fields, const std::vector<ClipLength>& clips) {
  SpecReading reading;
  auto& [spec, problems] = reading;
  const Reader reader{.fields = fields, .problems = problems};
  for (const Field& field : fields) {
    if (indexIn(kKeys, field.key) < 0)
      problems.push_back(fill("unknown member {}{}", {quote(field.key), suggestion(field.key, kKeys)}));
  }

  const int type = reader.choice("type", kTypes, true);
  spec.type = static_cast<Type>(std::max(type, 0));
  spec.openSeconds = reader.clipSeconds("clip", clips);
  spec.hasCloseClip = reader.find("closeClip") != nullptr;
  spec.closeSeconds = spec.hasCloseClip ? reader.clipSeconds("closeClip", clips) : spec.openSeconds;
  if (spec.hasCloseClip && !spec.swings())
    problems.push_back(fill("closeClip is for a door or a toggle, not a {}", {kTypes[type]}));
  spec.trigger = static_cast<Trigger>(std::max(reader.choice("trigger", kTriggers), 0));

  if (const Field* autoplay = reader.find("autoplay")) {
    if (autoplay->kind != "boolean")
      problems.push_back(fill("autoplay must be true or false, not {}", {autoplay->kind}));
    spec.autoplay = autoplay->kind == "boolean" && autoplay->text == "true";
    if (spec.autoplay && type >= 0 && spec.type != Type::Loop)
      problems.push_back(fill("only a loop may autoplay, not a {}", {kTypes[type]}));
  }
  reader.choice("sound", kItemSounds);

  spec.collider = spec.type == Type::Door ? Collider::Doorway : Collider::Box;
  if (const Field* collider = reader.find("collider"); collider != nullptr && collider->kind == "boolean") {
    if (collider->text == "false") spec.collider = Collider::None;
  } else if (const int chosen = reader.choice("collider", kColliders); chosen >= 0) {
    spec.collider = static_cast<Collider>(chosen);
  }
  return reading;
}

}  // namespace riglab::behavior
