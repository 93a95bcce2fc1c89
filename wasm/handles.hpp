// Core objects cross to JavaScript as plain addresses. Embind's class wrappers would add a tenth to the runtime's
// download and a type check to every frame.
#pragma once

#include <emscripten/bind.h>

#include <cstdint>

namespace riglab::wasm {

using Address = std::uintptr_t;

inline Address addressOf(const void* data) { return reinterpret_cast<Address>(data); }

template <class Object>
Object& objectAt(Address address) {
  return *reinterpret_cast<Object*>(address);  // NOLINT(performance-no-int-to-ptr)
}

template <class Object>
void destroy(Address address) {
  delete &objectAt<Object>(address);
}

template <auto Function, class Object, class Result, class... Arguments>
void exposeAs(const char* name, Result (* /*signature*/)(Object&, Arguments...)) {
  const auto call = [](Address address, Arguments... arguments) -> Result {
    return Function(objectAt<Object>(address), arguments...);
  };
  emscripten::function(name, +call);
}

/// Binds a function whose first parameter is a core object; JavaScript passes the object's address.
template <auto Function>
void expose(const char* name) {
  exposeAs<Function>(name, Function);
}

}  // namespace riglab::wasm
