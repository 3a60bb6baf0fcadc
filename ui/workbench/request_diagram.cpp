// A warp's 32 lanes, joined to the sectors or the banks that they touch.

#include <fmt/core.h>

#include <bit>
#include <set>

#include "ui/widgets/widgets.h"
#include "ui/workbench/workbench_view.h"

namespace ks::ui {
namespace {

using workbench::sector_bytes;
using workbench::warp_size;

std::string lanes_that(workbench::LaneMask lanes, std::string_view verb) {
  const int count = std::popcount(lanes);
  return count == 1 ? fmt::format("1 lane {}s", verb) : fmt::format("{} lanes {}", count, verb);
}

class RequestDiagram {
 public:
  RequestDiagram(const Context& context, const WarpView& view, Rect area)
      : context_(context),
        trace_(*view.trace),
        step_(trace_.steps[view.step]),
        access_(view.shown_access()),
        canvas_(*ImGui::GetWindowDrawList()) {
    caption_ = area.cut_bottom(em(area.width() < em(20) ? 4.3F : 2.3F));
    lanes_ = area.cut_top(em(1.35F));
    area.cut_top(std::clamp(0.36F * area.height(), em(1.2F), em(4.5F)));
    memory_ = area;
    for (int lane = 0; lane < warp_size; ++lane) {
      if (ImGui::IsWindowHovered() && lane_box(lane).contains(ImGui::GetMousePos())) hovered_ = lane;
    }
  }

  void draw() {
    std::string caption = describe_lanes();
    ImU32 ink = colour::quiet_text;
    if (access_ != nullptr) {
      const bool is_shared = array().space == workbench::Space::shared;
      std::tie(caption, ink) = is_shared ? draw_banks() : draw_sectors();
      if (access_->faulty != 0) {
        caption =
            fmt::format("{} out of bounds or misaligned. {}", lanes_that(access_->faulty, "land"), caption);
        ink = colour::bad;
      }
    }
    draw_lanes();
    canvas_.AddText(nullptr, 0, caption_.min + vec(0, em(0.15F)), ink,
                    wrapped(caption, caption_.width()).c_str(), nullptr, caption_.width());
  }

 private:
  static bool has(workbench::LaneMask mask, int lane) { return (mask >> lane & 1) != 0; }
  const workbench::ArrayInfo& array() const { return trace_.arrays[access_->array]; }

  Rect column(const Rect& of, int index) const {
    const float width = of.width() / warp_size;
    return {{std::round(of.min.x + width * static_cast<float>(index)), of.min.y},
            {std::round(of.min.x + width * static_cast<float>(index + 1)) - 1, of.max.y}};
  }
  Rect lane_box(int lane) const { return column(lanes_, lane); }
  void small_label(ImVec2 place, ImVec2 anchor, const std::string& words, ImU32 ink) const {
    text_at(place, anchor, words, ink, context_.fonts.small_font);
  }

  std::string action() const {
    constexpr std::array verbs{"read", "write", "atomically change"};
    const std::size_t count = step_.accesses.size();
    return fmt::format(
        "{}{} {}",
        count > 1 ? fmt::format("Access {} of {}: ", access_ - step_.accesses.data() + 1, count) : "",
        lanes_that(access_->lanes, verbs[static_cast<int>(access_->access)]),
        array().name == "in" ? "'in'" : array().name);
  }

  std::string describe_lanes() const {
    if (step_.at_barrier) return "The warp waits here until all of its block's warps have come.";
    const int idle = std::popcount(trace_.lanes & ~step_.active & ~step_.finished);
    const int finished = std::popcount(step_.finished);
    return fmt::format(
        "{} this line{}{}.", lanes_that(step_.active, "run"),
        idle > 0 ? fmt::format(", and {} of another path {} idle", idle, idle == 1 ? "is" : "are") : "",
        finished > 0 ? fmt::format("; {} finished earlier", finished) : "");
  }

  void draw_lanes() const {
    const bool has_room = lanes_.width() / warp_size >= em(1.2F);
    for (int lane = 0; lane < warp_size; ++lane) {
      const Rect box = lane_box(lane);
      const bool is_active = has(step_.active, lane);
      const bool is_faulty = access_ != nullptr && has(access_->faulty, lane);
      if (has(trace_.lanes & ~step_.finished, lane)) {
        canvas_.AddRectFilled(
            box.min, box.max,
            is_faulty ? faded(colour::bad, 0.6F) : ImU32{is_active ? colour::accent_fill : colour::control},
            em(0.15F));
      } else {
        canvas_.AddRect(box.min, box.max, colour::line, em(0.15F));
      }
      if (lane == trace_.lane() || lane == hovered_)
        canvas_.AddRect(box.min, box.max, lane == hovered_ ? colour::text : colour::highlight, em(0.15F), 0,
                        pen(context_));
    }
    // A number may be wider than its lane.
    for (int lane = 0; lane < warp_size; lane += has_room ? 1 : 4)
      small_label(lane_box(lane).centre(), {0.5F, 0.5F}, std::to_string(lane),
                  has(step_.active, lane) ? ImU32{colour::text} : faded(colour::quiet_text, 0.6F));
    ImGui::SetCursorScreenPos(lanes_.min);
    ImGui::InvisibleButton("lanes", lanes_.size());
    context_.mark("lanes");
    if (hovered_ >= 0) explain_lane();
  }

  void explain_lane() const {
    std::string words = fmt::format("Lane {}: thread {}", hovered_,
                                    trace_.pass.block.place_text(trace_.warp() * warp_size + hovered_));
    if (access_ != nullptr && has(access_->lanes, hovered_))
      words += "\n" + describe_lane(trace_, *access_, hovered_);
    if (!has(step_.active, hovered_))
      words += has(trace_.lanes & ~step_.finished, hovered_)
                   ? "\nIt is idle on this line."
                   : "\nIt has finished, or the block has no such thread.";
    tooltip(context_, words);
  }

  // The pixel's own lane and the one under the cursor stand out.
  void join(int lane, ImVec2 to, ImU32 ink) const {
    const ImVec2 from{lane_box(lane).centre().x, lanes_.max.y};
    const bool stands_out = lane == trace_.lane() || lane == hovered_;
    const ImVec2 bend{0, 0.55F * (to.y - from.y)};
    if (has(access_->faulty, lane)) ink = colour::bad;
    canvas_.AddBezierCubic(
        from, from + bend, to - bend, to,
        stands_out ? ImU32{lane == hovered_ ? colour::text : colour::highlight} : faded(ink, 0.55F),
        (stands_out ? 1.2F : 0.7F) * pen(context_));
  }

  std::pair<std::string, ImU32> draw_sectors() const {
    const auto sector_of = [&](int lane) {
      return access_->offsets[lane] >> std::countr_zero(unsigned{sector_bytes});
    };
    std::map<std::int64_t, Rect> sectors;
    std::set<std::int64_t> addresses;
    for (int lane = 0; lane < warp_size; ++lane) {
      if (!has(access_->lanes, lane)) continue;
      sectors[sector_of(lane)];
      addresses.insert(access_->offsets[lane]);
    }
    place_sectors(sectors);
    const auto used = static_cast<int>(addresses.size()) * access_->bytes;
    const auto fetched = static_cast<int>(sectors.size()) * sector_bytes;
    const bool is_slow = static_cast<double>(sectors.size()) >= workbench::slow_sectors &&
                         fetched >= workbench::slow_sector_waste * used;
    for (int lane = 0; lane < warp_size; ++lane) {
      if (!has(access_->lanes, lane)) continue;
      const Rect& box = sectors.at(sector_of(lane));
      const float byte = box.width() / sector_bytes;
      const float left =
          box.min.x + byte * static_cast<float>(access_->offsets[lane] - sector_of(lane) * sector_bytes);
      const float right = std::min(
          left + std::max(byte * static_cast<float>(access_->bytes) - (byte > 2 ? 1.0F : 0.0F), 1.5F),
          box.max.x + 1);
      const ImU32 ink = lane == trace_.lane() ? colour::highlight : colour::accent;
      canvas_.AddRectFilled({left, box.min.y}, {right, box.max.y},
                            has(access_->faulty, lane) ? ImU32{colour::bad} : ink);
      join(lane, {(left + right) / 2, box.min.y}, colour::accent);
    }
    if (array().space != workbench::Space::global)
      return {fmt::format("{} in {} memory, at {} different address{}.", action(), name_of(array().space),
                          addresses.size(), addresses.size() == 1 ? "" : "es"),
              colour::text};
    return {fmt::format("{}: {} sector{} of global memory, of whose {} bytes they use {}.", action(),
                        sectors.size(), sectors.size() == 1 ? "" : "s", fetched, used),
            is_slow ? colour::highlight : colour::text};
  }

  // Neighbouring sectors touch, and dots stand for those between others.
  void place_sectors(std::map<std::int64_t, Rect>& sectors) const {
    const auto count = static_cast<float>(sectors.size());
    const auto jumps = static_cast<float>(
        std::ranges::count_if(sectors, [&](const auto& each) { return !sectors.contains(each.first - 1); }) -
        1);
    const float gap = std::min(em(1.6F), 0.25F * memory_.width() / std::max(jumps, 1.0F));
    const float width = std::min((memory_.width() - jumps * gap) / count, em(14));
    float left = memory_.centre().x - (count * width + jumps * gap) / 2;
    float labelled = -1e9F;
    for (auto& [sector, box] : sectors) {
      const float middle = memory_.min.y + em(0.7F);
      if (sector != sectors.begin()->first && !sectors.contains(sector - 1)) {
        if (gap >= em(1)) small_label({left + gap / 2, middle}, {0.5F, 0.6F}, "…", colour::quiet_text);
        left += gap;
      }
      box = {{left + 1, memory_.min.y}, {left + width - 1, memory_.min.y + em(1.4F)}};
      canvas_.AddRectFilled(box.min, box.max, colour::control);
      const std::string label = array().element_at(sector * sector_bytes);
      if (left >= labelled && left + width_of(label) <= memory_.max.x) {
        small_label({box.min.x, box.max.y + em(0.1F)}, {0, 0}, label, colour::quiet_text);
        labelled = left + width_of(label) + em(0.4F);
      }
      left += width;
    }
  }

  std::pair<std::string, ImU32> draw_banks() const {
    using workbench::bank_bytes;
    using workbench::bank_count;
    const auto word_of = [&](int lane) {
      return (array().base + access_->offsets[lane]) >> std::countr_zero(unsigned{bank_bytes});
    };
    std::array<std::set<std::int64_t>, bank_count> words;
    for (int lane = 0; lane < warp_size; ++lane) {
      for (int i = 0;
           has(access_->lanes & ~access_->faulty, lane) && i < divide_up(access_->bytes, bank_bytes); ++i)
        words[(word_of(lane) + i) & (bank_count - 1)].insert(word_of(lane) + i);
    }
    Rect stacks = memory_;
    const Rect numbers = stacks.cut_bottom(em(1));
    const std::size_t unavoidable = divide_up(access_->bytes, bank_bytes);
    const auto deepest = static_cast<float>(
        std::max(std::ranges::max(words, {}, &std::set<std::int64_t>::size).size(), std::size_t{1}));
    const float height = std::min(em(0.95F), stacks.height() / deepest);
    for (int bank = 0; bank < bank_count; ++bank) {
      const Rect box = column(stacks, bank);
      canvas_.AddRectFilled(box.min, box.max, faded(colour::control, 0.55F));
      for (std::size_t turn = 0; turn < words[bank].size(); ++turn) {
        const float top = box.min.y + height * static_cast<float>(turn);
        canvas_.AddRectFilled({box.min.x, top}, {box.max.x, top + height - (height > 3 ? 1.0F : 0.0F)},
                              turn < unavoidable ? colour::accent : colour::highlight);
      }
      if (bank % 8 == 0)
        small_label({box.min.x, numbers.min.y}, {0, 0},
                    fmt::format("{}{}", bank == 0 || stacks.width() > em(18) ? "bank " : "", bank),
                    colour::quiet_text);
    }
    for (int lane = 0; lane < warp_size; ++lane) {
      if (has(access_->lanes & ~access_->faulty, lane))
        join(lane,
             {column(stacks, static_cast<int>(word_of(lane) & (bank_count - 1))).centre().x, stacks.min.y},
             colour::accent);
    }
    return {access_->cost > 1
                ? fmt::format("{}: up to {} different words lie in one bank, so the request takes {} turns.",
                              action(), access_->cost, access_->cost)
                : fmt::format("{}, with no bank conflict.", action()),
            access_->cost >= workbench::slow_conflict_degree ? colour::highlight : colour::text};
  }

  const Context& context_;
  const workbench::Trace& trace_;
  const workbench::TraceStep& step_;
  const workbench::TracedAccess* access_;
  ImDrawList& canvas_;
  Rect lanes_;
  Rect memory_;
  Rect caption_;
  int hovered_ = -1;
};

}  // namespace

void draw_request(const Context& context, const WarpView& view, Rect area) {
  if (area.width() > em(4) && area.height() > em(4)) RequestDiagram(context, view, area).draw();
}

}  // namespace ks::ui
