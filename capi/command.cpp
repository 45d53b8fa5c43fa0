#include <algorithm>
#include <sstream>
#include <vector>

#include "app/commands/run.hpp"
#include "app/words.hpp"
#include "capi/handed_over.hpp"
#include "capi/turns.hpp"
#include "raster/error.hpp"

using namespace retrobump;

retrobump_status retrobump_run(const char* const* words, retrobump_outcome* outcome,
                               retrobump_error* error) {
  return capi::between_forks(error, [&] {
    capi::require(words, "words");
    capi::require(outcome, "outcome");
    const std::vector<const char*> arguments = app::command_line_of(words);
    const auto command = std::ranges::find_if(arguments.begin() + 1, arguments.end(),
                                              [](const char* word) { return word[0] != '-'; });
    if (command != arguments.end() && *command == std::string_view("view"))
      throw Error("the viewer would replace this program; start retrobump-viewer instead");
    std::istringstream in;
    std::ostringstream out;
    std::ostringstream log;
    out.imbue(std::locale::classic());
    const int status = commands::run({capi::registry(), in, out, log},
                                     static_cast<int>(arguments.size()), arguments.data());
    auto results = capi::copy_for_caller(out.str());
    *outcome = {.notes = capi::copy_for_caller(log.str()).release(), .differs = status};
    outcome->results = results.release();
  });
}

void retrobump_free(void* memory) { ::operator delete(memory); }
