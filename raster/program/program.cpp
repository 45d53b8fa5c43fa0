#include "raster/program/program.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>

#include "raster/error.hpp"

namespace retrobump {
namespace {

constexpr std::size_t kAlignment = 64;
constexpr std::size_t kForever = std::numeric_limits<std::size_t>::max();

std::size_t round_up(std::size_t size, std::size_t multiple) {
  return (size + multiple - 1) / multiple * multiple;
}

std::size_t alignment_for(std::size_t size) { return std::min(std::bit_floor(size), kAlignment); }

struct CallWithOperands {
  Call call;
  std::array<Operand, kMaxOperands> operands;
};
static_assert(offsetof(CallWithOperands, operands) == sizeof(Call));

}  // namespace

void ProgramBuilder::begin(int lanes, Style style) {
  lanes_ = lanes;
  style_ = style;
  has_stand_in_ = false;
  members_.clear();
  nodes_.clear();
  constant_nodes_.clear();
  constant_bytes_used_ = 0;
  stores_ = {};
  probes_.clear();
  counts_.clear();
  gate.reset();
  doubt.reset();
  opacity = {};
  result_.reset();
  nearness_range_.reset();
  find_spans_ = nullptr;
  for (int index = 0; index < kMaxBuffers; ++index) {  // so buffer i starts as node i
    buffers_[index] = input(
        Rate::fragment, offsetof(FragmentInputs, buffers) + index * sizeof(FragmentInputs::Words),
        4 * lanes_);
    nodes_[index].reads_tile = true;
  }
  if (is_immediate()) add({.rate = Rate::constant});  // every value is a part of this node
}

ValueId ProgramBuilder::add(const Node& node) {
  nodes_.push_back(node);
  return {static_cast<std::uint32_t>(nodes_.size() - 1), 0};
}

void ProgramBuilder::begin_stand_in() {
  has_stand_in_ = true;
  members_.clear();
}

std::optional<int> ProgramBuilder::binding_of(const void* member) const {
  if (members_.empty()) return std::nullopt;
  const auto found = std::ranges::find(members_, member, &BoundMember::member);
  if (found == members_.end()) {
    throw Error("per_draw() needs a member that kPerDraw lists, and not a copy of it");
  }
  return found->binding;
}

ValueId ProgramBuilder::input(Rate rate, std::size_t offset, std::uint32_t size) {
  for (std::uint32_t index = 0; const Node& node : nodes_) {
    if (node.loop == nullptr && node.rate == rate && node.offset == offset) return {index, 0};
    ++index;
  }
  return add({.rate = rate, .size = size, .offset = static_cast<std::uint32_t>(offset)});
}

std::uint32_t ProgramBuilder::store(const void* bytes, std::size_t size) {
  const std::size_t alignment = alignment_for(size);
  const std::size_t offset = (constant_bytes_used_ + alignment - 1) & -alignment;
  constant_bytes_used_ = offset + size;
  if (constants_.size() < constant_bytes_used_) constants_.resize(2 * constant_bytes_used_);
  std::memcpy(&constants_[offset], bytes, size);
  return static_cast<std::uint32_t>(offset);
}

ValueId ProgramBuilder::constant(const void* bytes, std::size_t size) {
  if (is_immediate()) return {kMaxBuffers, store(bytes, size)};
  for (const std::uint32_t index : constant_nodes_) {
    const Node& node = nodes_[index];
    if (node.size == size && std::memcmp(&constants_[node.held], bytes, size) == 0)
      return {index, 0};
  }
  constant_nodes_.push_back(nodes_.size());
  return add({.rate = Rate::constant,
              .size = static_cast<std::uint32_t>(size),
              .held = store(bytes, size)});
}

const std::byte* ProgramBuilder::constant_bytes(ValueId value) const {
  const Node& node = nodes_[value.node];
  return node.rate == Rate::constant ? &constants_[node.held + value.offset] : nullptr;
}

bool ProgramBuilder::is_constant(ValueId value, const void* bytes, std::size_t size) const {
  const std::byte* held = constant_bytes(value);
  return held != nullptr && std::memcmp(held, bytes, size) == 0;
}

KnownRange ProgramBuilder::range_of(ValueId value) const {
  const std::byte* held = constant_bytes(value);
  if (held == nullptr) return nodes_[value.node].range;
  std::int32_t number = 0;
  std::memcpy(&number, held, sizeof number);
  return number < 0 ? KnownRange::any : number > 255 ? KnownRange::non_negative : KnownRange::byte;
}

ValueId ProgramBuilder::call(const Loop& loop, std::span<const ValueId> operands) {
  // An equal call can only come after all of its operands.
  for (std::uint32_t index = std::ranges::max(operands, {}, &ValueId::node).node;
       index < nodes_.size(); ++index) {
    const Node& node = nodes_[index];
    if (node.loop == &loop && std::ranges::equal(node.inputs(), operands)) return {index, 0};
  }
  Node node{.loop = &loop,
            .rate = loop.rate,
            .size = loop.result_size,
            .operand_count = static_cast<std::uint32_t>(operands.size()),
            .range = loop.range};
  std::ranges::copy(operands, node.operands.begin());
  node.reads_tile = std::ranges::any_of(operands, [&](ValueId value) { return reads_tile(value); });
  const bool varies = std::ranges::any_of(
      operands, [&](ValueId value) { return constant_bytes(value) == nullptr; });
  return varies ? add(node) : evaluate_now(node);
}

ValueId ProgramBuilder::evaluate_now(const Node& call) {
  scratch_.resize(sizeof(FragmentInputs) + call.size);
  auto* inputs = reinterpret_cast<FragmentInputs*>(scratch_.data());
  std::fill_n(inputs->position.begin(), lanes_, 0);
  inputs->batch[0] = 0;
  inputs->keeps_triangles_apart = false;
  CallWithOperands once{{call.loop->kernel, sizeof(FragmentInputs)}};
  std::ranges::transform(call.inputs(), once.operands.begin(), [&](ValueId value) {
    return Operand{nodes_[value.node].held + value.offset, 0, Rate::constant};
  });
  once.call.kernel(once.call, {constants_.data(), scratch_.data(), scratch_.data()}, 1);
  return constant(&scratch_[once.call.result], call.size);
}

void ProgramBuilder::add_probe(const Probe<ValueId>& probe) { probes_.push_back(probe); }

void ProgramBuilder::add_count(const Count<ValueId>& count) {
  counts_.push_back(count);
  opacity.see_count();
}

void ProgramBuilder::add_gate(ValueId alive) {
  opacity.see_gate(alive);
  if (gate) return;
  gate = alive;
  nodes_[alive.node].reads_tile = false;
}

// The runner takes the words of a store as one array.
void ProgramBuilder::set_buffer(int index, ValueId value, const Store<ValueId>& store) {
  buffers_[index] = value;
  const Node& words = nodes_[store.words.node];
  const bool is_array = words.loop != nullptr && words.size == 4 * lanes_;
  stores_[index] = is_array && takes_shortcuts() ? store : Store<ValueId>{value};
}

void ProgramBuilder::set_result(ValueId value, SpanFinder find_spans) {
  result_ = value;
  find_spans_ = find_spans;
}

std::span<const ValueId> ProgramBuilder::operands_of(ValueId value, const Loop& loop) const {
  const Node& node = nodes_[value.node];
  return node.loop == &loop && takes_shortcuts() ? node.inputs() : std::span<const ValueId>();
}

Operand ProgramBuilder::operand_for(ValueId value) const {
  const Node& node = nodes_[value.node];
  const std::uint32_t stride = node.rate == Rate::constant ? 0 : node.size;
  return {node.offset + value.offset, static_cast<std::uint16_t>(stride), node.rate};
}

std::uint32_t ProgramBuilder::append(const void* bytes, std::size_t size, std::size_t alignment) {
  const std::size_t offset = (image_.size() + alignment - 1) & -alignment;
  image_.resize(offset + size);
  std::memcpy(&image_[offset], bytes, size);
  return static_cast<std::uint32_t>(offset);
}

// Only those that are used, and whole vectors first, which leaves no gaps between them.
void ProgramBuilder::append_constants() {
  for (const bool takes_whole_lines : {true, false}) {
    for (const std::uint32_t index : constant_nodes_) {
      Node& node = nodes_[index];
      if (node.scheduled && (node.size % kAlignment == 0) == takes_whole_lines)
        node.offset = append(&constants_[node.held], node.size, alignment_for(node.size));
    }
  }
  image_.resize(round_up(image_.size(), alignof(Count<Operand>)));
}

Program::Extent ProgramBuilder::append_calls(Rate rate, std::size_t begin, std::size_t end) {
  const auto first = static_cast<std::uint32_t>(image_.size());
  for (const std::uint32_t index : std::span(order_).subspan(begin, end - begin)) {
    const Node& node = nodes_[index];
    if (node.rate != rate) continue;
    const auto bytes =
        static_cast<std::uint32_t>(sizeof(Call) + node.operand_count * sizeof(Operand));
    CallWithOperands whole{{node.loop->kernel, node.offset, bytes}};
    std::ranges::transform(node.inputs(), whole.operands.begin(),
                           [&](ValueId value) { return operand_for(value); });
    append(&whole, bytes, alignof(Call));
  }
  return {first, static_cast<std::uint32_t>(image_.size())};
}

// Depth first, so that a value is used soon after it is made and its memory is soon free again.
void ProgramBuilder::schedule(ValueId value) {  // NOLINT(misc-no-recursion)
  Node& node = nodes_[value.node];
  if (node.scheduled) return;
  node.scheduled = true;
  if (node.loop == nullptr) return;
  for (const ValueId operand : node.inputs()) schedule(operand);
  for (const ValueId operand : node.inputs()) {
    Node& source = nodes_[operand.node];
    // A triangle's value serves many runs of fragments.
    source.last_use =
        source.rate == node.rate ? std::max(source.last_use, order_.size()) : kForever;
  }
  order_.push_back(value.node);
}

void ProgramBuilder::keep(ValueId value) {
  schedule(value);
  nodes_[value.node].last_use = kForever;
}

// First fit, reusing the memory of dead values: a whole run then stays in the level-1 cache.
std::uint32_t ProgramBuilder::allocate(Rate rate) {
  const bool per_triangle = rate == Rate::triangle;
  const std::size_t start = per_triangle ? sizeof(TriangleInputs) : sizeof(FragmentInputs);
  const std::size_t vectors = (per_triangle ? kRunTriangles : kRunFragments) / lanes_;
  const auto bytes_of = [&](const Node& node) { return round_up(node.size * vectors, kAlignment); };

  std::size_t end = start;
  live_.clear();
  for (std::size_t position = 0; position < order_.size(); ++position) {
    Node& node = nodes_[order_[position]];
    if (node.rate != rate) continue;
    std::erase_if(live_, [&](std::uint32_t other) { return nodes_[other].last_use < position; });
    std::size_t offset = start;
    auto next = live_.begin();
    for (; next != live_.end() && offset + bytes_of(node) > nodes_[*next].offset; ++next) {
      offset = nodes_[*next].offset + bytes_of(nodes_[*next]);
    }
    node.offset = static_cast<std::uint32_t>(offset);
    live_.insert(next, order_[position]);
    end = std::max(end, offset + bytes_of(node));
  }
  // A span's last vector may be read past its buffer.
  return static_cast<std::uint32_t>(end + kAlignment);
}

// Where an opaque surface gets through its first test, its later passes find its own depth.
bool ProgramBuilder::can_doubt_lazily(std::size_t end_of_gate) const {
  const auto serves_only_doubt = [&](std::uint32_t index) {
    return index == doubt->node || nodes_[index].last_use < end_of_tests_;
  };
  return doubt && opacity.result() &&
         std::all_of(order_.data() + end_of_gate, order_.data() + end_of_tests_, serves_only_doubt);
}

void ProgramBuilder::compile(Program& program) {
  const auto schedule_all = [&](std::initializer_list<std::optional<ValueId>> values) {
    for (const std::optional<ValueId>& value : values) {
      if (value) keep(*value);
    }
    return order_.size();
  };
  const auto schedule_store = [&](int buffer) {
    const auto& store = stores_[buffer];
    return store ? schedule_all({store->alive, store->words}) : order_.size();
  };
  order_.clear();
  for (const Probe<ValueId>& probe : probes_) {
    for (int i = 0; i < probe.count; ++i) keep(probe.places[i]);
  }
  const std::size_t end_of_gate = schedule_all({gate, result_});
  end_of_tests_ = schedule_all({doubt});
  for (const Count<ValueId>& count : counts_) keep(count.mask);
  schedule_all({nearness_range_});
  end_of_shading_ = schedule_store(kColourBuffer);
  for (int index = kColourBuffer + 1; index < kMaxBuffers; ++index) schedule_store(index);
  program.triangle_bytes = allocate(Rate::triangle);
  program.fragment_bytes = allocate(Rate::fragment);

  image_.clear();
  append_constants();
  const auto phase = [&](std::size_t begin, std::size_t end) {
    return Program::Phase{append_calls(Rate::triangle, begin, end),
                          append_calls(Rate::fragment, begin, end)};
  };
  const std::size_t first_lazy = can_doubt_lazily(end_of_gate) ? end_of_gate : end_of_tests_;
  program.tests = phase(0, first_lazy);
  program.doubting = append_calls(Rate::fragment, first_lazy, end_of_tests_);
  program.shading = phase(end_of_tests_, end_of_shading_);
  program.other_buffers = phase(end_of_shading_, order_.size());
  program.count_list.begin = static_cast<std::uint32_t>(image_.size());
  for (const auto& [mask, total, is_gated] : counts_) {
    const Count<Operand> count{operand_for(mask), total, is_gated};
    append(&count, sizeof count, alignof(Count<Operand>));
  }
  program.count_list.end = static_cast<std::uint32_t>(image_.size());
  program.image.assign(image_.begin(), image_.end());

  const auto place_of = [&](const std::optional<ValueId>& value) {
    return value ? std::optional(operand_for(*value)) : std::nullopt;
  };
  program.gate = place_of(gate);
  program.doubt = place_of(doubt);
  program.result = place_of(result_);
  program.nearness_range = place_of(nearness_range_);
  program.find_spans = find_spans_;
  for (int index = 0; index < kMaxBuffers; ++index) {
    program.reads[index] = nodes_[index].scheduled;
    program.writes[index].reset();
    if (const auto& store = stores_[index])
      program.writes[index] = {operand_for(store->words), place_of(store->alive)};
  }
  program.probes.clear();
  for (const auto& [stage, name, kind, places, count] : probes_) {
    program.probes.push_back({stage, name, kind, {}, count});
    for (int i = 0; i < count; ++i) program.probes.back().places[i] = operand_for(places[i]);
  }
}

void ProgramBuilder::compile_nearness(Program& program) {
  for (Node& node : nodes_) {
    node.scheduled = false;
    node.last_use = 0;
  }
  stores_ = {};
  gate.reset();
  doubt.reset();
  set_result(opacity.first_test().nearness, nullptr);
  nearness_range_ = opacity.first_test().nearness_range;
  compile(program);
}

}  // namespace retrobump
