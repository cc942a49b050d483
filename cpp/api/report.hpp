// Summaries as text, the same in every front end.
#pragma once

#include "distribution/distribution.hpp"

namespace mixwell {

std::string title_of(const Distribution& law);
std::string summarise(const Distribution& law);
std::string summarise_fit(const Value& record);

// Rows of cells, aligned: the first column to the left and the others to the right.
class TextTable {
 public:
  void add(const auto&... cells) { rows_.push_back({cell(cells)...}); }
  void add_row(std::vector<std::string> cells) { rows_.push_back(std::move(cells)); }
  [[nodiscard]] std::string text() const;

  static std::string cell(std::string_view words) { return std::string(words); }
  static std::string cell(double x) { return number_text(x, 6); }

 private:
  std::vector<std::vector<std::string>> rows_;
};

// The parts that every fit's summary has.
std::string fit_heading(const std::string& title, const Value& record);
TextTable criteria_table(const Value& record);
std::string other_maxima_note(const Value& record);

}  // namespace mixwell
