#include "app/context.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <new>

#include "raster/error.hpp"

namespace retrobump::app {

int exit_status_of(const Context& context, FunctionRef<int()> work) {
  constexpr int kBadInput = 2;
  try {
    const int status = work();
    if (!context.out.flush()) throw Error("cannot write to standard output; is the disk full?");
    return status;
  } catch (const std::bad_alloc&) {
    context.log << "retrobump: out of memory; use a smaller frame, mesh or map\n";
  } catch (const std::exception& error) {
    context.log << "retrobump: " << one_line(error.what()) << '\n';
  }
  return kBadInput;
}

std::string one_line(std::string_view message) {
  std::string line(message);
  std::ranges::replace_if(
      line, [](unsigned char c) { return c < ' ' || c == 127; }, ' ');
  return line;
}

void print_notes(const Context& context, const Notes& notes) {
  for (const std::string& note : notes) context.log << "note: " << one_line(note) << '\n';
}

void note_skipped_triangles(const Frame& frame, Notes& notes) {
  if (frame.skipped_triangles == 0) return;
  notes.push_back(
      fmt::format("{} triangles lie outside the range that the model covers, and were skipped",
                  frame.skipped_triangles));
}

void note_playing(const Played& played, Notes& notes) {
  notes.insert(notes.end(), played.notes.begin(), played.notes.end());
  notes.insert(notes.end(), played.first_wrong_reads.begin(), played.first_wrong_reads.end());
  if (played.wrong_reads > played.first_wrong_reads.size())
    notes.push_back(fmt::format("{} reads differ in all", played.wrong_reads));
}

}  // namespace retrobump::app
