#include <nlohmann/json.hpp>

#include "base/numbers.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

namespace retrobump::test {

TEST_CASE("a long table keeps its order, and its first fault is the one reported") {
  const std::string table = run({"stage", "geforce2/combiner", "--sample", "20000"}).out;
  CHECK((run({"stage", "geforce2/combiner"}, table).out == table));
  CHECK(run({"stage", "geforce2/combiner", "--check"}, table)
            .log.ends_with("\n0 of 20000 rows differ\n"));
  CHECK(contains(run({"stage", "geforce2/combiner"}, table + "x\ny\n").log, "input:20002: "));
}

TEST_CASE("stage finds its columns by name, in CSV as spreadsheets save it") {
  const std::string expected = "value,out_byte\n0.3,76\n1,255\n";
  for (const char* table :
       {"value\n0.3\n1\n", "note,value\n\"a,\nb\",0.3\nc,0x1",
        "\xef\xbb\xbfVALUE;x\r\n0,3;1\r\n;\r\n1,0;2\r\n",
        "My table, of 2027\n\nx\t Value \r1\t3e-1\r\r2\t+1\r", "x,value\n1,\"0,3\"\n2,1\n"}) {
    const Outcome outcome = run({"stage", "geforce2/vertex_color"}, table);
    INFO(table << outcome.log);
    CHECK(outcome.out == expected);
  }
}

TEST_CASE("stage reads what numpy.savetxt writes, with a header or without") {
  for (const char* table : {"1.880000000000000000e+02 1.960000000000000000e+02\n",
                            "# b a\n1.960000000000000000e+02 1.880000000000000000e+02\n",
                            "# a,b\n1.880000000000000000e+02,1.960000000000000000e+02\n",
                            "# With a and b\na,b\n188,196\n"}) {
    INFO(table);
    CHECK(run({"stage", "g400/modulate"}, table).out == "a,b,out_c\n188,196,144\n");
  }
  CHECK(run({"stage", "g400/modulate", "--check"}, "1.88e+02 1.96e+02 1.45e+02\n").out ==
        "line,a,b,out_c,their_c\n1,188,196,144,145\n");
  CHECK(run({"stage", "geforce2/vertex_color"}, "2.999999999999999889e-01\n1.0e+00\n").out ==
        "value,out_byte\n0.3,76\n1,255\n");
  CHECK(contains(run({"stage", "g400/modulate"}, "1 2 3 4\n").log, "the header lacks"));

  CHECK(parse_spreadsheet_integer("-1.280000000000000000e+02") == -128);
  CHECK(parse_spreadsheet_integer("0.000000000000000000e+00") == 0);
  CHECK(parse_spreadsheet_integer("9.007199254740991000e+15") == (1LL << 53) - 1);
  for (const char* inexact : {"4.29497E+09", "1.885000000000000000e+02", "5.000000000000000000e-01",
                              "9.007199254740992000e+15", "1e3", "1.0e"})
    CHECK(!parse_spreadsheet_integer(inexact));
}

TEST_CASE("stage takes one row as arguments") {
  CHECK(run({"stage", "g400/modulate", "b=0xc4", "A=188"}).out == "a,b,out_c\n188,196,144\n");
  const auto report =
      nlohmann::json::parse(run({"stage", "g400/modulate", "a=188", "b=196", "--json"}).out);
  CHECK(report["rows"][0]["out_c"] == 144);
}

TEST_CASE("stage lists the rows that differ by more than their tolerance") {
  const Outcome outcome =
      run({"stage", "g400/modulate", "--check"},
          "a,b,out_c,tolerance\n188,196,145,1\n\n188,196,145,\n255,255,255,0\n");
  CHECK(outcome.status == 1);
  CHECK(outcome.out == "line,a,b,out_c,their_c\n4,188,196,144,145\n");
  CHECK(outcome.log.ends_with("\n1 of 3 rows differ\n"));
  CHECK(run({"stage", "geforce2/cube_select", "--check"}, "x,y,z,out_face,tolerance\n1,0,0,1,1\n")
            .status == 1);
}

TEST_CASE("stage names what is wrong with a table") {
  for (const auto& [table, cause] : std::vector<std::pair<std::string, std::string>>{
           {"title\na,c\n1,2\n", "input:2: the header lacks the columns b"},
           {"a,b\n1,256\n", "input:2: b is 256; it must be 0 to 255"},
           {"a,b\n1,1.000\n", "b is '1.000'; write a whole number"},
           {"a,b\n1\n", "b is empty"},
           {"a,b\n1,2,3\n", "more cells than the header"},
           {"a,b,a\n1,2,3\n", "two columns are called a"},
           {"a,b\n\"1,2\n", "never closed"}}) {
    const Outcome outcome = run({"stage", "g400/modulate"}, table);
    INFO(outcome.log);
    CHECK(outcome.status == 2);
    CHECK(contains(outcome.log, cause));
  }
  CHECK(contains(run({"stage", "g400/modulate", "--check"}, "a,b\n1,2\n").log,
                 "no answers to check"));
  CHECK(contains(run({"stage", "pvr2/bumb"}).log, "did you mean 'pvr2/bump'?"));
}

TEST_CASE("the stages that no vector covers give answers worked out from their sheets") {
  const auto check = [](const std::string& stage, const std::string& row) {
    const Outcome outcome = run(split("stage --check " + stage + ' ' + row, " "));
    INFO(stage << '\n' << outcome.out << outcome.log);
    CHECK(outcome.status == 0);
  };
  const std::string corner = "x0=0 y0=0 x1=256 y1=0 x2=0 y2=256 ";
  check("g400/coverage", corner + "x=7 y=7 out_inside=1");
  check("g400/coverage", corner + "x=8 y=7 out_inside=0");

  // Pixel (3, 1) lies 7/32 of the way to vertex 1 and 3/32 of the way to vertex 2.
  const std::string pixel = corner + "rhw0=1 rhw1=1 rhw2=1 x=3 y=1 ";
  check("g400/interpolate", pixel +
                                "z0=0 z1=1 z2=0 c0=0 c1=0 c2=250 u0=0 u1=1 u2=2 "
                                "out_depth=14335 out_c=23 out_u=425984");
  check("g400/mip_level", pixel +
                              "width=64 height=64 u0=0 u1=0.75 u2=0 v0=0 v1=0.5 v2=0 "
                              "out_sixteenths=24 out_level=2");
  check("geforce2/interpolate", pixel + "out_b0_bits=0x3f300000 out_b2_bits=0x3dc00000");
  check("geforce2/mip_level", pixel +
                                  "width=64 height=64 s0=0 s1=0.6 s2=0 t0=0 t1=0.8 t2=0 "
                                  "bias=-100 out_lod=412 out_level=2");

  check("g400/luminance", "env=200 l=96 lscale=2 loffset=0.5 out_c=200");
  check("g400/luminance", "env=200 l=96 lscale=1 loffset=0 out_c=75");
  check("geforce3/l6v5u5_expand", "texel=0xa20f out_du=123 out_dv=-124 out_l=162");
  check("geforce3/bump_filter",
        "signed=1 t00=127 t10=128 t01=0 t11=0 weight_u=192 weight_v=0 out_byte=192");
  check("geforce3/perturb",
        "s=5 t=0 du=64 dv=-1 m00=1 m01=0 m10=0 m11=0.5 out_s=524293 out_t=-4096");
  check("geforce3/dot_st",
        "mapping=1 r=255 g=1 b=128 dot0_x=0.5 dot0_y=0 dot0_z=9 dot1_x=0 "
        "dot1_y=0.25 dot1_z=0 out_s=524288 out_t=-262144");
  check("pvr2/light_interpolation",
        "x1=0 y1=0 z1=1 x2=16 y2=0 z2=1 x3=0 y3=16 z3=1 word1=0x20408000 word2=0x60408000 "
        "word3=0x20408000 px=3 py=1 run_x=0 out_k1=46 out_k2=64 out_k3=128 out_q=0");
}

TEST_CASE("every stage's samples are repeatable, varied, and pass their own check") {
  for (const Model& model : registry().models) {
    for (const Stage& stage : model.stages()) {
      const std::string name = std::string(model.chip).append("/").append(stage.name);
      const Outcome samples = run({"stage", name, "--sample", "300", "--seed", "7"});
      INFO(name << samples.log);
      CHECK(std::ranges::count(samples.out, '\n') == 301);
      CHECK(samples.out == run({"stage", name, "--sample", "300", "--seed", "7"}).out);
      CHECK(samples.out != run({"stage", name, "--sample", "300"}).out);
      CHECK(run({"stage", name, "--check"}, samples.out).status == 0);
    }
  }
}

}  // namespace retrobump::test
