#include "base/system.hpp"
#include "cli/cli.hpp"

int main(int argc, char** argv) {
  const std::vector<const char*> words = retrobump::start_program(argc, argv);
  return retrobump::run_cli(retrobump::Registry::builtin(), static_cast<int>(words.size()),
                            words.data());
}
