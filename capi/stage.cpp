#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>

#include "base/ascii.hpp"
#include "base/names.hpp"
#include "capi/turns.hpp"
#include "raster/error.hpp"

namespace retrobump::capi {
namespace {

const retrobump_input& input_for(const Stage& stage, const Column& column,
                                 std::span<const retrobump_input> inputs) {
  const auto input = std::ranges::find_if(inputs, [&](const retrobump_input& each) {
    require(each.name, "an input's name");
    return equal_ignoring_case(each.name, column.name);
  });
  if (input == inputs.end()) {
    throw Error(fmt::format("the input {} is missing; {} takes {}", column.name, stage.name,
                            fmt::join(names_of(stage.inputs), ", ")));
  }
  if (input->integers == nullptr && (input->reals == nullptr || !column.is_real)) {
    throw Error(fmt::format("{} needs an array of {}", column.name,
                            column.is_real ? "reals or integers" : "integers"));
  }
  return *input;
}

Cell cell_in(const retrobump_input& input, const Column& column, std::size_t row) {
  if (input.integers == nullptr) return {.real = input.reals[row]};
  if (column.is_real) return {.real = static_cast<float>(input.integers[row])};
  column.check(input.integers[row]);
  return {.integer = input.integers[row]};
}

void evaluate(const Stage& stage, std::size_t rows, std::span<const retrobump_input> inputs,
              std::span<const retrobump_output> outputs) {
  std::vector<retrobump_input> sources(stage.inputs.size());
  std::ranges::transform(stage.inputs, sources.begin(),
                         [&](const Column& column) { return input_for(stage, column, inputs); });
  std::vector<std::size_t> wanted;
  for (const retrobump_output& output : outputs) {
    require(output.name, "an output's name");
    require(output.integers, output.name);
    wanted.push_back(
        index_of_name("output", output.name, {stage.outputs.begin(), stage.outputs.end()}));
  }

  std::vector<Cell> cells(sources.size());
  std::vector<std::int64_t> results(stage.outputs.size());
  for (std::size_t row = 0; row < rows; ++row) {
    try {
      for (std::size_t i = 0; i < cells.size(); ++i)
        cells[i] = cell_in(sources[i], stage.inputs[i], row);
      stage.evaluate(cells, results);
    } catch (const Error& error) {
      throw Error(fmt::format("at index {}: {}", row, error.what()));
    }
    for (std::size_t i = 0; i < outputs.size(); ++i) outputs[i].integers[row] = results[wanted[i]];
  }
}

}  // namespace
}  // namespace retrobump::capi

retrobump_status retrobump_evaluate(const char* stage, size_t rows, const retrobump_input* inputs,
                                    size_t input_count, const retrobump_output* outputs,
                                    size_t output_count, retrobump_error* error) {
  using namespace retrobump::capi;
  return between_forks(error, [&] {
    require(stage, "stage");
    require(inputs, "inputs");
    require(outputs, "outputs");
    evaluate(registry().find_stage(stage), rows, {inputs, input_count}, {outputs, output_count});
  });
}
