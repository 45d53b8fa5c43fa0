#include "scene/mesh/gltf_document.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "base/ascii.hpp"
#include "base/numbers.hpp"
#include "formats/files.hpp"
#include "formats/little_endian.hpp"
#include "raster/error.hpp"

namespace retrobump {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kGlbHeaderBytes = 20;

/// Keeps an image's bytes as they are, so that only the maps in use get decoded.
bool keep_encoded(tinygltf::Image* image, int /*index*/, std::string* /*error*/,
                  std::string* /*warning*/, int /*width*/, int /*height*/,
                  const unsigned char* bytes, int size, void* /*context*/) {
  // An image in a buffer view is read later, after its range has been checked.
  if (image->bufferView < 0) image->image.assign(bytes, bytes + size);
  return true;
}

/// Later versions of tinygltf ask a file's size first.
void allow_any_size(auto& calls) {
  if constexpr (requires { calls.GetFileSizeInBytes; }) {
    calls.GetFileSizeInBytes = [](std::size_t* size, std::string*, const std::string&, void*) {
      *size = 1;
      return true;
    };
  }
}

/// Those that leave the faces as they are, or that the loader follows.
bool can_draw_with(std::string_view extension) {
  return extension == "KHR_mesh_quantization" || extension.find("_materials_") == 3 ||
         extension.find("_texture_") == 3 || extension.find("_lights_") == 3;
}

std::string percent_decoded(std::string_view uri) {
  std::string name;
  for (std::size_t at = 0; at < uri.size(); ++at) {
    const std::string_view digits = uri.substr(at + 1, 2);
    const auto code = parse_number<unsigned char>(digits, 16);
    const bool is_coded = uri[at] == '%' && digits.size() == 2 && code;
    name += is_coded ? static_cast<char>(*code) : uri[at];
    if (is_coded) at += 2;
  }
  return name;
}

/// glTF allows 1.0 or 1e0 for an integer, which tinygltf passes over. This writes the number that
/// starts `text` as 1 and spaces, and returns its length.
std::size_t respell_whole_number(std::span<char> text) {
  const std::string_view rest(text.data(), text.size());
  const std::string_view word = rest.substr(0, rest.find_first_not_of("+-.0123456789eE"));
  const auto number = parse_number<double>(word);
  if (number && *number == std::floor(*number) && std::abs(*number) < 0x1p31) {
    const std::string whole = fmt::format("{:<{}}", static_cast<int>(*number), word.size());
    if (whole.size() == word.size()) std::ranges::copy(whole, text.begin());
  }
  return word.size();
}

template <class Stored, class Number>
void convert(const unsigned char* element, std::size_t stride, int components, bool is_normalised,
             std::span<Number> numbers) {
  for (auto number = numbers.begin(); number != numbers.end(); element += stride) {
    for (int component = 0; component < components; ++component, ++number) {
      Stored value{};
      std::memcpy(&value, element + component * sizeof value, sizeof value);
      *number = static_cast<Number>(value);
      if constexpr (std::is_integral_v<Stored> && std::is_floating_point_v<Number>) {
        constexpr auto kOne = static_cast<Number>(std::numeric_limits<Stored>::max());
        if (is_normalised) *number = std::max(*number / kOne, -1.0F);
      }
    }
  }
}

}  // namespace

GltfDocument::GltfDocument(fs::path file, Paths& files) : path(std::move(file)), files_(&files) {
  std::string bytes = read_file(path);
  const bool is_binary = bytes.starts_with("glTF");
  if (is_binary) {
    if (bytes.size() < kGlbHeaderBytes || word_at<std::uint32_t>(bytes, 8) > bytes.size()) {
      fail("the file is cut short");
    }
    if (word_at<std::uint32_t>(bytes, 4) != 2) fail("it is not of glTF version 2");
    // tinygltf forgets the header of the binary chunk when it checks that chunk's length.
    const std::size_t data = kGlbHeaderBytes + word_at<std::uint32_t>(bytes, 12) + 8;
    if (data <= bytes.size() && word_at<std::uint32_t>(bytes, data - 8) > bytes.size() - data) {
      fail("the file is cut short");
    }
  }
  std::span<char> json = bytes;
  if (is_binary) {
    json = json.subspan(kGlbHeaderBytes);
    json = json.first(std::min<std::size_t>(json.size(), word_at<std::uint32_t>(bytes, 12)));
  }
  prepare_json(json);

  tinygltf::FsCallbacks calls{};
  calls.user_data = this;
  calls.FileExists = [](const std::string& /*name*/, void* /*self*/) { return true; };
  calls.ExpandFilePath = [](const std::string& name, void* /*self*/) { return name; };
  calls.ReadWholeFile = [](std::vector<unsigned char>* contents, std::string* /*error*/,
                           const std::string& name, void* self) {
    return static_cast<GltfDocument*>(self)->read_buffer(name, *contents);
  };
  calls.WriteWholeFile = tinygltf::WriteWholeFile;
  allow_any_size(calls);
  tinygltf::TinyGLTF loader;
  loader.SetFsCallbacks(calls);
  loader.SetImageLoader(keep_encoded, nullptr);

  std::string error;
  std::string warnings;
  const auto size = static_cast<unsigned>(bytes.size());
  const bool is_read =
      is_binary ? loader.LoadBinaryFromMemory(&model, &error, &warnings,
                                              reinterpret_cast<const unsigned char*>(bytes.data()),
                                              size, "")
                : loader.LoadASCIIFromString(&model, &error, &warnings, bytes.data(), size, "");
  for (const std::string& extension : model.extensionsRequired) {
    if (!can_draw_with(extension)) {
      throw Error(fmt::format("{}: it needs {}, which is not read; export it without that",
                              path.string(), extension));
    }
  }
  if (is_read) return;
  if (!absent_buffer_.empty() && error.find(absent_buffer_) != std::string::npos) {
    throw Error(fmt::format("{}: its buffer '{}' is absent; put that file beside it", path.string(),
                            absent_buffer_));
  }
  fail(fmt::format("not valid glTF ({:.200})", error.substr(0, error.find('\n'))));
}

void GltfDocument::fail(std::string_view cause) const {
  throw Error(fmt::format("{}: {}; export the mesh again", path.string(), cause));
}

void GltfDocument::fail_for_lack_of(const char* kind, int index) const {
  fail(fmt::format("there is no {} {}", kind, index));
}

/// tinygltf recurses through nested values, and takes hundreds of bytes for each.
void GltfDocument::prepare_json(std::span<char> text) const {
  constexpr int kMostDepth = 64;
  constexpr int kMostValues = 4'000'000;
  int depth = 0;
  int values = 0;
  bool is_quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '\\') ++at;
    if (c == '"') is_quoted = !is_quoted;
    if (is_quoted) continue;
    if (c == '-' || is_ascii_digit(c)) at += respell_whole_number(text.subspan(at)) - 1;
    if (c == ']' || c == '}') --depth;
    if ((c == '[' || c == '{') && ++depth > kMostDepth) fail("its JSON is nested over 64 deep");
    if ((c == '[' || c == '{' || c == ',') && ++values > kMostValues) {
      fail("its JSON has more than the limit of 4,000,000 values");
    }
  }
}

/// tinygltf asks for images here too, which are left until a material uses them.
bool GltfDocument::read_buffer(const std::string& name, std::vector<unsigned char>& bytes) {
  if (is_image_file(name) || extension_of(name) == ".dds") return false;
  const auto file = find_beside(path.parent_path(), name);
  if (!file) {
    absent_buffer_ = name;
    return false;
  }
  take_bytes(fs::file_size(*file));
  const std::string contents = read_file(files_->emplace_back(*file));
  bytes.assign(contents.begin(), contents.end());
  return true;
}

void GltfDocument::take_bytes(std::size_t count) {
  bytes_taken_ += count;
  if (bytes_taken_ > kMaxFileBytes)
    fail("its buffers and images are larger than the limit of 1 GiB");
}

std::optional<fs::path> GltfDocument::find(const std::string& uri) const {
  if (auto file = find_beside(path.parent_path(), percent_decoded(uri))) return file;
  return find_beside(path.parent_path(), uri);
}

std::span<const unsigned char> GltfDocument::view_bytes(int index) const {
  const auto& view = item(model.bufferViews, index, "buffer view");
  const auto& data = item(model.buffers, view.buffer, "buffer").data;
  if (view.byteOffset > data.size() || view.byteLength > data.size() - view.byteOffset) {
    fail("a buffer view runs past its buffer");
  }
  return {data.data() + view.byteOffset, view.byteLength};
}

std::size_t GltfDocument::count_of(int accessor) const {
  const std::size_t count = item(model.accessors, accessor, "accessor").count;
  if (count > kMaxVertices) fail("it has more than the limit of 5,000,000 triangles");
  return count;
}

template <class Number>
std::vector<Number> GltfDocument::read_numbers(int accessor, const Layout& layout) const {
  const auto bytes = view_bytes(layout.view);
  const auto read = [&]<class Stored>(Stored /*type*/) {
    const std::size_t width = sizeof(Stored) * layout.components;
    const std::size_t stride = std::max(model.bufferViews[layout.view].byteStride, width);
    if (layout.offset > bytes.size() ||
        layout.offset + layout.count * stride + width > bytes.size() + stride) {
      fail(fmt::format("accessor {} does not fit its buffer", accessor));
    }
    std::vector<Number> numbers(layout.count * layout.components);
    convert<Stored, Number>(bytes.data() + layout.offset, stride, layout.components,
                            layout.is_normalised, numbers);
    return numbers;
  };
  if (layout.number_type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE) return read(std::uint8_t());
  if (layout.number_type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT) return read(std::uint16_t());
  if (layout.number_type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT) return read(std::uint32_t());
  if constexpr (std::is_floating_point_v<Number>) {
    if (layout.number_type == TINYGLTF_COMPONENT_TYPE_BYTE) return read(std::int8_t());
    if (layout.number_type == TINYGLTF_COMPONENT_TYPE_SHORT) return read(std::int16_t());
    if (layout.number_type == TINYGLTF_COMPONENT_TYPE_FLOAT) return read(float());
  }
  fail(fmt::format("accessor {} has the wrong type of number", accessor));
}

template <class Number>
std::vector<Number> GltfDocument::read_accessor(int index, int components) const {
  const std::size_t count = count_of(index);
  const tinygltf::Accessor& accessor = model.accessors[index];
  if (tinygltf::GetNumComponentsInType(accessor.type) != components) {
    fail(fmt::format("accessor {} does not fit its use", index));
  }
  const auto read = [&](int view, std::size_t offset, std::size_t elements) {
    return read_numbers<Number>(
        index, {view, offset, elements, accessor.componentType, components, accessor.normalized});
  };
  std::vector<Number> numbers = accessor.bufferView < 0
                                    ? std::vector<Number>(count * components)
                                    : read(accessor.bufferView, accessor.byteOffset, count);
  const auto& sparse = accessor.sparse;
  if (!sparse.isSparse) return numbers;

  const auto changes = static_cast<std::size_t>(sparse.count);
  if (changes > count) fail(fmt::format("accessor {} changes more elements than it has", index));
  const auto targets = read_numbers<std::uint32_t>(
      index, {sparse.indices.bufferView, static_cast<std::size_t>(sparse.indices.byteOffset),
              changes, sparse.indices.componentType, 1, false});
  const auto values = read(sparse.values.bufferView, sparse.values.byteOffset, changes);
  for (std::size_t i = 0; i < changes; ++i) {
    if (targets[i] >= count)
      fail(fmt::format("accessor {} changes an element that it lacks", index));
    std::copy_n(&values[i * components], components,
                &numbers[std::size_t{targets[i]} * components]);
  }
  return numbers;
}

template std::vector<float> GltfDocument::read_accessor(int, int) const;
template std::vector<std::uint32_t> GltfDocument::read_accessor(int, int) const;

}  // namespace retrobump
