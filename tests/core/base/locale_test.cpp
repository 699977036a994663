#include "core/analysis/overview/task_use.h"
#include "core/base/text.h"
#include "core/export/export.h"
#include "tests/support/pasted_text.h"
#include "tests/support/program.h"
#include "tests/support/tool_text.h"

#include <clocale>
#include <sstream>

using namespace corelane;
using namespace corelane::test;

namespace {

/// What is read from the text, and each export of it.
QString everythingFrom(const std::string& text) {
    const auto trace = loadFiles({text});
    std::ostringstream out;
    for (const ExportFormat& format : exportFormats()) {
        out << errorOf([&] { format.write(out, {*trace, {}, usualSampleSet(*trace)}); }).size();
    }
    return toolFingerprint(*trace) + qt(out.str());
}

} // namespace

class LocaleTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theTestsRunWithADecimalComma() {
        QVERIFY2(QString::fromStdString(std::to_string(0.5)).startsWith("0,5"),
                 "The locale de_DE.UTF-8 is missing. Run packaging/install-dependencies.sh test.");
        VERIFY_CONTAINS(runProcess("locale", {"decimal_point"}).out, ",");
    }

    void numbersHaveAPoint() {
        QCOMPARE(parseDecimal("0.1"), 0.1);
        QCOMPARE(parseDecimal(".39"), 0.39);
        QCOMPARE(parseDecimal("0.333333333333333333333333"), 1.0 / 3);
        QCOMPARE(parseReal("-1.5e+03"), -1500.0);
        for (const char* text : {"", ".", "1,5", "1.2.3", " 1", "nan", "inf", "1e999"}) {
            QVERIFY2(!parseReal(text) && !parseDecimal(text), text);
        }
        QVERIFY(!parseDecimal("-1") && !parseDecimal("1e3") && !parseDecimal("5."));
    }

    void aPropertyListKeepsItsFractions() {
        const auto trace =
            loadFiles({replaced(madeUpText("powermetrics plist"), ">400<", ">1.5e+02<")});
        QCOMPARE(powerCounters(*trace).at(0).readings().at(0).value, 150.0);
        QCOMPARE(powerCounters(*trace).at(1).readings().at(0).value, 25.0);
    }

    void filesAreReadAndWrittenAsInTheCLocale() {
        const std::string withComma = std::setlocale(LC_NUMERIC, nullptr);
        for (const auto& [format, text] : madeUpToolTexts()) {
            QVERIFY(std::setlocale(LC_NUMERIC, "C") != nullptr);
            const QString expected = everythingFrom(text);
            QVERIFY(std::setlocale(LC_NUMERIC, withComma.c_str()) != nullptr);
            QVERIFY2(everythingFrom(text) == expected, format.c_str());
        }
    }
};

CORELANE_TEST(LocaleTest);
#include "locale_test.moc"
