#include "base/numbers.hpp"

#include <cmath>

#include "tests/support/catch.hpp"

namespace retrobump::test {

TEST_CASE("a number is all of its text, or is taken off the front") {
  CHECK(parse_number<int>("-12") == -12);
  CHECK(parse_number<std::uint8_t>("fF", 16) == 255);
  CHECK(parse_number<float>("1.5e2") == 150.0F);
  for (const char* text : {"", "+1", "1 ", "1,5", "2147483648"}) CHECK(!parse_number<int>(text));

  std::string_view corner = "31/2";
  CHECK(take_number<int>(corner) == 31);
  CHECK(!take_number<int>(corner));
  CHECK(corner == "/2");
}

TEST_CASE("a real number that its type cannot hold is refused") {
  for (const char* text : {"1e39", "-1e39", "1e-50", "+1", "0x1p3"})
    CHECK(!parse_number<float>(text));
  CHECK(parse_number<float>("1e-45") == 0x1p-149F);
  CHECK(parse_number<float>("0.0e19") == 0.0F);
  CHECK(parse_number<float>("-inf") == -INFINITY);
}

}  // namespace retrobump::test
