// The cases that prove that two builds, machines or front ends give the same bits. A case is a
// list of calls whose arguments are all spelled out, so a driver needs only a loop.
#pragma once

#include "base/value.hpp"

namespace mixwell {

using Entries = std::initializer_list<std::pair<const char*, Value>>;

struct Case {
  // The arguments are the entries and those of the JSON object `more`. `buffers` gives the name
  // and size of each array that the operation fills.
  void call(const char* operation, Entries entries, const char* more = "{}", Entries buffers = {});

  std::string name;
  std::vector<Value> calls;  // maps of `operation`, `arguments` and perhaps `buffers`
};

std::vector<Case> all_cases();

// Each call's result and then its buffers, or the text "refused".
Value run_case(const Case& one);

// The parts of `all_cases`.
void add_family_cases(std::vector<Case>& cases);
void add_composite_cases(std::vector<Case>& cases);
void add_fit_cases(std::vector<Case>& cases);
void add_joint_cases(std::vector<Case>& cases);

// Every function, summary and sampler of a distribution, which is given by its description.
void exercise(Case& to, const Value& distribution);

std::vector<double> draws(const Value& distribution, size_t n, uint64_t seed);

// The record of a fit by "fit" or "joint_fit", with its data.
Value fitted(const char* operation, const Value& model, const Value& data);

// A line for each case: its name, a colon and the start of its fingerprint.
extern const char* const kDigest;

}  // namespace mixwell
