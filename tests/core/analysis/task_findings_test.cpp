#include "core/analysis/findings/diagnosis.h"
#include "tests/support/tool_text.h"
#include "tests/support/verdicts.h"

using namespace corelane;
using namespace corelane::test;

namespace {

using Changes = std::vector<std::pair<std::string_view, std::string_view>>;

Diagnosis diagnosePowermetrics(const Changes& changes = {}) {
    std::string text = madeUpToolTexts().at("powermetrics");
    for (const auto& [from, to] : changes) {
        text = replaced(text, from, to);
    }
    return diagnose(*loadFiles({text}), {});
}

QString titlesOf(const Diagnosis& diagnosis, FindingKind kind) {
    QStringList titles;
    for (const Finding& finding : diagnosis.findings) {
        if (finding.kind == kind) {
            titles << qt(finding.title);
        }
    }
    return titles.join('\n');
}

} // namespace

class TaskFindingsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void sustainedWakeupsAreFound() {
        const Diagnosis diagnosis = diagnosePowermetrics();
        QCOMPARE(titlesOf(diagnosis, FindingKind::Wakeups),
                 "My App 2 woke 500 times a second for 3.00 s");
        QCOMPARE(whyNotChecked(diagnosis, FindingKind::Wakeups), "");
    }

    void aBriefBurstOfWakeupsIsNot() {
        QCOMPARE(titlesOf(diagnosePowermetrics({{"400.00", "140.00"}}), FindingKind::Wakeups), "");
    }

    void heatMattersOnlyToABusyProcess() {
        QCOMPARE(titlesOf(diagnosePowermetrics(), FindingKind::Thermal), "");
        QCOMPARE(titlesOf(diagnosePowermetrics({{"100.00", "900.00"}}), FindingKind::Thermal),
                 "My App 2 ran on a hot machine for 1.00 s");
        QCOMPARE(titlesOf(diagnosePowermetrics({{"100.00", "900.00"}, {"Heavy", "Moderate"}}),
                          FindingKind::Thermal),
                 "");
    }

    void slowedTimersAreAHintAndNoFinding() {
        const Diagnosis diagnosis = diagnosePowermetrics();
        QCOMPARE(titlesOf(diagnosis, FindingKind::AppNap), "");
        VERIFY_CONTAINS(whyNotChecked(diagnosis, FindingKind::AppNap), "Helper (501)");
        QVERIFY(!whyNotChecked(diagnosis, FindingKind::AppNap).contains("My App"));
    }
};

CORELANE_TEST(TaskFindingsTest);
#include "task_findings_test.moc"
