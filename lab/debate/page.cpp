// Fills the gaps in article.html and page.html.
#include <fmt/format.h>

#include <cmath>

#include "formats/markup.hpp"
#include "lab/debate/report.hpp"

namespace retrobump::lab {
namespace {

/// Each member gives one piece of markup.
class Pieces {
 public:
  Pieces(const Findings& findings, Edition edition) : found_(&findings), edition_(edition) {}

  /// The leading pictures, or their close-ups.
  [[nodiscard]] std::string leads(const std::string& prefix) const {
    std::vector<std::string> names;
    names.reserve(kLeads.size());
    for (const Contender& lead : kLeads) names.push_back(prefix + lead.name);
    return figures(names);
  }

  [[nodiscard]] std::string step_rows() const {
    std::string html;
    for (const Contender& lead : kLeads) {
      const Seams& seams = found_->seams_of(lead.name);
      const double faceting = found_->faceting.at(lead.name);
      const double added = std::round(100 * (seams.smooth.mean - faceting)) / 100 + 0.0;  // not -0
      html += fmt::format(
          "<tr><th scope=row>{}<td>{:.2f}<td>{:.2f}<td>{:.2f}<td>{:.1f}<td>{:.2f}<td>{}\n",
          escape_markup(found_->title_of(lead)), seams.smooth.mean, faceting, added,
          seams.smooth.largest, seams.noise_floor,
          !found_->can_test_seams()       ? "untested"
          : has_seams(*found_, lead.name) ? "yes"
                                          : "no");
    }
    return html;
  }

  [[nodiscard]] std::string wipe() const {
    return fmt::format("{}{}<span>{}</span><span>{}</span>", image(kFace.name),
                       image(kProposed.name), escape_markup(found_->title_of(kFace)),
                       escape_markup(found_->title_of(kProposed)));
  }

  [[nodiscard]] std::string claims() const {
    std::string html;
    for (int number = 1; const Claim& claim : judge_claims(*found_)) {
      html += fmt::format(
          "<section class=claim><h3>{}. {}: {}</h3>\n"
          "<p><span class=mark data-verdict=\"{}\">{}</span> {}</p>\n{}</section>\n",
          number++, claim.who, escape_markup(claim.text), name_of(claim.verdict),
          name_of(claim.verdict), escape_markup(claim.finding), figures(claim.figures));
    }
    return html;
  }

  [[nodiscard]] std::string questions() const {
    std::string html;
    for (const Question& question : answer_questions(*found_)) {
      html += fmt::format("<section class=question><h3>{}</h3>\n", escape_markup(question.text));
      for (const auto& [text, names, plot_name] : question.answer) {
        html += fmt::format("<p>{}</p>\n{}{}", escape_markup(text), figures(names),
                            plot_name.empty() ? "" : plot(plot_name));
      }
      html += "</section>\n";
    }
    return html;
  }

  [[nodiscard]] std::string commands() const {
    std::string html;
    for (const auto& [name, figure] : found_->figures) {
      if (!figure.command.empty()) html += fmt::format("<li>{}\n", code(figure.command));
    }
    return html;
  }

  static std::string code(std::string_view text) {
    return fmt::format("<code>{}</code>", escape_markup(text));
  }

 private:
  /// The scene's words are on lines of their own, since one may hold a space.
  static std::string canvas(const FigureSource& source, const std::string& title) {
    const auto& [scene, label, area] = source;
    return fmt::format(
        R"(<canvas role="img" aria-label="{}" data-scene="{}" data-model="{}"{}></canvas>)",
        escape_markup(title), escape_markup(fmt::to_string(fmt::join(scene, "\n"))),
        escape_markup(label),
        area ? fmt::format(R"( data-area="{},{},{},{}")", area->left, area->top, area->right,
                           area->bottom)
             : "");
  }

  [[nodiscard]] std::string caption(const Figure& figure) const {
    // A close-up's remark names a file that only the still edition has.
    if (edition_ == Edition::live && figure.source && figure.source->area)
      return fmt::format("<b>{}</b>", escape_markup(figure.title));
    return fmt::format(
        "<b>{}</b> {}", escape_markup(figure.title),
        figure.step
            ? fmt::format("<span class=step>Mean step <data>{:.2f}</data></span>", *figure.step)
            : fmt::format("<span>{}</span>", escape_markup(figure.remark)));
  }

  [[nodiscard]] std::string image(const std::string& name) const {
    const Figure& figure = found_->figures.at(name);
    if (edition_ == Edition::live && figure.source) return canvas(*figure.source, figure.title);
    return fmt::format(R"(<img alt="{}" src="data:image/png;base64,{}">)",
                       escape_markup(figure.title), base64(figure.png));
  }

  /// The script points each link at the picture in the page, which may travel without its files.
  [[nodiscard]] std::string figures(const std::vector<std::string>& names) const {
    if (names.empty()) return {};
    std::string html = fmt::format("<div class=row data-count={}>\n", names.size());
    for (const std::string& name : names) {
      const Figure& figure = found_->figures.at(name);
      html +=
          edition_ == Edition::live
              ? fmt::format("<figure>{}<figcaption>{}</figcaption></figure>\n", image(name),
                            caption(figure))
              : fmt::format(
                    "<figure data-command=\"{}\"><button type=button "
                    "title=Enlarge>{}</button><figcaption>"
                    "{} <a href=\"{}.png\" download=\"{}.png\">Save</a></figcaption></figure>\n",
                    escape_markup(figure.command.empty() ? found_->command : figure.command),
                    image(name), caption(figure), name, name);
    }
    return html + "</div>\n";
  }

  [[nodiscard]] std::string plot(const std::string& name) const {
    const Plot& plot = found_->plots.at(name);
    std::string table = fmt::format("<tr><th>{}<th>{:g}\n", escape_markup(plot.x_label),
                                    fmt::join(plot.xs, "<th>"));
    for (const Series& series : plot.series) {
      table += fmt::format("<tr><th scope=row>{}<td>{:.2f}\n", escape_markup(series.title),
                           fmt::join(series.ys, "<td>"));
    }
    const std::string svg = to_svg(plot);
    return fmt::format(
        "<figure class=plot>{}<figcaption><div class=scroll><table>{}</table></div>\n"
        "<p>Source: measured in this run, on {}. {} writes it as "
        "<a href=\"data:image/svg+xml;base64,{}\" download=\"{}.svg\">{}.svg</a>, with its "
        "numbers in <code>results.json</code>.{}</p></figcaption></figure>\n",
        svg, table, escape_markup(plot.source), code(found_->command), base64(svg), name, name,
        plot.example.empty() ? "" : fmt::format(" {} measures one point.", code(plot.example)));
  }

  const Findings* found_;
  Edition edition_;
};

std::string evidence_rows(const Registry& registry) {
  std::string html;
  for (const Contender& contender : {kThirdVertex, kProposed, kEmboss, kDot3, kEmbm}) {
    const Model& model = registry.find(contender.label);
    std::map<Evidence, int> counts;
    for (const Stage& stage : model.stages()) ++counts[stage.evidence];
    html += fmt::format("<tr><th scope=row>{}<td>{}<td>", model.name,
                        escape_markup(model.exact_against));
    for (const auto& [grade, count] : counts)
      html += fmt::format("{}{}&nbsp;{}", grade == counts.begin()->first ? "" : ", ", count,
                          name_of(grade));
    html += '\n';
  }
  return html;
}

}  // namespace

std::string debate_article(const Findings& findings, const Registry& registry, Edition edition) {
  const Pieces pieces(findings, edition);
  using fmt::arg;
  return fmt::format(
      fmt::runtime(kArticleMarkup),
      arg("invitation", edition == Edition::live ? "Drag on a picture to move the light."
                                                 : "Choose any picture to enlarge it."),
      arg("version", RETROBUMP_VERSION), arg("scene", escape_markup(findings.scene)),
      arg("triangles", findings.triangles), arg("threshold", kThreshold),
      arg("leads", pieces.leads("")), arg("close_ups", pieces.leads("edge-")),
      arg("verdict", escape_markup(overall_verdict(findings))),
      arg("step_rows", pieces.step_rows()), arg("wipe", pieces.wipe()),
      arg("claims", pieces.claims()), arg("questions", pieces.questions()),
      arg("evidence_rows", evidence_rows(registry)), arg("command", Pieces::code(findings.command)),
      arg("commands", pieces.commands()));
}

std::string debate_page(const Findings& findings, const Registry& registry) {
  return fmt::format(fmt::runtime(kPageMarkup), fmt::arg("style", kPageStyle),
                     fmt::arg("script", kPageScript),
                     fmt::arg("article", debate_article(findings, registry, Edition::still)));
}

}  // namespace retrobump::lab
