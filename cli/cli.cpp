#include "cli/cli.hpp"

#include "app/commands/run.hpp"
#include "base/system.hpp"

namespace retrobump {

int run_cli(const Registry& registry, int argc, const char* const* argv, std::ostream& out,
            std::ostream& log, std::istream& in) {
  const std::span all(argv, argc);
  const app::Context context{.registry = registry,
                             .in = in,
                             .out = out,
                             .log = log,
                             .log_is_terminal = &log == &std::cerr && is_terminal(kStandardError),
                             .program = all.empty() ? "retrobump" : all.front(),
                             .words = all.subspan(all.empty() ? 0 : 1)};
  return app::exit_status_of(context, [&] { return commands::run(context, argc, argv); });
}

}  // namespace retrobump
