#include "core/analysis/findings/diagnosis.h"
#include "core/analysis/reports/images.h"
#include "core/base/text.h"
#include "tests/corpus/corpus.h"
#include "tests/support/made_up_capture.h"
#include "tests/support/trace_queries.h"
#include "tests/support/verdicts.h"

using namespace corelane;
using namespace corelane::test;

namespace {

using Figures = QMap<QString, qint64>;

std::shared_ptr<const Trace> loadCapture(const QString& name) {
    return load({corpusPath("kdebug/" + name)});
}

QMap<QString, QString> expectedOf(const QString& file) {
    QMap<QString, QString> figures;
    for (const QString& line : linesOf("kdebug/EXPECTED.tsv")) {
        if (line.section('\t', 0, 0) == file) {
            figures[line.section('\t', 1, 1)] = line.section('\t', 2, 2);
        }
    }
    return figures;
}

/// Each moment was rounded down from a tick of 125/3 ns, so this is exact.
qint64 tickOf(Nanos time) {
    return (time.count() * 3 + 124) / 125;
}

bool isSwitch(const RawEvent& event) {
    return numberOf(event.id()) == 0x01400000 || numberOf(event.id()) == 0x01400008;
}

QString departureOf(const Trace& trace, const ThreadInterval& next) {
    const Cause cause = next.cause ? trace.catalog.causes[next.cause] : Cause();
    if (next.state == ThreadState::Preempted) {
        const QMap<Forcing, QString> forced{{Forcing::Ordinary, "preempted"},
                                            {Forcing::Urgent, "preempted_urgent"},
                                            {Forcing::QuantumExpired, "quantum_expired"}};
        return forced.value(cause.forcing,
                            cause.kind == CauseKind::Balanced ? "rebalanced" : "yielded");
    }
    const QMap<ThreadState, QString> names{{ThreadState::Blocked, "blocked"},
                                           {ThreadState::Throttled, "forced_idle_wait"},
                                           {ThreadState::Terminated, "terminated"},
                                           {ThreadState::Runnable, "woken_while_blocking"}};
    return names.value(next.state, "other");
}

/// Slices between two switches, as the lanes have them: pieces of one thread's turn are joined.
void addSlices(const Trace& trace, CoreId core, TimeRange switched, bool inTicks,
               Figures& figures) {
    const QString cpu = QString("cpu%1.").arg(core.index());
    const QString unit = inTicks ? "_ticks" : "_ns";
    figures[cpu + "idle" + unit] = 0;
    ThreadId last;
    trace.coreLanes[core].forEachIn(switched, [&](const CoreInterval& interval) {
        const TimeRange range = interval.range().clippedTo(switched);
        figures[cpu + "closed_slices"] +=
            std::exchange(last, interval.thread) != interval.thread ? 1 : 0;
        figures[cpu + (interval.idle ? "idle" : "busy") + unit] +=
            inTicks ? tickOf(range.end) - tickOf(range.start) : range.length().count();
    });
}

void addScheduling(const Trace& trace, bool inTicks, Figures& figures) {
    std::map<CoreId, TimeRange> switched;
    for (const RawEvent& event : trace.events) {
        if (!isSwitch(event)) {
            continue;
        }
        if (event.arg2 == numberOf(trace.catalog[event.thread].tid)) {
            ++figures["self_switches"];
            continue;
        }
        ++figures["switches"];
        switched.try_emplace(CoreId(event.cpu), TimeRange{event.time, event.time})
            .first->second.end = event.time;
        const auto next = trace.threadLanes[event.thread].at(event.time);
        ++figures["left_core." + (next                                 ? departureOf(trace, *next)
                                  : trace.catalog[event.thread].isIdle ? "idle_thread"
                                                                       : "other")];
    }
    for (const auto& [core, range] : switched) {
        addSlices(trace, core, range, inTicks, figures);
    }
    // The reference counts only the switches that a dispatch settles.
    figures["left_core.blocked"] -= static_cast<qint64>(noteCount(trace, "unsettled-switch"));
    figures["switch_chain_mismatches"] =
        static_cast<qint64>(noteCount(trace, "broken-switch-chain"));
}

Figures figuresOf(const Trace& trace, bool inTicks) {
    Figures figures{
        {"records", static_cast<qint64>(trace.events.size() + noteCount(trace, "empty-record"))},
        {"last_ns", trace.duration->count()},
        {"self_switches", 0}};
    for (const RawEvent& event : trace.events) {
        ++figures[QString("cpu%1.records").arg(event.cpu)];
        ++figures[QString("count.0x%1").arg(event.debugId, 8, 16, QChar('0'))];
    }
    addScheduling(trace, inTicks, figures);
    for (const Span& call : spansOf(trace, SpanKind::Call)) {
        const QString kind = call.figures[1] == Span::kNoFigure ? "mach" : "bsd";
        figures[kind + "_calls.paired"] += call.isWhole() ? 1 : 0;
        figures[kind + "_calls.sum_ticks"] +=
            call.isWhole() ? tickOf(call.end) - tickOf(call.start) : 0;
        figures[kind + "_calls.errors"] += kind == "bsd" && call.figures[1] > 0 ? 1 : 0;
    }
    const QMap<QString, QString> faultTypes{{"Zero Fill", "1"},
                                            {"Page Cache Hit", "4"},
                                            {"File Page In", "7"},
                                            {"Decompress Memory", "9"}};
    for (const Span& fault : spansOf(trace, SpanKind::Fault)) {
        ++figures["faults.type" + faultTypes.value(qt(trace.catalog.strings[fault.name]))];
    }
    return figures;
}

using PreemptionKey = std::tuple<Nanos, Tid, CauseKind>;

std::set<PreemptionKey> preemptionsOf(const Trace& trace, Nanos until) {
    std::set<PreemptionKey> found;
    for (const ThreadId thread : trace.threadLanes.ids()) {
        for (const ThreadInterval& interval : trace.threadLanes[thread].intervals()) {
            if (interval.state == ThreadState::Preempted && interval.start <= until) {
                found.emplace(interval.start, trace.catalog[thread].tid,
                              trace.catalog.causes[interval.cause].kind);
            }
        }
    }
    return found;
}

} // namespace

class KdebugCorpusTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init() { SKIP_WITHOUT_CORPUS(); }

    void figuresAgree_data() {
        QTest::addColumn<QString>("file");
        for (const char* file : {"ios-system.kdv2", "ios-launch.kdv2", "ios-system.derived.csv.zst",
                                 "mac-sched.derived.csv.zst", "mac-sched-excerpt.csv"}) {
            QTest::newRow(file) << file;
        }
    }

    void figuresAgree() {
        QFETCH(QString, file);
        const QRegularExpression held("^(records|last_ns|count\\.|cpu\\d+\\.(?!threads)|.*switches|"
                                      "switch_chain|left_core|bsd_calls|mach_calls|faults)");
        const auto trace = loadCapture(file);
        const Figures figures = figuresOf(*trace, file.endsWith("kdv2"));
        const QMap<QString, QString> expected = expectedOf(file);
        const QStringList keys = expected.keys().filter(held);
        QVERIFY(keys.size() >= 8);
        for (const QString& key : keys) {
            QCOMPARE(key + " " + QString::number(figures.value(key)), key + " " + expected[key]);
        }
        QList<quint64> idle;
        for (const Thread& thread : trace->catalog.threads()) {
            if (thread.isIdle) {
                idle << numberOf(thread.tid);
            }
        }
        const QStringList expectedIdle =
            expected.value("idle_threads").split(' ', Qt::SkipEmptyParts);
        QCOMPARE(idle.size(), expectedIdle.size());
        for (const QString& tid : expectedIdle) {
            QVERIFY(idle.contains(tid.toULongLong(nullptr, 16)));
        }
    }

    void rawAndCsvGiveTheSameResult() {
        const auto raw = loadCapture("ios-system.kdv2");
        const auto csv = loadCapture("ios-system.derived.csv.zst");
        QCOMPARE(raw->cores.size(), 6U);
        QCOMPARE(raw->cores, csv->cores);
        QCOMPARE(raw->samples.size(), csv->samples.size());
        const auto stripNames = [](QString lane) {
            return lane.remove(QRegularExpression(" \\([^()]*\\)(?=[ )])"));
        };
        std::size_t compared = 0;
        for (const ThreadId thread : raw->threadLanes.ids()) {
            if (!raw->threadLanes[thread].empty()) {
                // CSV has no thread map, so it lacks the processes of threads that never log.
                const std::uint64_t tid = numberOf(raw->catalog[thread].tid);
                QCOMPARE(stripNames(laneOf(*csv, tid)), stripNames(laneOf(*raw, tid)));
                ++compared;
            }
        }
        QVERIFY(compared >= 41); // That many threads other than the idle ones are switched.
        Figures ofRaw = figuresOf(*raw, false);
        ofRaw["records"] -= 4;
        QCOMPARE(figuresOf(*csv, false), ofRaw);
    }

    void transfersStacksAndPoliciesOfTheSystemCapture() {
        const auto trace = loadCapture("ios-system.kdv2");
        const QMap<QString, QString> expected = expectedOf("ios-system.kdv2");
        const qint64 firstTick = expected["first_tick"].toLongLong();
        QCOMPARE(tickOf(*trace->duration), expected["last_tick"].toLongLong() - firstTick);
        const std::vector<Span> transfers = spansOf(*trace, SpanKind::Disk);
        QCOMPARE(transfers.size(), 3U);
        for (const Span& transfer : transfers) {
            const QString name = qt(trace->catalog.strings[transfer.name]);
            QCOMPARE(QString("bytes=%1 tier=%2 ticks=%3")
                         .arg(transfer.figures[0])
                         .arg(name.contains("tier") ? name.right(1) : "0")
                         .arg(tickOf(transfer.end) - tickOf(transfer.start)),
                     expected[QString("disk_io.at_%1").arg(firstTick + tickOf(transfer.start))]);
        }

        // The last word is the link register, which lies in no known image.
        const QString firstStack = expected["user_stacks.first"].section(' ', 0, -2);
        const auto isFirstStack = [&](const Sample& sample) {
            QStringList addresses;
            for (const FrameId frame : trace->catalog.stacks.framesOf(sample.stack)) {
                addresses << qt(formatHex(trace->catalog.stacks[frame].address));
            }
            return addresses.join(' ') == firstStack;
        };
        QVERIFY(std::any_of(trace->samples.begin(), trace->samples.end(), isFirstStack));
        QCOMPARE(summarize(*trace, {}).waitingSamples.count, trace->samples.size());

        const ProcessId daemon = processWith(*trace, 19885);
        const std::vector<PolicySpan>& policies = trace->policies[daemon];
        QCOMPARE(policies.size(), 4U);
        for (const PolicySpan& span : std::span(policies).subspan(1)) {
            VERIFY_CONTAINS(
                expected[QString("task_policy.at_%1").arg(firstTick + tickOf(span.range.start))],
                QString("darwinbg=%1 lowpri_cpu=%1 sup_active=%2 adaptive_bg=%3")
                    .arg(int{span.policy.background})
                    .arg(int{span.policy.napping})
                    .arg(int{span.policy.adaptive}));
        }
        const Diagnosis diagnosis = diagnose(*trace, {.process = daemon});
        // The capture is of an iPhone, which has no App Nap.
        QCOMPARE(kindsIn(diagnosis.verdict.notApplicable), "app-nap");
        VERIFY_CONTAINS(whyNotChecked(diagnosis, FindingKind::BackgroundPolicy), "adaptive daemon");
        QVERIFY(diagnosis.findings.empty() && diagnosis.minor.empty());
    }

    void launchesAndImagesOfTheLaunchCapture() {
        const auto trace = loadCapture("ios-launch.kdv2");
        const QMap<QString, QString> expected = expectedOf("ios-launch.kdv2");
        const std::vector<Span> execs = spansOf(*trace, SpanKind::ProcessEvent);
        QCOMPARE(execs.size(), 2U);
        for (const Span& exec : execs) {
            const QString name = qt(trace->catalog.strings[exec.name]).section(' ', 1);
            QVERIFY(expected.values().contains(
                QString("pid=312 tid=%1 name=%2")
                    .arg(qt(formatHex(numberOf(trace->catalog[exec.thread].tid))), name)));
            const Nanos soonAfter = exec.start + 1ms;
            const Report report =
                imagesReport(*trace, {{soonAfter, soonAfter + 1ns}, processWith(*trace, 312)});
            const QStringList images =
                rowsOf(report, "rows", "name uuid load_address").remove("| ").split('\n');
            const QString prefix = "launch." + name + ".";
            QCOMPARE(images.size() - 1, expected[prefix + "distinct_images"].toInt());
            QVERIFY(images.contains("shared cache " + expected[prefix + "shared_cache"]));
            QCOMPARE(images.filter(expected[prefix + "first_image"]).size(), 1);
            QCOMPARE(images
                         .filter(QRegularExpression("^" + name + " .* " +
                                                    expected[prefix + "main_address"]))
                         .size(),
                     1);
        }
        for (const QString& key : expected.keys().filter("thread_name.")) {
            QCOMPARE(qt(trace->catalog.nameOf(
                         threadWith(*trace, key.section('.', 1).toULongLong(nullptr, 16)))),
                     expected[key]);
        }
        for (const CoreId core : {CoreId(0), CoreId(1)}) {
            std::set<ThreadId> threads;
            trace->coreLanes[core].forEachIn(
                trace->range(), [&](const CoreInterval& i) { threads.insert(i.thread); });
            QCOMPARE(std::ssize(threads),
                     expected[QString("cpu%1.threads_seen_by_cswitch").arg(core.index())].toInt());
        }
        QVERIFY(!summarize(*trace, {}).cores[0].busy);
    }

    void eventsAloneGiveInstrumentsOwnAnswer() {
        const auto events = loadCapture("mac-sched.derived.csv.zst");
        const auto tables = load({corpusPath("bundles/xcode26-system-trace.trace.zip")});
        QCOMPARE(tables->threadLaneSource, LaneSource::ThreadState);
        const Nanos end = *tables->duration;
        const std::set<PreemptionKey> key = preemptionsOf(*tables, end);
        QCOMPARE(key.size(), 404U);
        const std::set<PreemptionKey> found = preemptionsOf(*events, end);
        QVERIFY(std::ranges::includes(found, key));
        QCOMPARE(found.size(), key.size() + 5);
        // The five more are of threads that are about to end, and whose state at that moment
        // Instruments does not know: it has no row for them there, or one that says Unknown.
        for (const auto& preemption : found) {
            const auto [time, tid, kind] = preemption;
            const auto theirs = tables->threadLanes[threadWith(*tables, numberOf(tid))].at(time);
            QCOMPARE(theirs && theirs->state != ThreadState::Unknown, key.contains(preemption));
        }
        QCOMPARE(qt(describePreemptions(*summarize(*events, {}).preemptions)),
                 "1,304 forced, 90 balanced, 1 yielded");

        QCOMPARE(events->cores.size(), tables->cores.size());
        for (const CoreId core : tables->cores) {
            const CoreLane& theirs = tables->coreLanes[core];
            const CoreLane& ours = events->coreLanes[core];
            const TimeRange both{std::max(theirs.intervals()[0].start, ours.intervals()[0].start),
                                 std::min(end, theirs.intervals().back().end)};
            const double agreement = ratio(ours.shares(both)[CoreClassifier::kBusy],
                                           theirs.shares(both)[CoreClassifier::kBusy]);
            QVERIFY2(std::abs(agreement - 1) < 0.01,
                     qPrintable(QString("CPU %1: %2").arg(core.index()).arg(agreement)));
        }
    }

    void aBundlesEventsGiveItsImagesTheirPaths() {
        const auto trace = load({corpusPath("bundles/xcode16-m3-rust.trace.zip")});
        QVERIFY(trace->images.size() > 40);
        QVERIFY(std::ranges::all_of(trace->images,
                                    [](const ImageLoad& image) { return bool(image.path); }));
        // The bundle's own image lists are an independent record of the same addresses.
        const QString rows = rowsOf(imagesReport(*trace, {.process = trace->info.target}), "rows",
                                    "symbols loaded_ns");
        QVERIFY(rows.count("recording | 0.") > 5);
    }
};

CORELANE_TEST(KdebugCorpusTest);
#include "kdebug_corpus_test.moc"
