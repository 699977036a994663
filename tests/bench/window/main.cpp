// Times full repaints of the timeline against baselines from the same run. See
// docs/performance.md.
//
//   corelane-window-bench [INTERVALS]

#include "core/base/text.h"
#include "tests/bench/window/repeated_simulation.h"
#include "ui/theme/theme.h"
#include "ui/timeline/lane_view.h"
#include "ui/timeline/overview_strip.h"

#include <QApplication>
#include <QPainter>
#include <QVBoxLayout>

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <stdexcept>
#include <vector>

namespace corelane::bench {
namespace {

using Millis = std::chrono::duration<double, std::milli>;
using OpenTrace = std::shared_ptr<const ui::Document>;

constexpr QSize kScreen(1920, 1080);
constexpr int kLanes = 50;
constexpr std::size_t kFewIntervals = 50'000;
constexpr std::size_t kManyIntervals = 50'000'000;
constexpr int kRounds = 3;

template <class Action>
double millisOf(Action action) {
    const auto start = std::chrono::steady_clock::now();
    action();
    return Millis(std::chrono::steady_clock::now() - start).count();
}

struct Timings {
    double median = 0;
    double percentile99 = 0;
    double worst = 0;

    explicit Timings(std::vector<double> millis) {
        std::ranges::sort(millis);
        median = millis[millis.size() / 2];
        percentile99 = millis[millis.size() * 99 / 100];
        worst = millis.back();
    }
};

/// The overview and the lanes, with the whole screen to themselves.
class Timeline : public QWidget {
public:
    Timeline(ui::ViewState& state, const OpenTrace& document)
        : state_(state), lanes_(new ui::LaneView(state)) {
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins({});
        column->setSpacing(0);
        column->addWidget(new ui::OverviewStrip(state, lanes_->timelineStyle()));
        column->addWidget(lanes_, 1);
        state.open(document);
        lanes_->viewport()->installEventFilter(this);
        setFixedSize(kScreen);
        show();
        finishJobs();
        const auto rows = lanes_->rows().scrollingRowsIn(0, lanes_->viewport()->height());
        if (std::ranges::count(rows, false, &ui::PlacedRow::isHeading) < kLanes) {
            throw std::runtime_error("too few lanes are in view");
        }
    }

    /// The diagnosis is among them, and would take one of the painter's cores.
    void finishJobs() const {
        do {
            QApplication::processEvents();
        } while (std::ranges::any_of(findChildren<ui::JobRunner*>() +
                                         state_.findChildren<ui::JobRunner*>(),
                                     &ui::JobRunner::busy));
    }

    std::size_t paints() const { return paints_; }

protected:
    bool eventFilter(QObject*, QEvent* event) override {
        paints_ += event->type() == QEvent::Paint ? 1 : 0;
        return false;
    }

private:
    const ui::ViewState& state_;
    ui::LaneView* lanes_;
    std::size_t paints_ = 0;
};

/// In from the whole trace to a microsecond and out again, in equal ratios, with pans at each stop.
/// The way in ends inside a nap, and the way out starts outside one.
std::vector<TimeRange> panAndZoom(TimeRange whole, Nanos period) {
    constexpr int kStops = 100;
    constexpr int kPans = 4;
    constexpr int kPansPerScreen = 8;
    const Nanos middlePeriod = whole.length() / period / 2 * period;
    std::vector<TimeRange> views;
    for (int step = -kStops; step < kStops; ++step) {
        const double depth = 1 - std::abs(step) / double{kStops};
        const Nanos length = scaled(whole.length(), std::pow(ratio(1us, whole.length()), depth));
        const Nanos anchor = middlePeriod + (step < 0 ? period / 2 : period / 6);
        for (int pan = 0; pan <= kPans; ++pan) {
            const Nanos start = std::clamp(anchor - length / 2 + pan * length / kPansPerScreen, 0ns,
                                           whole.end - length);
            // A view that does not change is not drawn again.
            if (const TimeRange view{start, start + length};
                views.empty() || views.back() != view) {
                views.push_back(view);
            }
        }
    }
    return views;
}

/// A new window each time, so that no round gains from what an earlier one cached.
Timings timeRepaints(const OpenTrace& document, Nanos period, bool selectsThread) {
    ui::ViewState state;
    Timeline timeline(state, document);
    if (selectsThread) {
        state.selectThread(state.trace().threadsOf[state.selection().process].at(1));
        timeline.finishJobs();
    }
    const std::vector<TimeRange> views = panAndZoom(state.extent(), period);
    state.show(views.back());
    const std::size_t paintsBefore = timeline.paints();
    std::vector<double> millis;
    millis.reserve(views.size());
    for (const TimeRange view : views) {
        millis.push_back(millisOf([&] {
            state.show(view);
            timeline.repaint();
        }));
    }
    if (timeline.paints() - paintsBefore != views.size()) {
        throw std::runtime_error("some frames were not painted");
    }
    return Timings(millis);
}

/// The plain way to draw lanes, with no data to read and no text.
Timings timeFillRects() {
    constexpr int kFrames = 30;
    constexpr int kLaneHeight = 16;
    QImage image(kScreen, QImage::Format_RGB32);
    const auto& colors = ui::theme().tiers;
    std::vector<double> millis(kFrames);
    std::ranges::generate(millis, [&] {
        return millisOf([&] {
            QPainter painter(&image);
            for (int lane = 0; lane < kLanes; ++lane) {
                for (int x = 0; x < kScreen.width(); ++x) {
                    painter.fillRect(x, lane * kLaneHeight, 1, kLaneHeight - 2,
                                     colors[static_cast<std::size_t>(x + lane) % colors.size()]);
                }
            }
        });
    });
    return Timings(millis);
}

Timings printBest(const std::string& title, const std::vector<Timings>& rounds,
                  double Timings::*figure) {
    const Timings best = std::ranges::min(rounds, {}, figure);
    fmt::print("{:<44}{:>11.2f}{:>9.2f}{:>10.2f}\n", title, best.median, best.percentile99,
               best.worst);
    return best;
}

void run(std::size_t manyIntervals) {
    const demo::Scenario scenario = crowdedDemo();
    const auto open = [&scenario](std::size_t intervals) {
        return std::make_shared<const ui::Document>(repeatedSimulation(scenario, intervals),
                                                    std::nullopt);
    };
    const OpenTrace small = open(kFewIntervals);
    const OpenTrace large = open(manyIntervals);

    // They take turns, so that all meet the same noise.
    std::vector<Timings> plain;
    std::vector<Timings> few;
    std::vector<Timings> many;
    std::vector<Timings> following;
    for (int round = 0; round < kRounds; ++round) {
        plain.push_back(timeFillRects());
        few.push_back(timeRepaints(small, scenario.duration, false));
        many.push_back(timeRepaints(large, scenario.duration, false));
        following.push_back(timeRepaints(large, scenario.duration, true));
    }

    const std::string fewTitle = formatCount(kFewIntervals) + " intervals";
    const std::string manyTitle = formatCount(manyIntervals) + " intervals";
    fmt::print("{:<44}{:>11}{:>9}{:>10}\n", "repaint at 1920×1080", "median ms", "99 % ms",
               "worst ms");
    const double baseline =
        printBest("a fillRect for each column of 50 lanes", plain, &Timings::median).median;
    const double ofFew = printBest(fewTitle, few, &Timings::percentile99).percentile99;
    const double ofMany = printBest(manyTitle, many, &Timings::percentile99).percentile99;
    printBest(manyTitle + ", a thread selected", following, &Timings::percentile99);
    fmt::print("99 % of {} against {}: {:.2f} (must 2, goal 1.2)\n", manyTitle, fewTitle,
               ofMany / ofFew);
    fmt::print("99 % of {} against the median of fillRect: {:.2f} (must 0.5, goal 0.25)\n",
               manyTitle, ofMany / baseline);
}

} // namespace
} // namespace corelane::bench

int main(int argc, char** argv) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    corelane::ui::applyTheme(corelane::ui::ThemeChoice::Light);
    try {
        corelane::bench::run(argc > 1 ? std::stoull(argv[1]) : corelane::bench::kManyIntervals);
    } catch (const std::exception& error) {
        fmt::print(stderr, "corelane-window-bench: {}\n", error.what());
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
