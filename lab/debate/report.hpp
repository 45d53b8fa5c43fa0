// The debate's findings and conclusions, for a reader and for a program.
#pragma once

#include "hwmodels/registry.hpp"
#include "lab/debate/conclusions.hpp"

namespace retrobump::lab {

enum class Edition {
  still,  ///< Each picture is a PNG.
  live,   ///< Each that has a source is an empty canvas, which says what to draw in it.
};

/// The report's text, figures and plots, as HTML without a head, a style or a script.
std::string debate_article(const Findings& findings, const Registry& registry, Edition edition);

/// The still edition, as one page that needs no other file and no network.
std::string debate_page(const Findings& findings, const Registry& registry);
std::string debate_json(const Findings& findings);

/// article.html, page.html, page.css and page.js, which the build embeds.
extern const std::string_view kArticleMarkup, kPageMarkup, kPageStyle, kPageScript;

}  // namespace retrobump::lab
