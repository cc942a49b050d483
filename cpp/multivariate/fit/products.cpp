#include "multivariate/fit/products.hpp"

#include <algorithm>

#include "distribution/flat.hpp"
#include "fit/rule.hpp"
#include "fit/starts.hpp"

namespace mixwell {
namespace {

constexpr double kHopeless = -1e200;  // stands for log 0, which times a zero weight would be NaN

// Of the sums of Kernels::add_mixture_sums for one part.
size_t sum_count(size_t variables) { return 3 + jet_rows(variables) + triangle(variables); }

// A law's log density with its derivatives. Counts repeat, so over a short range they are looked
// up.
class ColumnJets {
 public:
  void prepare(const Component& law, const Parameters& p, double unit, const Rows& range) {
    jets_.prepare(law, p, unit, false);
    needs_logs_ = law.family->about.values == Values::positive;
    if (range.size == 0) return;
    least_ = range.x[0];
    table_.resize((range.x.size() + kRow - 1) / kRow * size());
    for (size_t first = 0; first < range.x.size(); first += kRow) {
      jets_.log_density({range, first, std::min(kRow, range.x.size() - first)},
                        &table_[first / kRow * size()]);
    }
  }

  [[nodiscard]] size_t variables() const { return jets_.variables(); }
  [[nodiscard]] size_t size() const { return jet_rows(variables()) * kRow; }

  // The logs of the values are filled in when first needed.
  void log_density(Rows& values, double* jet) const {
    const size_t n = values.x.size(), size = this->size();
    if (needs_logs_ && values.log_x.empty()) {
      values.log_x.resize(n);
      kernels().log(values.x.data(), values.log_x.data(), n);
    }
    if (table_.empty()) return jets_.log_density({values, 0, n}, jet);
    for (size_t i = 0; i < n; ++i) {
      const size_t place = static_cast<std::uint32_t>(values.x[i] - least_);
      const double* from = &table_[place / kRow * size + place % kRow];
      for (size_t row = 0; row < size; row += kRow) jet[row + i] = from[row];
    }
  }

 private:
  ComponentJets jets_;
  Vector table_;
  double least_ = 0;
  bool needs_logs_ = false;
};

}  // namespace

Products::Products(const JointModel& model, const Table& table)
    : variables_(table.variables), is_mixture_(model.is_mixture) {
  block = 1 + kMaxParameters * table.width();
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
        needs_all_rows |=
            cell.is_free(i) && cell.is_stepped(i) && cell.parameter(i).role != Role::count;
      }
      mark_stepped(margins[j]);
    }
    ++k;
  }
  for (size_t j = 0; j < table.width(); ++j) {
    check_column(table, j);
    const auto [least, most] = kernels().whole_range(table.columns()[j].data(), table.size());
    Rows& range = short_ranges_.emplace_back();
    if (!cells_[j].is_counts() || most - least > min(1024.0, static_cast<double>(table.size()) / 2))
      continue;
    for (double x = least; x <= most; ++x) range.x.push_back(x), ++range.size;
    range.pad(false);
  }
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

double Products::Cell::coordinate(int j, double value) const {
  const Role role = parameter(j).role;
  if (!is_smooth(j)) return value;
  if (role == Role::probability) return log(value) - log1p(-value);
  const Seed seed = seed_of(role, 1, unit);
  return seed.curvature == 0 ? value / seed.slope : log(max(value, 0.0));
}

Parameters Products::Cell::read(const Vector& theta) const {
  Parameters p{};
  for (int j = 0; j < family->size; ++j) {
    const double t = theta[first + j];
    const Seed seed = seed_of(parameter(j).role, 1, unit);
    p[j] = !is_free(j)                              ? held[j]
           : is_stepped(j)                          ? t
           : parameter(j).role == Role::probability ? logistic_tail(t, {})
           : t <= range[j].lower && t > -kInf       ? limits(j).lower
           : t >= range[j].upper                    ? limits(j).upper
           : seed.curvature == 0                    ? t * seed.slope
                                                    : exp(t);
  }
  return p;
}

void Products::Cell::write(const Parameters& p, Vector& theta) const {
  for (int j = 0; j < family->size; ++j) {
    const auto [low, high] = limits(j);
    theta[first + j] = is_free(j) ? coordinate(j, min(max(p[j], low), high)) : 0;
  }
}

// Damped by the squared gradients where the Hessian is not definite, and cut short at limits.
void Products::Cell::newton_step(const Vector& theta, const double* sums, Pass& pass) const {
  const auto n = static_cast<size_t>(family->smooth);
  const double count = sums[2], *gradient = sums + 4, *hessian = gradient + n,
               *squares = hessian + triangle(n);
  double *scale = &pass.scale[first], *step = &pass.step[first];
  for (size_t i = 0; i < n; ++i) {
    const double t = theta[first + i], bend = abs(hessian[triangle(i) + i]);
    const bool pinned = gradient[i] > 0 ? t >= range[i].upper : t <= range[i].lower;
    if (!is_smooth(static_cast<int>(i)) || pinned) continue;
    const bool is_place = parameter(static_cast<int>(i)).role <= Role::log_location;
    scale[i] = is_place ? sqrt(count / max(bend, 1e-3 * squares[triangle(i) + i] + kTiny)) : 1;
    step[i] = pass.gradient[first + i] = gradient[i];
  }
  Cholesky cholesky(n);
  for (double damping = 0;; damping = max(4 * damping, 0.05)) {
    const auto entry = [&](size_t i, size_t j) {
      if (scale[i] == 0 || scale[j] == 0) return i == j ? 1.0 : 0.0;
      const double ridge = i == j ? 1e-3 * count / square(scale[i]) : 0;
      return damping * (squares[triangle(i) + j] + ridge) - hessian[triangle(i) + j];
    };
    if (cholesky.factor(entry, 1e-14)) break;
    if (damping > 1e12) return static_cast<void>(pass.ending = Ending::collapsed);
  }
  cholesky.solve(step);
  double length = 1;
  for (size_t i = 0; i < n; ++i) {
    if (scale[i] == 0) continue;
    const double room = (step[i] > 0 ? range[i].upper : range[i].lower) - theta[first + i];
    length = max(length, abs(step[i]) / (1.2 * scale[i]));
    if (room != 0) length = max(length, step[i] / room * (1 - 1e-9));
  }
  for (size_t i = 0; i < n; ++i) step[i] /= length;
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
    kernels().joint->share_out(count, offsets.data(), rows, weights, x.size, lanes);
    for (size_t c = 0; c < cells.size(); ++c) {
      kernels().add_mixture_sums({1, &cells[c].family->smooth}, rows + jet_at[c],
                                 rows + cells[c].component * kRow, x.size, rows + jet_at.back(),
                                 lanes + sum_at[c] * kLanes);
    }
  };
  const Vector sums =
      table.sum_blocks(sum_at.back(), jet_at.back() + (2 * kMaxParameters + 2) * kRow, add);
  Pass pass = begin_pass(table, theta, sums.data());
  for (size_t c = 0; c < cells.size() && pass.ending == Ending::reached; ++c) {
    const double* own = &sums[sum_at[c]];
    cells[c].newton_step(theta, own, pass);
    // A density ten orders of magnitude above the data's own.
    if (cells[c].is_continuous() && own[0] / own[2] + log(cells[c].unit) > 23) {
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
      theta[k * block] = log(count), cell.write(*p, theta);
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

double Products::unevenness(const Summit& summit) const {
  const Vector shares = weights(summit.theta);
  double sum = 0;
  for (size_t j = 0; j < variables_.size; ++j) {
    if (cells_[j].is_counts()) continue;  // their likelihood is bounded
    Vector logs;
    double common = 0;
    for (size_t k = 0; k < shares.size(); ++k) {
      const auto [lower, median, upper] =
          quartiles(cells_of(k)[j], cells_of(k)[j].read(summit.theta));
      common += shares[k] * logs.emplace_back(log(max(upper - lower, kTiny)));
    }
    for (size_t k = 0; k < shares.size(); ++k) {
      sum += square(logs[k] - common) / summit.pass.shares[k].distinct();
    }
  }
  return sum;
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
