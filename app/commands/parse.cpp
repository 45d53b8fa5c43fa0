// The list of commands, and the way from a command line to one of them.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <functional>

#include "app/commands/commands.hpp"
#include "app/commands/man_page.hpp"
#include "app/commands/progress.hpp"
#include "app/commands/run.hpp"
#include "app/commands/syntax.hpp"
#include "app/shared_syntax.hpp"
#include "base/names.hpp"
#include "base/system.hpp"
#include "raster/error.hpp"

namespace retrobump::commands {
namespace {

CommandHelp help_of(const CLI::App& command) {
  CommandHelp help{command.get_name(), command.get_description()};
  for (const CLI::Option* option : command.get_options()) {
    const bool is_named = option->nonpositional();
    // A type's name is followed by its range, after a colon.
    const std::string type = option->get_type_name();
    const std::string value =
        option->get_items_expected_max() == 0 ? "" : type.substr(0, type.find(':'));
    if (option != command.get_help_ptr() || command.get_parent() == nullptr) {
      help.options.push_back({is_named ? option->get_name(false, true) : "",
                              is_named ? value : option->get_name(), option->get_description(),
                              option->get_required()});
    }
  }
  return help;
}

bool waits_for_user(const auto& /*options*/) { return false; }
bool waits_for_user(const ViewOptions& /*options*/) { return true; }
bool waits_for_user(const StageOptions& options) {
  return options.samples == 0 && (options.arguments.empty() || options.arguments[0] == "-") &&
         is_terminal(kStandardInput);
}

class Parser {
 public:
  explicit Parser(const Context& context) : context_(&context) {
    app_.set_version_flag("--version", "retrobump " RETROBUMP_VERSION);
    app_.add_flag_callback(
        "--man", [this] { throw CLI::CallForVersion(manual(), 0); },
        "Print the manual page, as roff");
    app_.require_subcommand(1);
    add("debate", "Run the 1998 experiment on seams, and write a report", debate);
    add("view", "Open a window: drag the light and watch the seams", view);
    add("render", "Draw one picture of a scene", render);
    add("compare", "Draw one scene on several models, side by side", compare);
    add("scene", "Write a scene as a file, to edit", write_scene);
    add("seams", "Measure the step in brightness across polygon edges", seams);
    add("replay", "Draw a file of a chip's native commands", replay);
    add("diff", "Compare two pictures, dumps or folders exactly", diff);
    add("inspect", "Show every number that made one pixel", inspect);
    add("diagnose", "Find the faults that turn a trace into a given picture", diagnose);
    add("conformance", "Write small traces with their expected pictures", conformance);
    add("player", "Write programs that draw traces on a real card, or in an emulator", player);
    add("settle", "Say which open questions a real card's pictures answer", settle);
    add("convert", "Convert height and normal maps to and from the chips' formats", convert);
    add("export", "Write a scene as C sources and textures for homebrew", export_scene);
    add("stage", "Run one stage of a chip on rows of CSV", stage);
    add("models", "List the models with their recipes, switches and evidence", models);
    add("bench", "Time whole frames", bench);
  }

  int run(int argc, const char* const* argv) {
    try {
      parse_command(app_, argc, argv);
    } catch (const CLI::Success& request) {
      return app_.exit(request, context_->out, context_->log);
    } catch (const CLI::ParseError& error) {
      throw Error(explain(error));
    }
    return chosen_();
  }

 private:
  template <class Options>
  void add(const char* name, const char* summary, int (*function)(const Context&, const Options&)) {
    const auto options = std::make_shared<Options>();
    CLI::App& command = *app_.add_subcommand(name, summary);
    declare(command, context_->registry, *options);
    add_json_flag(command, options->json);
    const auto call = [=](const Context& context) { return function(context, *options); };
    command.callback([=, this] {
      chosen_ = [=, this] {
        return waits_for_user(*options) ? call(*context_) : with_status_line(*context_, call);
      };
    });
  }

  [[nodiscard]] std::string manual() const {
    std::vector<CommandHelp> commands;
    for (const CLI::App* command : app_.get_subcommands({})) commands.push_back(help_of(*command));
    return man_page(help_of(app_), commands);
  }

  /// A misspelt word usually causes whatever else the parser complains of, so it comes first.
  [[nodiscard]] std::string explain(const CLI::ParseError& error) const {
    const std::vector<std::string> unknown = app_.remaining(true);
    if (app_.get_subcommands().empty()) {
      std::vector<std::string> known;
      for (const CLI::App* command : app_.get_subcommands({})) known.push_back(command->get_name());
      if (unknown.empty())
        return fmt::format("no command was given; choose from {}", fmt::join(known, ", "));
      return fmt::format("unknown command '{}'; {}", unknown[0],
                         suggest(unknown[0], {known.begin(), known.end()}));
    }
    const CLI::App& command = *app_.get_subcommands().front();
    if (std::string misspelt = misspelt_option(command, unknown); !misspelt.empty())
      return misspelt;
    return fmt::format("{}; see 'retrobump {} --help'", error.what(), command.get_name());
  }

  const Context* context_;
  CLI::App app_{"The bump mapping of 1998-2000, on models of the chips that did it", "retrobump"};
  std::function<int()> chosen_;
};

}  // namespace

int run(const app::Context& context, int argc, const char* const* argv) {
  return Parser(context).run(argc, argv);
}

}  // namespace retrobump::commands
