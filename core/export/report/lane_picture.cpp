#include "core/export/report/lane_picture.h"

#include "core/analysis/overview/activity.h"
#include "core/analysis/overview/core_speeds.h"
#include "core/analysis/timeline/span_inspection.h"
#include "core/base/text.h"
#include "core/export/escape.h"

#include <fmt/format.h>

#include <cmath>

namespace corelane::report {
namespace {

constexpr int kNamesWidth = 200;
constexpr int kColumns = 200;
constexpr int kColumnWidth = 4;
constexpr int kTrackWidth = kColumns * kColumnWidth;
constexpr int kLaneHeight = 14;
constexpr int kLaneGap = 3;
constexpr double kLetterWidth = 6.6;
constexpr std::size_t kMaxThreads = 12;
constexpr std::size_t kMaxSpanTracks = 5;

/// One value for each column.
using Heights = std::array<double, kColumns>;

/// By the class that colours them, from the bottom up.
using Layers = std::vector<std::pair<std::string_view, Heights>>;

class LanePainter {
public:
    explicit LanePainter(const LaneScene& scene)
        : scene_(scene),
          trace_(scene.trace),
          speeds_(scene.trace),
          filter_(scene.trace, scene.selection) {}

    std::optional<Picture> draw() {
        const int firstLane = top_;
        const std::vector<ThreadId> threads = activeThreads();
        drawStates();
        drawCoresInUse(threads);
        drawSpans();
        for (std::size_t i = 0; i < std::min(threads.size(), kMaxThreads); ++i) {
            const Catalog& catalog = trace_.catalog;
            drawLane(scene_.selection.process ? catalog.nameOf(threads[i])
                                              : catalog.labelOf(threads[i]),
                     layersOf({&threads[i], 1}, true), 1, kLaneHeight);
        }
        if (top_ == firstLane) {
            return std::nullopt;
        }
        drawRulerAndMarks();
        drawLegend(threads.size());
        return Picture{fmt::format("<svg class=\"lanes\" role=\"img\" aria-label=\"Lanes from {}\" "
                                   "viewBox=\"0 0 {} {}\">\n{}</svg>\n",
                                   formatRange(scene_.range), kNamesWidth + kTrackWidth + 1, top_,
                                   svg_)};
    }

private:
    TimeRange column(int index) const {
        const auto edge = [this](int at) {
            return scene_.range.start +
                   scaled(scene_.range.length(), static_cast<double>(at) / kColumns);
        };
        return {edge(index), edge(index + 1)};
    }

    double xOf(Nanos time) const {
        return kNamesWidth +
               kTrackWidth *
                   std::clamp(ratio(time - scene_.range.start, scene_.range.length()), 0.0, 1.0);
    }

    template <class ValueIn>
    Heights heightsOf(ValueIn valueIn) const {
        Heights heights{};
        for (int i = 0; i < kColumns; ++i) {
            heights[static_cast<std::size_t>(i)] = valueIn(column(i));
        }
        return heights;
    }

    /// The most wanted first.
    std::vector<ThreadId> activeThreads() const {
        std::vector<std::pair<Nanos, ThreadId>> wanted;
        for (const ThreadId thread : trace_.threadLanes.ids()) {
            const ThreadTimes times(trace_.threadLanes[thread].shares(scene_.range));
            const Nanos time = thread == scene_.leadingThread && !trace_.threadLanes[thread].empty()
                                   ? kMaxTime
                                   : times.onCore() + times.waitingForCore();
            if (filter_.has(thread) && !trace_.catalog[thread].isIdle && time > 0ns) {
                wanted.emplace_back(time, thread);
            }
        }
        std::ranges::sort(wanted, {}, [this](const auto& entry) {
            return std::pair(-entry.first, trace_.catalog[entry.second].tid);
        });
        std::vector<ThreadId> threads(wanted.size());
        std::ranges::transform(wanted, threads.begin(),
                               [](const auto& entry) { return entry.second; });
        return threads;
    }

    Layers layersOf(std::span<const ThreadId> threads, bool withRunnable) const {
        Layers layers{{"slow", {}}, {"fast", {}}, {"run", {}}, {"wait", {}}};
        for (int i = 0; i < kColumns; ++i) {
            ThreadTimes times;
            for (const ThreadId thread : threads) {
                times += ThreadTimes(trace_.threadLanes[thread].shares(column(i)));
            }
            const Nanos slow = speeds_.onSlow(times);
            const Nanos fast = speeds_.differ() ? speeds_.onFast(times) : 0ns;
            const std::array parts{slow, fast, times.onCore() - slow - fast,
                                   withRunnable ? times.waitingForCore() : 0ns};
            for (std::size_t layer = 0; layer < parts.size(); ++layer) {
                layers[layer].second[static_cast<std::size_t>(i)] =
                    ratio(parts[layer], column(i).length());
            }
        }
        return layers;
    }

    void drawText(double x, int y, std::string_view text, double room,
                  std::string_view style = {}) {
        const auto letters = static_cast<std::size_t>(std::max(room / kLetterWidth, 0.0));
        if (letters >= std::min<std::size_t>(widthOf(text), 4) && !text.empty()) {
            const std::string shown = widthOf(text) <= letters
                                          ? std::string(text)
                                          : std::string(headOf(text, letters - 1)) + "…";
            svg_ += fmt::format(R"(<text x="{:.0f}" y="{}"{}>{}</text>)", x, y,
                                style.empty() ? "" : fmt::format(R"( class="{}")", style),
                                xmlText(shown));
        }
    }

    void startLane(std::string_view name, int height) {
        drawText(0, top_ + height / 2 + 4, name, kNamesWidth - 6);
        svg_ += fmt::format(R"(<rect class="track" x="{}" y="{}" width="{}" height="{}"/>)",
                            kNamesWidth, top_, kTrackWidth, height);
    }

    /// Each layer is drawn from the floor up to its top, the highest first.
    void drawLane(std::string_view name, const Layers& layers, double full, int height) {
        startLane(name, height);
        std::string paths;
        Heights tops{};
        for (const auto& [style, own] : layers) {
            std::ranges::transform(tops, own, tops.begin(), std::plus<>());
            if (std::ranges::max(own) > 0) {
                paths.insert(0, outlineOf(style, tops, full, height));
                usedStyles_.insert(style);
            }
        }
        svg_ += paths + '\n';
        top_ += height + kLaneGap;
    }

    std::string outlineOf(std::string_view style, const Heights& tops, double full,
                          int height) const {
        const int floor = top_ + height;
        std::string path = fmt::format("M{} {}", kNamesWidth, floor);
        int level = 0;
        for (int i = 0; i <= kColumns; ++i) {
            const double share =
                i < kColumns ? std::min(tops[static_cast<std::size_t>(i)] / full, 1.0) : 0;
            const int next =
                share > 0 ? std::max(1, static_cast<int>(std::lround(share * height))) : 0;
            path += std::exchange(level, next) == next
                        ? ""
                        : fmt::format("H{}V{}", kNamesWidth + i * kColumnWidth, floor - next);
        }
        return fmt::format(R"(<path class="{}" d="{}z"/>)", style, path);
    }

    void drawStates() {
        const StateStrip& strip = scene_.history.stripOf(scene_.selection.process);
        const auto isRestrictedInView = [this](const StateSpan& span) {
            return span.state != ProcessState::Normal && span.range.overlaps(scene_.range);
        };
        if (std::ranges::none_of(strip, isRestrictedInView)) {
            return;
        }
        startLane("State", kLaneHeight + 2);
        double drawn = 0;
        for (const StateSpan& span : strip) {
            const double left = xOf(span.range.start);
            const double width = xOf(span.range.end) - left;
            if (width > 0 && left + width >= drawn + 1) {
                drawn = left + width;
                const char* held =
                    span.state == ProcessState::AppNap || span.state == ProcessState::Capped
                        ? "nap"
                        : "held";
                svg_ += fmt::format(
                    R"(<rect class="{}{}" x="{:.1f}" y="{}" width="{:.1f}" height="{}"/>)",
                    span.state == ProcessState::Normal ? "normal" : held,
                    span.certainty == Certainty::Recorded ? "" : " inferred", left, top_,
                    std::max(width, 1.0), kLaneHeight + 2);
                drawText(left + 4, top_ + 12,
                         joinWithDots({span.name, std::string(nameOf(span.certainty))}), width - 8);
            }
        }
        top_ += kLaneHeight + 2 + kLaneGap;
    }

    void drawCoresInUse(std::span<const ThreadId> threads) {
        Layers layers = layersOf(threads, false);
        if (const ProcessId process = scene_.selection.process; threads.empty() && process) {
            layers = {{"run", heightsOf([&](TimeRange range) {
                           return monitoredCores(trace_, process, range).value_or(0);
                       })}};
        }
        double peak = 0;
        for (std::size_t i = 0; i < kColumns; ++i) {
            double cores = 0;
            for (const auto& layer : layers) {
                cores += layer.second[i];
            }
            peak = std::max(peak, cores);
        }
        if (peak > 0) {
            drawLane(fmt::format("Cores in use, up to {:.2g}", peak), layers, peak,
                     3 * kLaneHeight);
        }
    }

    void drawSpans() {
        std::vector<std::pair<Nanos, TrackId>> tracks;
        for (const TrackId id : trace_.tracks.ids()) {
            const SpanTrack& track = trace_.tracks[id];
            const bool isTelling = track.key.kind == SpanKind::Hang ||
                                   track.key.kind == SpanKind::Signpost ||
                                   track.key.kind == SpanKind::Request;
            if (const Nanos time = track.lanes.front().shares(scene_.range)[0];
                isTelling && filter_.has(track.key.process) && time > 0ns) {
                tracks.emplace_back(time, id);
            }
        }
        std::ranges::sort(tracks, {}, [this](const auto& entry) {
            return std::pair(-entry.first, titleOf(trace_, entry.second));
        });
        tracks.resize(std::min(tracks.size(), kMaxSpanTracks));
        for (const auto& entry : tracks) {
            const SpanLane& lane = trace_.tracks[entry.second].lanes.front();
            const Heights covered = heightsOf(
                [&lane](TimeRange range) { return ratio(lane.shares(range)[0], range.length()); });
            drawLane(titleOf(trace_, entry.second), {{"span", covered}}, 1, kLaneHeight);
        }
    }

    void drawRulerAndMarks() {
        const Nanos step = roundStepOver(scene_.range.length() / 8);
        for (Nanos time = (scene_.range.start + step - 1ns) / step * step; time < scene_.range.end;
             time += step) {
            svg_ += fmt::format(R"(<rect class="tick" x="{:.1f}" y="3" width="1" height="12"/>)",
                                xOf(time));
            if (const std::string label = formatTime(time, step);
                xOf(time) + kLetterWidth * static_cast<double>(label.size() + 1) <
                kNamesWidth + kTrackWidth) {
                drawText(xOf(time) + 4, 13, label, kTrackWidth, "tick");
            }
        }
        bool hasNames = false;
        for (const Mark& mark : scene_.marks) {
            if (mark.range.end >= scene_.range.start && mark.range.start <= scene_.range.end) {
                svg_ += fmt::format(R"(<path class="edge" d="M{0:.1f} 17V{2}M{1:.1f} 17V{2}"/>)",
                                    xOf(mark.range.start), xOf(mark.range.end), top_);
                drawText(xOf(mark.range.start), top_ + 11, mark.name,
                         kNamesWidth + kTrackWidth - xOf(mark.range.start));
                hasNames = hasNames || !mark.name.empty();
            }
        }
        top_ += hasNames ? kLaneHeight : 0;
    }

    void drawLegend(std::size_t threads) {
        const std::vector<std::pair<std::string_view, std::string>> entries{
            {"fast", "On " + speeds_.fastName()},
            {"slow", speeds_.differ() ? "On " + speeds_.slowName() : ""},
            {"run", "Running"},
            {"wait", "Runnable"}};
        double x = kNamesWidth;
        for (const auto& [style, name] : entries) {
            if (usedStyles_.contains(style)) {
                svg_ += fmt::format(R"(<rect class="{}" x="{:.0f}" y="{}" width="9" height="9"/>)",
                                    style, x, top_ + 4);
                drawText(x + 13, top_ + 13, name, kTrackWidth, "tick");
                x += 30 + kLetterWidth * static_cast<double>(name.size());
            }
        }
        drawText(x, top_ + 13,
                 joinWithDots(
                     {threads > 0 && trace_.threadLaneSource == LaneSource::Samples ? "From samples"
                                                                                    : "",
                      threads > kMaxThreads ? fmt::format("The busiest {} of {} threads",
                                                          kMaxThreads, formatCount(threads))
                                            : ""}),
                 kTrackWidth, "tick");
        top_ += kLaneHeight + 4;
    }

    const LaneScene& scene_;
    const Trace& trace_;
    CoreSpeeds speeds_;
    SelectionFilter filter_;
    std::string svg_;
    std::set<std::string_view> usedStyles_;
    /// Of the next lane. The ruler is above the first.
    int top_ = 19;
};

} // namespace

std::optional<Picture> drawLanes(const LaneScene& scene) {
    return scene.range.empty() ? std::nullopt : LanePainter(scene).draw();
}

} // namespace corelane::report
