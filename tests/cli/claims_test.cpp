// Whatever the README and the manual call bit-exact agrees with the grades that `models` prints.
#include <nlohmann/json.hpp>
#include <set>

#include "base/names.hpp"
#include "formats/files.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

namespace retrobump::test {
namespace {

using StageNames = std::set<std::string>;

/// All of the model's stages, or those of one grade.
StageNames stages_graded(const std::string& model, const std::string& grade = {}) {
  const auto listing = nlohmann::json::parse(run({"models", model, "--json"}).out);
  StageNames names;
  for (const auto& stage : listing["stages"]) {
    if (grade.empty() || stage["evidence"] == grade) names.insert(stage["name"].get<std::string>());
  }
  return names;
}

/// Those of `names` that stand between backquotes.
StageNames quoted_in(const std::string& text, StageNames names) {
  std::erase_if(names, [&](const std::string& name) { return !contains(text, '`' + name + '`'); });
  return names;
}

StageNames models_in(const std::string& text) {
  StageNames names;
  for (const Model& model : registry().models) names.emplace(model.name);
  return quoted_in(text, names);
}

/// A column whose title has a grade lists just the stages of that grade.
void check_claim_row(const std::vector<std::string>& titles, const std::vector<std::string>& cells,
                     const std::string& model) {
  REQUIRE(cells.size() == titles.size());
  bool lists_assumptions = false;
  for (std::size_t i = 0; i < titles.size(); ++i) {
    INFO(model << ", under " << titles[i]);
    for (const std::string grade : {"silicon", "assumed"}) {
      if (!contains(lower_case(titles[i]), grade)) continue;
      CHECK(quoted_in(cells[i], stages_graded(model)) == stages_graded(model, grade));
      lists_assumptions |= grade == "assumed";
    }
    const bool claims_hardware = cells[i].starts_with("Whole frames") ||
                                 cells[i].starts_with("Measurements") ||
                                 cells[i].starts_with("Captures");
    if (claims_hardware) CHECK(!stages_graded(model, "silicon").empty());
  }
  CHECK(lists_assumptions);
}

void check_claim_table(const std::string& table) {
  const std::vector<std::string> rows = split(table, "\n");
  StageNames listed;
  for (const std::string& row : std::span(rows).subspan(2)) {
    const std::vector<std::string> cells = split(row, "|");
    for (const std::string& model : models_in(cells.at(0))) {
      check_claim_row(split(rows[0], "|"), cells, model);
      listed.insert(model);
    }
  }
  for (const Model& model : registry().models)
    CHECK(listed.contains(std::string(model.name)) == !model.trace_format.empty());
}

/// It names a model, and either stages that are graded silicon, or "every stage" but the assumed.
void check_claim_sentence(const std::string& sentence) {
  CHECK(contains(sentence, "bit-exact against"));
  CHECK(!models_in(sentence).empty());
  for (const std::string& model : models_in(sentence)) {
    const StageNames named = quoted_in(sentence, stages_graded(model));
    if (contains(sentence, "every stage")) {
      CHECK(named == stages_graded(model, "assumed"));
    } else {
      CHECK(!named.empty());
      CHECK(named == quoted_in(sentence, stages_graded(model, "silicon")));
    }
  }
}

std::vector<std::string> pieces_of(const std::string& text, std::string_view separator) {
  std::vector<std::string> pieces;
  for (std::size_t start = 0; start < text.size(); start += pieces.back().size() + separator.size())
    pieces.push_back(text.substr(start, text.find(separator, start) - start));
  return pieces;
}

/// Returns how many claims the paragraph makes.
int check_claims(std::string paragraph) {
  const auto claims = [](const std::string& text) {
    return contains(lower_case(text), "bit-exact");
  };
  if (!claims(paragraph)) return 0;
  if (paragraph.starts_with('|')) {
    check_claim_table(paragraph);
    return 1;
  }
  std::ranges::replace(paragraph, '\n', ' ');
  std::vector<std::string> sentences = pieces_of(paragraph, ". ");
  std::erase_if(sentences, std::not_fn(claims));
  for (const std::string& sentence : sentences) {
    INFO(sentence);
    check_claim_sentence(sentence);
  }
  return static_cast<int>(sentences.size());
}

}  // namespace

TEST_CASE("every bit-exact in the README and the manual agrees with the models' grades") {
  std::vector<fs::path> pages{kSourceFolder / "README.md"};
  for (const fs::path& path : fs::recursive_directory_iterator(kSourceFolder / "docs")) {
    // The fact sheets are where the grades come from.
    if (path.extension() == ".md" && path.parent_path().filename() != "hardware")
      pages.push_back(path);
  }
  int claims = 0;
  for (const fs::path& page : pages) {
    INFO(page);
    for (const std::string& paragraph : pieces_of(read_file(page), "\n\n"))
      claims += check_claims(paragraph);
  }
  CHECK(claims >= 5);
}

}  // namespace retrobump::test
