// The traces of chips whose registers are not public. They record named state as the API showed it;
// docs/trace-formats.md describes the text. A chip supplies only the list of its fields.
#pragma once

#include <functional>
#include <list>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "hwmodels/embm/state.hpp"
#include "hwmodels/trace/trace_reader.hpp"
#include "raster/units/compare.hpp"
#include "raster/units/sampler.hpp"
#include "raster/units/triangles.hpp"

namespace retrobump {

enum class TextureKind { colour, colour_or_cube, bump, bump_or_colour };

/// Binds names to the members of a frame's state and of one draw, which must outlive it.
class TraceFields {
 public:
  void hex(const std::string& name, std::uint32_t& word);
  void integer(const std::string& name, int& value, int least, int most);
  void real(const std::string& name, float& value);
  /// From `least` to under `limit`.
  void real(const std::string& name, float& value, int least, int limit);
  void flag(const std::string& name, bool& value) { choice(name, value, {"off", "on"}); }
  void comparison(const std::string& name, Comparison& test);
  void sampler(const std::string& prefix, Sampler& state);
  void texture(const std::string& name, const MipChain*& slot, TextureKind kind);
  /// A constant, unless the vertices have a column of this name.
  void attribute(const std::string& name, Attribute& value);

  /// `names` are the values 0, 1, 2 and so on, unless `given` says otherwise.
  template <class Value>
  void choice(const std::string& name, Value& value, const std::vector<std::string_view>& names,
              const std::vector<Value>& given = {}) {
    std::vector<Value> values = given;  // NOLINT(performance-unnecessary-copy-initialization)
    if constexpr (std::is_scalar_v<Value>) {
      while (values.size() < names.size()) values.push_back(static_cast<Value>(values.size()));
    }
    add(
        name,
        [&value, name, names, values](TraceReader& reader) {
          value = values[reader.keyword("a value for " + name, names)];
        },
        [&value, names, values] {
          return std::string(" ").append(
              names.at(std::ranges::find(values, value) - values.begin()));
        });
  }

  /// The fields that follow are a draw's, and may change between draws.
  void end_of_frame_state() { frame_fields_ = fields_.size(); }

  embm::Widening widening = embm::Widening::to_full_range;
  /// Why the bound draw cannot be drawn as it stands, or nothing. May be null.
  std::function<std::string_view()> objection;

 protected:
  struct Field {
    std::string name;
    std::function<void(TraceReader&)> read;
    std::function<std::string()> text;  ///< With a space in front.
    Attribute* attribute = nullptr;
    const MipChain** texture = nullptr;
    TextureKind kind = TextureKind::colour;
  };

  void add(const std::string& name, std::function<void(TraceReader&)> read,
           std::function<std::string()> text) {
    fields_.push_back({name, std::move(read), std::move(text)});
  }

  std::vector<Field> fields_;
  std::size_t frame_fields_ = 0;
};

/// What the draws of a trace point to.
struct TraceStorage {
  std::list<MipChain> textures;
  std::map<const MipChain*, std::string_view> formats;  ///< As the text names them.
  std::list<std::vector<Quad>> streams;
  std::list<std::vector<Triangle>> lists;
};

class StateTraceReader : public TraceFields {
 public:
  /// Calls `on_draw` for each `triangles` command, with the bound members as they then stand.
  Size read(TraceReader& reader, std::string_view format, TraceStorage& storage,
            FunctionRef<void(Triangles)> on_draw);

 private:
  void read_field(TraceReader& reader, std::string_view name, TraceStorage& storage);
  const MipChain* as_bump_map(const MipChain* colours, TraceStorage& storage);
  void read_texture(TraceReader& reader, bool is_cube, TraceStorage& storage);
  void read_vertices(TraceReader& reader, TraceStorage& storage);
  Triangles read_triangles(TraceReader& reader, TraceStorage& storage) const;

  std::map<std::string, std::pair<const MipChain*, bool>, std::less<>>
      textures_;                                          ///< And whether it holds bumps.
  std::map<const MipChain*, const MipChain*> bump_maps_;  ///< Made from colour textures.
  std::span<const Quad> positions_;
};

class StateTraceWriter : public TraceFields {
 public:
  /// Call it while the bound members have their defaults.
  void begin(std::string_view format, Size size);
  /// Writes the fields that have changed, and then any triangles that can show.
  void write(const Triangles& triangles = {}, Cull cull = Cull::none);

  std::string text;

 private:
  std::string name_of(const MipChain* texture, TextureKind kind);
  void write_geometry(const Triangles& triangles, Cull cull);

  Size size_;
  std::vector<std::string> written_;
  std::map<const MipChain*, std::string> names_;
};

/// A whole frame for a chip with `bind_fields(TraceFields&, State&, Draw&)` in the Draw's
/// namespace.
template <class State, class Draw, const std::string_view& Format>
struct StateTrace {
  explicit StateTrace(TraceReader& reader) {
    Draw draw;
    StateTraceReader fields;
    bind_fields(fields, state, draw);
    state.size = fields.read(reader, Format, storage, [&](Triangles triangles) {
      draws.push_back(draw);
      draws.back().triangles = triangles;
    });
  }

  static std::string write(const State& frame, std::span<const Draw> frame_draws) {
    State bound_state;
    Draw bound_draw;
    StateTraceWriter writer;
    bind_fields(writer, bound_state, bound_draw);
    writer.begin(Format, frame.size);
    bound_state = frame;
    writer.write();
    for (const Draw& draw : frame_draws) {
      bound_draw = draw;
      writer.write(draw.triangles, draw.cull);
    }
    return std::move(writer.text);
  }

  State state;
  std::vector<Draw> draws;
  TraceStorage storage;
};

}  // namespace retrobump
