#include "multivariate/fit/products.hpp"

#include <algorithm>

#include "distribution/flat.hpp"
#include "fit/rule.hpp"
#include "fit/starts.hpp"
#include "multivariate/fit/column_jets.hpp"

namespace mixwell {
namespace {

constexpr double kHopeless = -1e200;  // stands for log 0, which times a zero weight would be NaN

// Of the sums of Kernels::add_mixture_sums for one part.
size_t sum_count(size_t variables) { return 3 + jet_rows(variables) + triangle(variables); }

double least_gap(Points values) {
  const Vector distinct = tally(values).values;
  double gap = kInf;
  for (size_t i = 1; i < distinct.size(); ++i) gap = min(gap, distinct[i] - distinct[i - 1]);
  return gap;
}

}  // namespace

Products::Products(const JointModel& model, const Table& table)
    : variables_(table.variables),
      is_mixture_(model.is_mixture),
      table_(table),
      gaps_(table.width()) {
  block = 1 + kMaxParameters * table.width();
  steps_are_newtons = model.count == 1;
  row_cost = 12 * static_cast<double>(table.width());
  for (size_t k = 0; const std::vector<Model>& margins : model.margins(variables_)) {
    for (size_t j = 0; j < margins.size(); ++j) {
      Cell& cell = cells_.emplace_back(Cell{margins[j].components[0], k, j,
                                            k * block + 1 + j * kMaxParameters,
                                            table.sd[j] > 0 ? table.sd[j] : 1});
      require(!cell.is_point_mass(), cell.family->name, " cannot be fitted in several variables");
      for (int i = 0; i < cell.family->size; ++i) {
        const auto [low, high] = cell.limits(i);
        cell.range[i] = {cell.coordinate(i, low), cell.coordinate(i, high)};
        needs_all_rows |= cell.is_free(i) && cell.is_stepped(i) &&
                          cell.parameter(i).role != Role::count && !cell.is_plain_knot(i);
      }
      add_freedoms(margins[j]);
    }
    ++k;
  }
  for (size_t j = 0; j < table.width(); ++j) {
    check_column(table, j);
    const auto [least, most] = kernels().whole_range(table.columns()[j].data(), table.size());
    rough_gaps_.push_back(least_gap(table.columns().rows(0, kBlock)[j]));
    Rows& range = short_ranges_.emplace_back();
    if (!cells_[j].is_counts() || most - least > min(1024.0, static_cast<double>(table.size()) / 2))
      continue;
    for (double x = least; x <= most; ++x) range.x.push_back(x), ++range.size;
    range.pad(false);
  }
}

// Whether a law is far narrower than any gap in the data.
bool Products::is_spike(size_t j, double log_height) const {
  const auto is_narrower = [&](double gap) { return log_height + log(gap) > log(100.0); };
  return is_narrower(rough_gaps_[j]) &&
         is_narrower(gaps_[j].get([&] { return least_gap(table_.columns()[j]); }));
}

void Products::check_column(const Table& table, size_t j) const {
  const Cell& first = cells_[j];
  const std::string label = variables_.label(j);
  Interval covered{kInf, -kInf};
  for (size_t at = j; at < cells_.size(); at += variables_.size) {
    const Cell& cell = cells_[at];
    require(cell.is_counts() == first.is_counts(), label, " is given both ", first.family->name,
            " and ", cell.family->name,
            ", but probabilities and densities cannot be weighed against each other; use one kind");
    require(table.sd[j] > 0 || cell.is_counts() || cell.free_count() < 2, label,
            " is constant, so no spread can be estimated; leave it out");
    auto [low, high] = cell.domain();
    for (int i = 0; i < cell.family->size; ++i) {
      if (cell.parameter(i).role == Role::count && !cell.is_free(i) && low > -kInf)
        high = low + cell.held[i];
    }
    covered = {min(covered.lower, low), max(covered.upper, high)};
  }
  for (const double x : table.columns()[j]) {
    require(x >= covered.lower && x <= covered.upper && (!first.is_counts() || floor(x) == x),
            label, " has the value ", x, ", outside the support of ", first.family->name,
            "; remove such rows or choose another family");
  }
}

Pass Products::evaluate(const Table& table, const Vector& theta) const {
  const std::span<const Cell> cells = cells_in(theta);
  const size_t count = count_in(theta);
  std::vector<ColumnJets> jets(cells.size());
  Positions jet_at{count * kRow}, sum_at{2 + 2 * count};
  for (size_t c = 0; c < cells.size(); ++c) {
    const Parameters p = cells[c].read(theta);
    if (!valid_parameters(*cells[c].family, p.data())) return {};
    jets[c].prepare(cells[c], p, cells[c].unit, short_ranges_[cells[c].variable]);
    jet_at.push_back(jet_at.back() + jets[c].size());
    sum_at.push_back(sum_at.back() + sum_count(jets[c].variables()));
  }
  const Vector offsets = log_weights(theta);
  const auto add = [&](Columns x, const double* weights, double* rows, double* lanes) {
    std::fill_n(rows, count * kRow, 0.0);
    Rows column;
    for (size_t j = 0; j < table.width(); ++j) {
      column.x.assign(x[j].begin(), x[j].end()), column.log_x.clear();
      for (size_t c = j; c < cells.size(); c += table.width()) {
        double *jet = rows + jet_at[c], *sum = rows + cells[c].component * kRow;
        jets[c].log_density(column, jet);
        for (size_t i = 0; i < x.size; ++i) sum[i] += jet[i] = max(jet[i], kHopeless);
      }
    }
    kernels().joint->share_out(count, offsets.data(), -100, rows, kRow, weights, x.size, lanes);
    for (size_t c = 0; c < cells.size(); ++c) {
      kernels().add_mixture_sums({1, &cells[c].family->smooth}, rows + jet_at[c],
                                 rows + cells[c].component * kRow, x.size, rows + jet_at.back(),
                                 lanes + sum_at[c] * kLanes);
    }
  };
  const Vector sums =
      table.sum_blocks(sum_at.back(), jet_at.back() + (2 * kMaxParameters + 2) * kRow, add);
  Pass pass = begin_pass(table, offsets, sums.data());
  for (size_t c = 0; c < cells.size() && pass.ending == Ending::reached; ++c) {
    const double* own = &sums[sum_at[c]];
    cells[c].newton_step(theta, own, pass);
    if (is_spike(cells[c].variable, cells[c].spike_height(theta, own[0] / own[2]))) {
      pass.ending = own[2] < 1.5 * table.thinning ? Ending::starved : Ending::collapsed;
    }
  }
  return pass;
}

JointLaw Products::component(const Vector& theta, size_t k) const {
  std::vector<Law> margins;
  for (const Cell& cell : cells_of(k)) {
    margins.push_back(std::make_shared<Flat>(*cell.family, cell.read(theta)));
  }
  return independent_product(std::move(margins), variables_);
}

// Each class borrows a little from all rows, so that no start has a rate of zero or a support that
// rules out the rest. Only ends that are to be fitted need the class alone.
Vector Products::start(const Table& table, const Memberships& members) const {
  Vector theta(members.size() * block), shares(table.size());
  for (size_t j = 0; j < table.width(); ++j) {
    Rows column;
    column.x = tally(table.columns()[j]).values, column.size = column.x.size();
    column.pad(true);
    Positions ranks;
    for (const double x : table.columns()[j]) ranks.push_back(rank_in(column.x, x));
    for (size_t k = 0; k < members.size(); ++k) {
      const Cell& cell = cells_of(k)[j];
      const double count = kernels().sum(members[k].data(), table.size());
      if (!(count > 0)) return {};
      const double borrowed =
          members.size() == 1 || needs_all_rows ? 0 : 0.01 * count / table.total;
      shares.assign(column.size, 0);
      for (size_t i = 0; i < ranks.size(); ++i)
        shares[ranks[i]] += members[k][i] + borrowed * table.weights[i];
      const auto p = estimate_component(cell, column, shares);
      if (!p) return {};
      theta[k * block] = log(count);
      cell.write(members.size() > 1 ? *p : cell.widened(*p, {column.x.data(), column.size}), theta);
    }
  }
  return theta;
}

Vector Products::coordinates(const std::vector<JointLaw>& laws, Points weights) const {
  Vector theta(laws.size() * block);
  for (const Cell& cell : cells_) {
    const Joint& law = *laws[cell.component];
    const Law margin = law.margin(cell.variable);
    require(law.family() == "Independent" && margin->family() == cell.family->name,
            "the start must be made of dist_independent laws with the model's families, in order");
    Parameters p{};
    std::ranges::transform(margin->parameters(), p.begin(), &Named::value);
    theta[cell.component * block] = log(weights[cell.component]), cell.write(p, theta);
  }
  return theta;
}

double Products::needed_count(size_t k) const {
  return std::ranges::max(cells_of(k), {}, &Cell::free_count).free_count();
}

std::vector<Vector> Products::log_spreads(const Vector& theta) const {
  std::vector<Vector> logs(count_in(theta));
  for (const Cell& cell : cells_in(theta)) {
    if (cell.is_counts()) continue;  // their likelihood is bounded
    const auto [lower, median, upper] = quartiles(cell, cell.read(theta));
    logs[cell.component].push_back(log(max(upper - lower, kTiny)));
  }
  return logs;
}

int Products::own_parameters(size_t k) const {
  int count = 0;
  for (const Cell& cell : cells_of(k)) count += cell.free_count();
  return count;
}

bool Products::interchangeable(size_t k, size_t l) const {
  return std::ranges::equal(cells_of(k), cells_of(l), &Component::interchangeable_with);
}

void Products::confine(Vector& theta) const {
  for (const Cell& cell : cells_in(theta)) {
    for (int j = 0; j < cell.family->size; ++j) {
      double& t = theta[cell.first + j];
      if (cell.is_smooth(j)) t = min(max(t, cell.range[j].lower), cell.range[j].upper);
    }
  }
}

std::unique_ptr<Structure> product_structure(const JointModel& model, const Table& table) {
  return std::make_unique<Products>(model, table);
}

}  // namespace mixwell
