#include "io/formats/json_node.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>

#include "core/base/error.h"

namespace ks::io {

JsonNode::JsonNode(std::string_view text) {
  if (text.size() > max_bytes)
    throw Error(fmt::format("it is larger than the limit of {} MB", max_bytes >> 20));
  const auto within_depth = [](int depth, nlohmann::json::parse_event_t /*event*/,
                               const nlohmann::json& /*value*/) {
    if (depth > max_depth) throw Error(fmt::format("it is nested deeper than the limit of {}", max_depth));
    return true;
  };
  try {
    value_ = std::make_shared<const nlohmann::json>(
        nlohmann::json::parse(text, within_depth, true, /*ignore_comments=*/true));
  } catch (const nlohmann::json::parse_error& error) {
    const auto line = 1 + std::ranges::count(text.substr(0, error.byte > 0 ? error.byte - 1 : 0), '\n');
    throw Error(fmt::format("line {}: this is not JSON; look for a missing comma, quote or bracket", line));
  } catch (const nlohmann::json::exception&) {
    throw Error("it holds a number that is too large");
  }
}

JsonNode::JsonNode(const JsonNode& parent, const nlohmann::json& value, std::string place)
    : value_(parent.value_, &value), place_(std::move(place)) {}

void JsonNode::fail(std::string_view cause) const {
  throw Error(fmt::format("{} {}", place_.empty() ? "it" : place_, cause));
}

std::optional<JsonNode> JsonNode::find(std::string_view key) const {
  if (!value_->is_object()) fail("must be an object, in { }");
  const auto found = value_->find(key);
  if (found == value_->end() || found->is_null()) return std::nullopt;
  return JsonNode(*this, *found, fmt::format("{}{}{}", place_, place_.empty() ? "" : ".", key));
}

JsonNode JsonNode::operator[](std::string_view key) const {
  const std::optional<JsonNode> found = find(key);
  if (!found) fail(fmt::format("has no \"{}\"", key));
  return *found;
}

std::vector<std::string> JsonNode::keys() const {
  if (!value_->is_object()) fail("must be an object, in { }");
  std::vector<std::string> all;
  for (const auto& item : value_->items()) all.push_back(item.key());
  return all;
}

void JsonNode::allow_only(std::span<const std::string_view> known) const {
  for (const std::string& key : keys()) {
    if (std::ranges::count(known, key) == 0)
      fail(fmt::format("has \"{}\", and takes only {}", key, fmt::join(known, ", ")));
  }
}

bool JsonNode::is_object() const {
  return value_->is_object();
}

bool JsonNode::is_list() const {
  return value_->is_array();
}

std::vector<JsonNode> JsonNode::items(std::size_t least, std::size_t most) const {
  if (!value_->is_array() || value_->size() < least || value_->size() > most)
    fail(least == most ? fmt::format("must be a list of {}", most)
                       : fmt::format("must be a list of {} to {}", least, most));
  std::vector<JsonNode> all;
  for (const nlohmann::json& item : *value_)
    all.push_back({*this, item, fmt::format("{}[{}]", place_, all.size())});
  return all;
}

bool JsonNode::as_bool() const {
  if (!value_->is_boolean()) fail("must be true or false");
  return value_->get<bool>();
}

double JsonNode::as_double(double least, double most) const {
  if (!value_->is_number() || value_->get<double>() < least || value_->get<double>() > most)
    fail(fmt::format("must be a number from {:g} to {:g}", least, most));
  return value_->get<double>();
}

int JsonNode::as_int(int least, int most) const {
  const double value = value_->is_number() ? value_->get<double>() : 0.5;
  if (value != std::floor(value) || value < least || value > most)
    fail(fmt::format("must be a whole number from {} to {}", least, most));
  return static_cast<int>(value);
}

std::string JsonNode::as_string() const {
  if (!value_->is_string()) fail("must be text, in quotes");
  return value_->get<std::string>();
}

std::string JsonNode::as_typed() const {
  if (!value_->is_number() && !value_->is_string()) fail("must be a number, or text in quotes");
  return value_->is_number() ? fmt::format("{}", value_->get<double>()) : as_string();
}

std::size_t JsonNode::index_in(std::span<const std::string_view> names) const {
  const auto found = std::ranges::find(names, as_string());
  if (found == names.end()) fail(fmt::format("must be one of {}", fmt::join(names, ", ")));
  return found - names.begin();
}

void JsonNode::read(std::string_view key, bool& target) const {
  if (const std::optional<JsonNode> node = find(key)) target = node->as_bool();
}

void JsonNode::read(std::string_view key, std::string& target) const {
  if (const std::optional<JsonNode> node = find(key)) target = node->as_string();
}

}  // namespace ks::io
