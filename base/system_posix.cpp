#include <fcntl.h>
#include <malloc.h>
#include <pthread.h>
#include <unistd.h>

#include <cerrno>
#include <clocale>
#include <csignal>
#include <memory>

#include "base/numbers.hpp"
#include "base/system.hpp"

namespace retrobump {

namespace fs = std::filesystem;

std::vector<const char*> start_program(int argc, char** argv) {
#ifdef __GLIBC__
  // A command makes and drops many arrays of some megabytes. Left to itself, glibc returns each to
  // the system, and pays again for every page of the next.
  // NOLINTBEGIN(concurrency-mt-unsafe): there is no other thread yet
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 256 << 20);
  // NOLINTEND(concurrency-mt-unsafe)
#endif
  return {argv, argv + argc};
}

std::error_code become_neighbour(const std::string& name, std::vector<const char*> words) {
  words.push_back(nullptr);
  execv(fs::read_symlink("/proc/self/exe").replace_filename(name).c_str(),
        const_cast<char* const*>(words.data()));
  return {errno, std::generic_category()};
}

int process_id() { return getpid(); }

void call_around_forks(void (*before)(), void (*after)()) { pthread_atfork(before, after, after); }

void with_signals_held(FunctionRef<void()> work) {
  sigset_t held;
  sigset_t earlier;
  sigemptyset(&held);
  for (const int number : {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ}) sigaddset(&held, number);
  pthread_sigmask(SIG_BLOCK, &held, &earlier);
  const auto restore = [](const sigset_t* mask) { pthread_sigmask(SIG_SETMASK, mask, nullptr); };
  const std::unique_ptr<sigset_t, decltype(restore)> at_the_end(&earlier);
  work();
}

void with_plain_locale(FunctionRef<void()> work) {
  static locale_t plain = newlocale(LC_ALL_MASK, "C", {});
  const std::unique_ptr<std::remove_pointer_t<locale_t>, locale_t (*)(locale_t)> earlier(
      uselocale(plain), uselocale);
  work();
}

bool is_terminal(Descriptor descriptor) { return isatty(descriptor) != 0; }

int open_descriptor(const fs::path& path, Opening opening) {
  if (opening == Opening::read) return open(path.c_str(), O_RDONLY);
  return open(path.c_str(), O_WRONLY | O_CREAT | (opening == Opening::create ? O_EXCL : O_TRUNC),
              0666);
}

bool may_write(const fs::path& path) { return access(path.c_str(), W_OK) == 0; }

fs::path place_of(const fs::path& output) {
  constexpr int kMostLinks = 40;
  std::error_code error;
  fs::path place = output == "-" ? "/dev/stdout" : fs::absolute(output, error);
  for (int link = 0; link < kMostLinks && !descriptor_at(place) && fs::is_symlink(place, error);
       ++link)
    place = place.parent_path() / fs::read_symlink(place, error);
  const fs::path folder = fs::canonical(place.parent_path(), error);
  return error ? place : folder / place.filename();
}

std::optional<int> descriptor_at(const fs::path& place) {
  std::error_code absent;
  if (!fs::equivalent(place.parent_path(), "/dev/fd", absent)) return std::nullopt;
  return parse_number<int>(place.filename().string());
}

bool is_device_or_pipe(const fs::path& place) {
  std::error_code absent;
  return fs::is_other(place, absent);
}

bool collide(const fs::path& place, const fs::path& other) {
  return place == other && place != "/dev/null";
}

}  // namespace retrobump
