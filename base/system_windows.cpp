#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>

#include <atomic>
#include <clocale>
#include <cstdlib>
#include <locale>
#include <memory>
#include <span>

#include "base/system.hpp"

namespace retrobump {
namespace {

namespace fs = std::filesystem;

HANDLE handle_of(Descriptor descriptor) {
  return reinterpret_cast<HANDLE>(_get_osfhandle(descriptor));  // NOLINT(performance-no-int-to-ptr)
}

/// The console outlives the program, so it gets its settings back.
class Utf8Terminal {
 public:
  Utf8Terminal() {
    SetConsoleOutputCP(CP_UTF8);
    if (GetConsoleMode(log_, &mode_) != 0)
      SetConsoleMode(log_, mode_ | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  }
  Utf8Terminal(const Utf8Terminal&) = delete;
  Utf8Terminal& operator=(const Utf8Terminal&) = delete;
  ~Utf8Terminal() {
    std::fflush(nullptr);
    SetConsoleMode(log_, mode_);
    SetConsoleOutputCP(code_page_);
  }

 private:
  HANDLE log_ = handle_of(kStandardError);
  UINT code_page_ = GetConsoleOutputCP();
  DWORD mode_ = 0;
};

std::atomic<int> signal_holders = 0;

/// Windows calls this on a thread of its own, and then ends the process.
BOOL WINAPI wait_for_holders(DWORD /*event*/) {
  while (signal_holders > 0) Sleep(10);
  return FALSE;
}

bool are_one_name(const fs::path& a, const fs::path& b) {
  return CompareStringOrdinal(a.c_str(), -1, b.c_str(), -1, TRUE) == CSTR_EQUAL;
}

}  // namespace

/// main()'s own words have lost every letter outside the system's code page.
std::vector<const char*> start_program(int /*argc*/, char** /*argv*/) {
  static const Utf8Terminal kTerminal;
  for (const Descriptor output : {kStandardOutput, kStandardError}) _setmode(output, _O_BINARY);
  if (!is_terminal(kStandardInput)) _setmode(kStandardInput, _O_BINARY);

  int count = 0;
  const std::unique_ptr<wchar_t*, decltype(&LocalFree)> wide(
      CommandLineToArgvW(GetCommandLineW(), &count), LocalFree);
  static std::vector<std::string> texts;
  for (const wchar_t* word : std::span(wide.get(), count)) texts.push_back(fs::path(word).string());
  std::vector<const char*> words;
  words.reserve(texts.size());
  for (const std::string& text : texts) words.push_back(text.c_str());
  return words;
}

// NOLINTNEXTLINE(performance-unnecessary-value-param)
std::error_code become_neighbour(const std::string& /*name*/, std::vector<const char*> /*words*/) {
  return make_error_code(std::errc::function_not_supported);
}

int process_id() { return static_cast<int>(GetCurrentProcessId()); }

void call_around_forks(void (* /*before*/)(), void (* /*after*/)()) {}

void with_signals_held(FunctionRef<void()> work) {
  const auto release = [](std::atomic<int>* holders) {
    --*holders;
    SetConsoleCtrlHandler(wait_for_holders, FALSE);
  };
  SetConsoleCtrlHandler(wait_for_holders, TRUE);
  ++signal_holders;
  const std::unique_ptr<std::atomic<int>, decltype(release)> at_the_end(&signal_holders);
  work();
}

/// msvcrt.dll has one locale for all threads.
void with_plain_locale(FunctionRef<void()> work) {
  // NOLINTBEGIN(concurrency-mt-unsafe)
  const std::string earlier = std::setlocale(LC_NUMERIC, nullptr);
  if (earlier == "C") return work();
  const auto restore = [](const char* name) { std::setlocale(LC_NUMERIC, name); };
  const std::unique_ptr<const char, decltype(restore)> at_the_end(earlier.c_str());
  std::setlocale(LC_NUMERIC, "C");
  // NOLINTEND(concurrency-mt-unsafe)
  work();
}

/// _isatty() would count NUL as one.
bool is_terminal(Descriptor descriptor) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(descriptor), &mode) != 0;
}

int open_descriptor(const fs::path& path, Opening opening) {
  if (opening == Opening::read) return _wopen(path.c_str(), _O_BINARY | _O_RDONLY);
  const int how =
      is_device_or_pipe(path) ? 0 : _O_CREAT | (opening == Opening::create ? _O_EXCL : _O_TRUNC);
  return _wopen(path.c_str(), _O_BINARY | _O_WRONLY | how, _S_IREAD | _S_IWRITE);
}

bool may_write(const fs::path& path) { return _waccess(path.c_str(), W_OK) == 0; }

/// The full name of a device such as NUL is \\.\NUL.
fs::path place_of(const fs::path& output) {
  std::error_code error;
  return descriptor_at(output) ? output : fs::absolute(output, error);
}

std::optional<int> descriptor_at(const fs::path& place) {
  return place == "-" ? std::optional<int>(kStandardOutput) : std::nullopt;
}

bool is_device_or_pipe(const fs::path& place) { return place.native().starts_with(LR"(\\.\)"); }

bool collide(const fs::path& place, const fs::path& other) {
  return are_one_name(place, other) && !are_one_name(place, LR"(\\.\NUL)");
}

}  // namespace retrobump

/// libstdc++ 12 reads a path's narrow text as Latin-1, though it writes UTF-8. The link puts this
/// in the place of codecvt<wchar_t, char>::do_in(), which a path calls once, with room for all of
/// it. Text that is not UTF-8, such as a name in an old mesh file, is in the system's code page.
// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" std::codecvt_base::result __wrap__ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_(
    const void* /*facet*/, std::mbstate_t& /*state*/, const char* from, const char* from_end,
    const char*& from_next, wchar_t* to, wchar_t* to_end, wchar_t*& to_next) {
  const auto widen = [&](UINT code_page, DWORD flags) {
    return MultiByteToWideChar(code_page, flags, from, static_cast<int>(from_end - from), to,
                               static_cast<int>(to_end - to));
  };
  const int count = widen(CP_UTF8, MB_ERR_INVALID_CHARS);
  from_next = from_end;
  to_next = to + (count > 0 ? count : widen(CP_ACP, 0));
  return std::codecvt_base::ok;
}
