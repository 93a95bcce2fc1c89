#pragma once

#include <string>
#include <string_view>

namespace riglab {

/// Converts UTF-16 of either byte order, which PowerShell's `>` writes; anything else is returned as it is.
/// Without a byte-order mark, the text must start with an ASCII character.
std::string utf8From(std::string_view bytes);

}  // namespace riglab
