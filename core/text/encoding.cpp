#include "text/encoding.hpp"

#include <cstdint>

namespace riglab {
namespace {

void appendUtf8(std::string& text, std::uint32_t point) {
  if (point < 0x80) {
    text += static_cast<char>(point);
    return;
  }
  const unsigned tail = 1U + unsigned{point >= 0x800} + unsigned{point >= 0x10000};
  text += static_cast<char>(((0xff80U >> tail) & 0xffU) | (point >> (6 * tail)));
  for (unsigned i = tail; i-- > 0;) text += static_cast<char>(0x80U | ((point >> (6 * i)) & 0x3fU));
}

}  // namespace

std::string utf8From(std::string_view bytes) {
  if (bytes.size() < 2) return std::string(bytes);
  const bool littleEndian = bytes.starts_with("\xff\xfe") || bytes[1] == 0;
  if (!littleEndian && !bytes.starts_with("\xfe\xff") && bytes[0] != 0) return std::string(bytes);

  const auto unitAt = [&](std::size_t i) {
    const std::uint32_t first = static_cast<unsigned char>(bytes[i]);
    const std::uint32_t second = static_cast<unsigned char>(bytes[i + 1]);
    return littleEndian ? (second << 8U) | first : (first << 8U) | second;
  };
  std::string text;
  for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
    std::uint32_t point = unitAt(i);
    if ((point & 0xfc00U) == 0xd800 && i + 3 < bytes.size()) {
      i += 2;
      point = 0x10000 + ((point & 0x3ffU) << 10U) + (unitAt(i) & 0x3ffU);
    }
    appendUtf8(text, point);
  }
  return text;
}

}  // namespace riglab
