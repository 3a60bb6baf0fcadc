#pragma once

namespace ks {

// A visitor for std::visit, made of one lambda for each alternative.
template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};

}  // namespace ks
