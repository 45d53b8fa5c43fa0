// A program as text. docs/architecture.md explains how to read it.
#include <algorithm>
#include <charconv>
#include <cstring>
#include <map>
#include <string>
#include <string_view>

#include "raster/program/program.hpp"

namespace retrobump {
namespace {

constexpr std::array<const char*, kMaxBuffers> kBufferNames{"colour", "depth", "spare1", "spare2",
                                                            "shown"};

/// From "... [Function = &a::b<c::d>]" to "b<d>".
std::string function_name(const Loop& loop) {
  std::string name = loop.signature();
  name.erase(0, name.find(" = ") + 3).pop_back();
  constexpr std::string_view kClangsUnnamed = "(anonymous namespace)";
  for (std::size_t at = 0; (at = name.find(kClangsUnnamed)) != std::string::npos;)
    name.erase(at, kClangsUnnamed.size());
  for (std::size_t end = 0; (end = name.find("::")) != std::string::npos;) {
    const std::size_t start = name.find_last_of("< ", end) + 1;  // 0 if there is none
    name.erase(start, end + 2 - start);
  }
  return name;
}

template <class T>
T read_as(const std::byte* bytes) {
  T value{};
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

std::string constant_text(OperandKind kind, const std::byte* bytes) {
  switch (kind) {
    case OperandKind::integer: return std::to_string(read_as<std::int32_t>(bytes));
    case OperandKind::truth: return read_as<bool>(bytes) ? "true" : "false";
    case OperandKind::memory: return "memory";
    case OperandKind::real: {
      std::array<char, 32> digits{};
      return {
          digits.data(),
          std::to_chars(digits.data(), digits.data() + digits.size(), read_as<float>(bytes)).ptr};
    }
    default: return "state";
  }
}

std::string input_name(Rate rate, std::size_t offset) {
  if (rate == Rate::fragment) return "position";
  return offset == offsetof(TriangleInputs, number)      ? "triangle"
         : offset == offsetof(TriangleInputs, tile_left) ? "tile_left"
                                                         : "tile_top";
}

}  // namespace

std::string ProgramBuilder::listing() const {
  std::map<std::uint32_t, std::string> names;
  for (std::uint32_t buffer = 0; buffer < kMaxBuffers; ++buffer)
    names[buffer] = kBufferNames[buffer];
  const auto text_of = [&](ValueId value, OperandKind kind) {
    if (const std::byte* bytes = constant_bytes(value)) return constant_text(kind, bytes);
    const Node& node = nodes_[value.node];
    if (!names.contains(value.node)) return input_name(node.rate, node.offset);
    return names[value.node] + (value.offset == 0 ? "" : '.' + std::to_string(value.offset / 4));
  };

  std::string text;
  const auto list_calls = [&](const char* phase, std::size_t begin, std::size_t end) {
    if (begin < end && !result_) text.append("  ").append(phase).append(":\n");
    for (std::size_t position = begin; position < end; ++position) {
      const Node& node = nodes_[order_[position]];
      const std::string name =
          (node.rate == Rate::triangle ? 't' : 'f') + std::to_string(position + 1);
      names[order_[position]] = name;
      text.append("    ").append(name).append(" = ").append(function_name(*node.loop));
      for (std::size_t i = 0; i < node.operand_count; ++i)
        text.append(i == 0 ? "(" : ", ")
            .append(text_of(node.operands[i], node.loop->operand_kinds[i]));
      text += ")\n";
    }
  };
  const auto list_outcome = [&](const std::string& what, std::optional<ValueId> value,
                                OperandKind kind) {
    if (value)
      text.append("    ").append(what).append(" ").append(text_of(*value, kind)).append("\n");
  };
  list_calls("tests", 0, end_of_tests_);
  list_outcome("yield", result_, OperandKind::state);
  list_outcome("gate", gate, OperandKind::truth);
  list_outcome("doubt", doubt, OperandKind::truth);
  list_calls("shading", end_of_tests_, end_of_shading_);
  for (std::uint32_t buffer = 0; buffer < kMaxBuffers; ++buffer) {
    if (const auto& store = stores_[buffer]) {
      list_outcome(std::string("write ") + kBufferNames[buffer], store->words,
                   OperandKind::integer);
      if (store->alive)
        text.insert(text.size() - 1, " where " + text_of(*store->alive, OperandKind::truth));
    }
    if (buffer == kColourBuffer) list_calls("other buffers", end_of_shading_, order_.size());
  }
  return text;
}

}  // namespace retrobump
