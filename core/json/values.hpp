// Private to this folder: the rest of the core, and the runtime's wasm, know nothing of JSON.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "math/box.hpp"

namespace riglab {

using Json = nlohmann::ordered_json;

inline Json toJson(const Vec3& v) { return Json::array({v.x, v.y, v.z}); }

/// Three basis vectors, then the origin.
inline Json toJson(const Affine& transform) {
  Json numbers = Json::array();
  for (const Vec3& v : {transform.linear[0], transform.linear[1], transform.linear[2], transform.origin}) {
    for (int axis = 0; axis < 3; ++axis) numbers.push_back(v[axis]);
  }
  return numbers;
}

inline Json toJson(const Box& box) {
  return box.empty() ? Json() : Json{{"min", toJson(box.min)}, {"max", toJson(box.max)}};
}

inline Json orNull(const std::string& text) { return text.empty() ? Json() : Json(text); }

template <class Number>
Json orNull(const std::optional<Number>& number) {
  return number ? Json(*number) : Json();
}

template <class Items, class Convert>
Json listOf(const Items& items, Convert convert) {
  Json list = Json::array();
  for (const auto& item : items) list.push_back(convert(item));
  return list;
}

/// Doubles are written so that they read back to the same bits; those that are not finite become null.
inline std::string toText(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

}  // namespace riglab
