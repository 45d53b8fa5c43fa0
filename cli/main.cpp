#include "cli/cli.hpp"

int main(int argc, char** argv) {
  return retrobump::run_cli(retrobump::Registry::builtin(), argc, argv);
}
